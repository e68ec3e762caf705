<?xml version="1.0" encoding="UTF-8"?>
<!-- The rule for footnotes as refcrf teach reads them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../notes.xsl"/>
  <xsl:include href="standing.xsl"/>

  <xsl:function name="crf:is-unit" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="crf:is-footnote($element) and not($element/ancestor::*:teiHeader)
      and private:has-standing($element)"/>
  </xsl:function>

</xsl:stylesheet>
