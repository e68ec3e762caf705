<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a JATS ref-list. Each mixed-citation has
     the reference's whole text, tagged as JATS4R recommends. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="export/records.xsl"/>
  <xsl:include href="export/labelled.xsl"/>
  <xsl:include href="export/mixed-citation.xsl"/>
  <xsl:include href="export/citation-fields.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="no"/>

  <!-- refcrf parse has read the references already, and hands them over as crf:references. -->
  <xsl:template match="/">
    <xsl:text>&#10;</xsl:text>
    <ref-list>
      <xsl:apply-templates mode="crf:jats" select="if (crf:references) then crf:references/* else crf:labelled(.)"/>
      <xsl:text>&#10;</xsl:text>
    </ref-list>
    <xsl:text>&#10;</xsl:text>
  </xsl:template>

</xsl:stylesheet>
