<?xml version="1.0" encoding="UTF-8"?>
<!-- Rule v2: a token takes the name of the closest element that is more than presentation. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="modules/token-labels.xsl"/>

  <!-- The elements to climb past, separated by spaces. -->
  <xsl:param name="climb-past" as="xs:string" select="'hi abbr pb ptr emph'"/>

  <xsl:variable name="crf:rule" as="xs:string" select="'v2'"/>

  <xsl:function name="crf:label" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:variable name="chain" as="xs:string*" select="crf:chain($above)"/>
    <xsl:sequence select="lower-case((
      $chain[not(. = tokenize($climb-past))][last()], $chain[. eq 'abbr'], $chain[1], 'nolabel')[1])"/>
  </xsl:function>

</xsl:stylesheet>
