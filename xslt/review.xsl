<?xml version="1.0" encoding="UTF-8"?>
<!-- A page for checking the labelled references of any TEI document, least confident first.
     Confidence comes from the cert attributes that refcrf annotate can write. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="modules/segments.xsl"/>
  <xsl:include href="review/assets.xsl"/>

  <xsl:output method="html" html-version="5" encoding="UTF-8" indent="no"/>

  <xsl:variable name="own:legend" as="element()+">
    <field label="author" name="author"/>
    <field label="editor" name="editor"/>
    <field label="translator" name="translator"/>
    <field label="article" name="article or chapter"/>
    <field label="book" name="book"/>
    <field label="booktitle" name="in book"/>
    <field label="journal" name="journal"/>
    <field label="series" name="series"/>
    <field label="unpublished" name="unpublished"/>
    <field label="date" name="date"/>
    <field label="place" name="place"/>
    <field label="publisher" name="publisher"/>
    <field label="edition" name="edition"/>
    <field label="volume" name="volume"/>
    <field label="issue" name="issue"/>
    <field label="page" name="pages"/>
    <field label="extent" name="extent"/>
    <field label="identifier" name="identifier"/>
    <field label="note" name="other"/>
  </xsl:variable>

  <xsl:template match="/">
    <xsl:variable name="rows" as="map(*)*" select="crf:cited(.) ! own:row(., position())"/>
    <xsl:variable name="title" as="xs:string" select="string-join(('References',
      tokenize((*/@src:file, document-uri(.))[1], '[/\\]')[last()][. ne '&lt;input>']), ' in ')"/>
    <html lang="en">
      <head>
        <meta name="viewport" content="width=device-width, initial-scale=1"/>
        <link rel="icon" href="data:,"/>
        <title><xsl:value-of select="$title"/></title>
        <xsl:call-template name="own:style"/>
      </head>
      <body>
        <h1><xsl:value-of select="$title"/></h1>
        <p class="legend" id="legend">
          <xsl:text>Legend: </xsl:text>
          <xsl:for-each select="$own:legend">
            <span class="{@label}"><xsl:value-of select="@name"/></span>
            <xsl:text> </xsl:text>
          </xsl:for-each>
          <span class="author">
            <span class="surname">surname</span>, <span class="forename">forename</span>
          </span>
        </p>
        <xsl:call-template name="own:filters">
          <xsl:with-param name="count" select="count($rows)"/>
        </xsl:call-template>
        <ol id="references">
          <xsl:for-each select="$rows">
            <xsl:sort select="?order"/>
            <li class="reference" data-order="{format-number(?order, '0.0000')}">
              <span class="confidence{' low'[current()?order lt 0.8]}"><xsl:value-of select="?verdict"/></span>
              <span class="where"><xsl:value-of select="?where"/></span>
              <p dir="auto"><xsl:sequence select="?segments ! own:segment(.)"/></p>
            </li>
          </xsl:for-each>
        </ol>
        <xsl:call-template name="own:script"/>
      </body>
    </html>
  </xsl:template>

  <xsl:template name="own:filters">
    <xsl:param name="count" as="xs:integer"/>
    <div id="filters" role="search">
      <label>Filter <input id="text" type="search" placeholder="words in the reference"/></label>
      <label>Field <select id="field">
        <option value="">any</option>
        <xsl:for-each select="'with', 'without'">
          <xsl:variable name="test" as="xs:string" select="."/>
          <xsl:for-each select="$own:legend">
            <option value="{$test} {@label}"><xsl:value-of select="$test, @name"/></option>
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

  <!-- A reference is as doubtful as its most doubtful element. One with words but no field comes
       first; one that was marked up without cert comes last. -->
  <xsl:function name="own:row" as="map(*)">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="rank" as="xs:integer"/>
    <xsl:variable name="segments" as="map(*)*" select="crf:segments($reference)"/>
    <xsl:variable name="confidence" as="xs:double?"
      select="min(($reference, $segments ! ?runs ! ?above) ! own:cert(.))"/>
    <xsl:variable name="state" as="item()+" select="
      if (not(crf:has-word(string-join($segments ! ?text)))) then (3, 'no words')
      else if (empty($segments[?label ne 'nolabel'])) then (0, 'no fields')
      else if (exists($confidence)) then ($confidence, own:percent($confidence))
      else (2, 'marked')"/>
    <xsl:sequence select="map {'segments': $segments, 'where': crf:whereabouts($reference, $rank),
      'order': xs:double($state[1]), 'verdict': $state[2]}"/>
  </xsl:function>

  <xsl:function name="own:cert" as="xs:double?">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/@cert ! (
      map {'high': 0.9e0, 'medium': 0.6e0, 'low': 0.3e0}(string()), number()[. ge 0 and . le 1])[1]"/>
  </xsl:function>

  <xsl:function name="own:percent" as="xs:string">
    <xsl:param name="probability" as="xs:double"/>
    <xsl:sequence select="concat(round(100 * $probability), '%')"/>
  </xsl:function>

  <xsl:function name="own:segment" as="node()*">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:variable name="content" as="node()*">
      <xsl:for-each select="$segment?runs">
        <!-- HTML has no way to write these control characters. -->
        <xsl:variable name="text" as="xs:string" select="replace(?text, '[&#x7F;-&#x9F;]', '&#xFFFD;')"/>
        <xsl:variable name="classes" as="xs:string*" select="tokenize(crf:typography(?above)),
          crf:name-part(?above)[$segment?label = $crf:name-fields]"/>
        <xsl:choose>
          <xsl:when test="exists($classes)">
            <span class="{$classes}"><xsl:value-of select="$text"/></span>
          </xsl:when>
          <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="$segment?label eq 'nolabel'">
        <xsl:sequence select="$content"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="name" as="xs:string"
          select="($own:legend[@label eq $segment?label]/@name, $segment?label)[1]"/>
        <span class="field {$segment?label}" data-name="{$name}"
          title="{$name, min($segment?elements ! own:cert(.)) ! own:percent(.)}">
          <xsl:sequence select="$content"/>
        </span>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
