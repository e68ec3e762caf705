<?xml version="1.0" encoding="UTF-8"?>
<!-- Which elements are references, and which of their text belongs to them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- TEI P4 and a selection in an editor have no namespace. -->
  <xsl:function name="crf:is-tei" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="namespace-uri($element) = ('http://www.tei-c.org/ns/1.0', '')"/>
  </xsl:function>

  <!-- An outermost bibl. A note starts afresh, so it can hold references of its own. -->
  <xsl:function name="crf:is-reference" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:bibl and crf:is-tei($element)
      and not($element/ancestor::*[self::*:bibl or self::*:note][1]/self::*:bibl)"/>
  </xsl:function>

  <!-- A note on a reference is not a footnote. -->
  <xsl:function name="crf:is-footnote" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:note and crf:is-tei($element)
      and not($element/ancestor::*[self::*:bibl or self::*:biblStruct or self::*:biblFull])"/>
  </xsl:function>

  <!-- Stands inside a reference without being part of its text. -->
  <xsl:function name="crf:is-aside" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="local-name($element) = ('note', 'fw', 'index', 'figure', 'del', 'include')
      or ($element/parent::*:choice and $element/preceding-sibling::*)"/>
  </xsl:function>

  <xsl:variable name="own:field-elements" as="xs:string+" select="tokenize('
    author authority availability bibl biblScope citedRange country date distributor edition editor
    extent foreName forename funder genName idno imprint meeting msIdentifier name nameLink orgName
    persName principal pubPlace publisher region relatedItem respStmt roleName series settlement
    sponsor surname title')"/>

  <!-- A typed seg carries a field where TEI does not allow the field's own element. -->
  <xsl:function name="crf:is-field" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="local-name($element) = $own:field-elements
      or $element/self::*:seg/@type"/>
  </xsl:function>

  <xsl:function name="crf:has-fields" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="some $child in $element/*[not(crf:is-aside(.))]
      satisfies crf:is-field($child) or crf:has-fields($child)"/>
  </xsl:function>

</xsl:stylesheet>
