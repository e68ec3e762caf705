<?xml version="1.0" encoding="UTF-8"?>
<!-- Rule v3 as refcrf teach reads an editor's own markup. An element of the house's own is a field
     too, with the label ELEMENT:ATTRIBUTE:VALUE or ELEMENT::. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../v3.xsl"/>
  <xsl:include href="standing.xsl"/>

  <xsl:function name="crf:is-unit" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="crf:is-cited($element) and private:has-standing($element)"/>
  </xsl:function>

  <xsl:template mode="crf:field" as="xs:string?" match="*:abbr[not(parent::*:choice)] | *:label
    | *:ident | *:rs | *:term | *:num | *:textLang | *:funder | *:seg[@type] | *:idno | *:biblScope">
    <xsl:variable name="field" as="xs:string?">
      <xsl:next-match/>
    </xsl:variable>
    <xsl:sequence select="
      if ($field ne 'note' or @type = 'relatedItem' or ancestor::*:relatedItem or .//*[crf:is-field(.)])
      then $field else crf:house-label(.)"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:title[not(@level)][@type]
    [not(@type = ('main', 'sub', 'full', 'translated', 'translation'))]">
    <xsl:sequence select="crf:house-label(.)"/>
  </xsl:template>

</xsl:stylesheet>
