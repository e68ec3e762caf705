<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a JATS ref-list. Each mixed-citation has
     the reference's whole text, tagged as JATS4R recommends. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="export/reading.xsl"/>
  <xsl:include href="export/mixed-citation.xsl"/>
  <xsl:include href="export/citation-fields.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="no"/>

  <xsl:template match="/">
    <xsl:variable name="references" as="element()*" select="
      if (crf:references) then crf:references/* ! (if (self::crf:work) then private:printed(.) else .)
      else crf:deposited(crf:labelled(crf:exported(.)))"/>
    <xsl:text>&#10;</xsl:text>
    <ref-list>
      <xsl:apply-templates mode="crf:jats" select="$references">
        <xsl:with-param name="ids" select="crf:ids($references)"/>
      </xsl:apply-templates>
      <xsl:text>&#10;</xsl:text>
    </ref-list>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

</xsl:stylesheet>
