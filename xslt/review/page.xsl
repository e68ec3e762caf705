<?xml version="1.0" encoding="UTF-8"?>
<!-- The review page around its rows. It holds its style and its script, so that it can be mailed. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:private="urn:refcrf:private"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" exclude-result-prefixes="#all">

  <xsl:output method="html" html-version="5" encoding="UTF-8" indent="no"/>

  <xsl:variable name="private:labels" as="element()+" select="doc('labels.xml')/labels/label"/>
  <xsl:variable name="private:label-names" as="map(*)" select="map:merge($private:labels ! map {string(@id): string(@name)})"/>

  <xsl:template name="private:page">
    <xsl:param name="file" as="xs:string?"/>
    <xsl:param name="count" as="xs:integer"/>
    <xsl:param name="labels" as="xs:string*"/>
    <xsl:variable name="title" as="xs:string" select="string-join(('References',
      tokenize($file, '[/\\]')[last()][. ne '&lt;input>']), ' in ')"/>
    <xsl:variable name="house-labels" as="xs:string*" select="sort(distinct-values($labels[not(. = $private:labels/@id)]))"/>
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
          <xsl:for-each select="$private:labels/@id[. = $labels] ! string(), $house-labels">
            <span class="swatch {.}"><xsl:value-of select="private:label-name(.)"/></span>
            <xsl:text> </xsl:text>
          </xsl:for-each>
          <span class="swatch author">
            <span class="surname">surname</span>, <span class="forename">forename</span>
          </span>
          <xsl:text> </xsl:text>
          <span class="swatch doubtful">most doubtful field</span>
        </p>
        <xsl:call-template name="private:filters">
          <xsl:with-param name="count" select="$count"/>
          <xsl:with-param name="labels" select="$private:labels/@id ! string(), $house-labels"/>
        </xsl:call-template>
        <main id="references"><xsl:call-template name="private:rows"/></main>
        <script><xsl:value-of select="('fold.js', 'page.js') ! unparsed-text(., 'UTF-8')"/></script>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="private:filters">
    <xsl:param name="count" as="xs:integer"/>
    <xsl:param name="labels" as="xs:string+"/>
    <div id="filters" role="search">
      <label>Filter <input id="text" type="search" dir="auto" placeholder="words in the reference"/></label>
      <label>Field <select id="field">
        <option value="">any</option>
        <xsl:for-each select="'with', 'without'">
          <xsl:variable name="test" as="xs:string" select="."/>
          <xsl:for-each select="$labels">
            <option value="{$test} {.}"><xsl:value-of select="$test, private:label-name(.)"/></option>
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

  <xsl:function name="private:label-name" as="xs:string">
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="($private:label-names($label), $label)[1]"/>
  </xsl:function>

</xsl:stylesheet>
