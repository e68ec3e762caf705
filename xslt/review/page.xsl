<?xml version="1.0" encoding="UTF-8"?>
<!-- The review page around its rows. It holds its style and its script, so that it can be mailed. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:own="urn:refcrf:private"
  xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:output method="html" html-version="5" encoding="UTF-8" indent="no"/>

  <xsl:variable name="own:labels" as="element()+" select="doc('labels.xml')/labels/label"/>

  <!-- refcrf has the references at hand, and writes the rows itself in the place of the comment. -->
  <xsl:template match="/rows[@count]">
    <xsl:call-template name="own:page">
      <xsl:with-param name="count" select="xs:integer(@count)"/>
      <xsl:with-param name="labels" select="label/string()"/>
      <xsl:with-param name="rows" as="comment()"><xsl:comment>rows</xsl:comment></xsl:with-param>
    </xsl:call-template>
  </xsl:template>

  <xsl:template name="own:page">
    <xsl:param name="count" as="xs:integer"/>
    <xsl:param name="labels" as="xs:string*"/>
    <xsl:param name="rows" as="node()*"/>
    <xsl:variable name="title" as="xs:string" select="string-join(('References',
      tokenize((root()/*/@src:file, document-uri(root()))[1], '[/\\]')[last()][. ne '&lt;input>']), ' in ')"/>
    <xsl:variable name="own-labels" as="xs:string*" select="sort($labels[not(. = $own:labels/@id)])"/>
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <link rel="icon" href="data:,"/>
        <title><xsl:value-of select="$title"/></title>
        <style><xsl:value-of select="('look.css', 'page.css') ! unparsed-text(., 'UTF-8')"/></style>
      </head>
      <body>
        <h1><xsl:value-of select="$title"/></h1>
        <p id="legend">
          <xsl:text>Legend: </xsl:text>
          <xsl:for-each select="$own:labels/@id[. = $labels] ! string(), $own-labels">
            <span class="swatch {.}"><xsl:value-of select="own:label-name(.)"/></span>
            <xsl:text> </xsl:text>
          </xsl:for-each>
          <span class="swatch author">
            <span class="surname">surname</span>, <span class="forename">forename</span>
          </span>
          <xsl:text> </xsl:text>
          <span class="swatch doubtful">most doubtful field</span>
        </p>
        <xsl:call-template name="own:filters">
          <xsl:with-param name="count" select="$count"/>
          <xsl:with-param name="labels" select="$own:labels/@id ! string(), $own-labels"/>
        </xsl:call-template>
        <main id="references"><xsl:sequence select="$rows"/></main>
        <script><xsl:value-of select="('fold.js', 'page.js') ! unparsed-text(., 'UTF-8')"/></script>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="own:filters">
    <xsl:param name="count" as="xs:integer"/>
    <xsl:param name="labels" as="xs:string+"/>
    <div id="filters" role="search">
      <label>Filter <input id="text" type="search" dir="auto" placeholder="words in the reference"/></label>
      <label>Field <select id="field">
        <option value="">any</option>
        <xsl:for-each select="'with', 'without'">
          <xsl:variable name="test" as="xs:string" select="."/>
          <xsl:for-each select="$labels">
            <option value="{$test} {.}"><xsl:value-of select="$test, own:label-name(.)"/></option>
          </xsl:for-each>
        </xsl:for-each>
      </select></label>
      <label>Confidence <select id="below">
        <option value="9">any</option>
        <xsl:for-each select="50, 80, 95">
          <option value="{. div 100}">below <xsl:value-of select="."/>%</option>
        </xsl:for-each>
      </select></label>
      <span role="status"><span id="shown"><xsl:value-of select="$count"/></span>
        <xsl:value-of select="' of', $count, 'shown, least confident first'"/></span>
    </div>
  </xsl:template>

  <xsl:function name="own:label-name" as="xs:string">
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="string(($own:labels[@id eq $label]/@name, $label)[1])"/>
  </xsl:function>

</xsl:stylesheet>
