<?xml version="1.0" encoding="UTF-8"?>
<!-- What a person has confirmed or corrected, and so no output may replace. Each line has
       LINE  MARKUP
     where two elements have the same MARKUP if they differ in white space at most. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:crf="urn:refcrf:rules" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="../modules/references.xsl"/>

  <xsl:output method="text"/>

  <xsl:template match="/">
    <xsl:for-each select="//*[self::*:bibl/@status = ('confirmed', 'draft') or exists(crf:marks(.))]">
      <xsl:variable name="markup"><xsl:apply-templates select="."/></xsl:variable>
      <xsl:value-of select="concat(@src:line, '&#9;', normalize-space($markup), '&#10;')"/>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="*">
    <xsl:value-of select="'&lt;', local-name(), sort((@* except @src:*) ! concat(name(), '=', .)), '>'"/>
    <xsl:apply-templates/>
    <xsl:text>&lt;/></xsl:text>
  </xsl:template>

</xsl:stylesheet>
