<?xml version="1.0" encoding="UTF-8"?>
<!-- Rule for footnotes: a token is inside a reference (bibl) or outside (nolabel). -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="modules/token-labels.xsl"/>

  <!-- text: cut by the text alone. markup: cut at white space and element boundaries. -->
  <xsl:param name="tokenisation" as="xs:string" select="'text'"/>

  <xsl:variable name="crf:rule" as="xs:string" select="'notes'"/>
  <xsl:variable name="crf:scheme" as="xs:string" select="'notes'"/>

  <xsl:function name="crf:is-unit" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="crf:is-footnote($element)"/>
  </xsl:function>

  <xsl:function name="crf:label" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="if ($above/self::*:bibl) then 'bibl' else 'nolabel'"/>
  </xsl:function>

  <!-- Corpora differ on the final stop, so a reference runs from its first word to its last. -->
  <xsl:function name="crf:revise" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:for-each-group select="$tokens" group-adjacent="generate-id(?run?above[self::*:bibl][1])">
      <xsl:variable name="words" as="xs:integer*"
        select="index-of(current-group() ! (?label eq 'bibl' and crf:has-word(?text)), true())"/>
      <xsl:sequence select="current-group() ! (
        if (position() eq $words[1]) then map:put(., 'begins', true())
        else if (position() gt $words[1] and position() le $words[last()]) then .
        else map:put(., 'label', 'nolabel'))"/>
    </xsl:for-each-group>
  </xsl:function>

</xsl:stylesheet>
