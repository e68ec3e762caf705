<?xml version="1.0" encoding="UTF-8"?>
<!-- Rule v3: a token takes the field that an editor would give it, whatever the corpus's conventions. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="modules/token-labels.xsl"/>
  <xsl:import href="modules/fields.xsl"/>
  <xsl:import href="import/revues.xsl"/>
  <xsl:import href="modules/field-edges.xsl"/>

  <!-- text: cut by the text alone. markup: cut at white space and element boundaries. -->
  <xsl:param name="tokenisation" as="xs:string" select="'text'"/>

  <xsl:variable name="crf:rule" as="xs:string" select="'v3'"/>
  <xsl:variable name="crf:scheme" as="xs:string" select="'fields'"/>

  <xsl:function name="crf:label" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="crf:field($above)"/>
  </xsl:function>

</xsl:stylesheet>
