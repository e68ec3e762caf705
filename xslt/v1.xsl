<?xml version="1.0" encoding="UTF-8"?>
<!-- Rule v1: a token takes the name of the closest element. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="modules/token-labels.xsl"/>

  <xsl:variable name="crf:rule" as="xs:string" select="'v1'"/>

  <xsl:function name="crf:label" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="lower-case((crf:chain($above)[last()], 'nolabel')[1])"/>
  </xsl:function>

</xsl:stylesheet>
