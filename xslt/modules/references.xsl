<?xml version="1.0" encoding="UTF-8"?>
<!-- Which elements are references, and which of their text belongs to them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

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

  <!-- A bibl that only holds references together, with a few words such as "Reprinted in". -->
  <xsl:function name="crf:is-group" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/*:bibl and $element/self::*:bibl
      and (every $child in $element/*[not(self::*:bibl or crf:is-aside(.))]
        satisfies not(crf:is-field($child) or crf:has-fields($child)))
      and (every $between in $element/(text() | *[not(self::*:bibl or crf:is-aside(.))])
        satisfies not(matches($between, '[0-9]{4}')) and count(tokenize($between)) le 8)"/>
  </xsl:function>

  <!-- A bibl that makes a record: an outermost one, or in place of a group each of its members. -->
  <xsl:function name="crf:is-cited" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:bibl and not($element/*:bibl and crf:is-group($element))
      and (crf:is-reference($element) or $element/parent::*:bibl[private:is-cited-group(.)])"/>
  </xsl:function>

  <xsl:function name="private:is-cited-group" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="crf:is-group($element)
      and (crf:is-reference($element) or $element/parent::*:bibl[private:is-cited-group(.)])"/>
  </xsl:function>

  <!-- The most characters in one reference, or in one note that is searched for references.
       AnyStyle calls a reference a sequence. -->
  <xsl:variable name="crf:longest" as="xs:integer" select="50000"/>
  <xsl:variable name="crf:limited" as="xs:string+" select="'bibl', 'mixed-citation', 'element-citation', 'citation', 'sequence'"/>

  <!-- A note on a reference is not a footnote. -->
  <xsl:function name="crf:is-footnote" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:note and crf:is-tei($element)
      and not($element/ancestor::*[self::*:bibl or self::*:biblStruct or self::*:biblFull])"/>
  </xsl:function>

  <!-- What a person has decided about an element in refcrf edit: checked, draft, chosen, no-work or
       no-citation. Each is a pointer such as urn:refcrf:checked, in an attribute that the document's
       schema has. -->
  <xsl:function name="crf:marks" as="xs:string*">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/(@ana, @resp, @specific-use) ! tokenize(.)
      ! substring-after(., 'urn:refcrf:')[.]"/>
  </xsl:function>

  <!-- A person has settled this reference, or where the references of this note are. No model
       changes it. -->
  <xsl:function name="crf:is-confirmed" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element ! (crf:marks(.) = 'checked'
      or (if (self::*:note) then exists(descendant::*:bibl[crf:is-confirmed(.)]) else @status = 'confirmed'))"/>
  </xsl:function>

  <xsl:variable name="private:asides" as="map(xs:string, xs:boolean)" select="map:merge(
    tokenize('note fw index figure del include surplus metamark wit witDetail') ! map {.: true()})"/>

  <!-- Stands inside a reference without being part of its text. -->
  <xsl:function name="crf:is-aside" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="map:contains($private:asides, local-name($element))
      or ($element/self::*:am and $element/parent::*:expan)
      or ($element/parent::*[self::*:choice or self::*:app or self::*:rdgGrp]
        and not($element is private:reading($element/..)))"/>
  </xsl:function>

  <!-- Of several readings, the editor's own, or else the first. -->
  <xsl:function name="private:reading" as="element()?">
    <xsl:param name="readings" as="element()"/>
    <xsl:sequence select="$readings ! (*:corr, *:reg, *:expan, *:ex, *:supplied, *:lem,
      *:rdgGrp[.//*:lem], *[not(self::*:note)])[1]"/>
  </xsl:function>

  <xsl:variable name="private:field-elements" as="map(xs:string, xs:boolean)" select="map:merge(tokenize('
    author authority availability bibl biblScope citedRange country date distributor edition editor
    extent foreName forename funder genName idno imprint meeting msIdentifier name nameLink orgName
    persName principal pubPlace publisher region relatedItem respStmt roleName series settlement
    sponsor surname title') ! map {.: true()})"/>

  <!-- A typed seg carries a field where TEI does not allow the field's own element. -->
  <xsl:function name="crf:is-field" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="map:contains($private:field-elements, local-name($element))
      or $element/self::*:seg/@type or $element/self::*:term/@type = 'genre'"/>
  </xsl:function>

  <xsl:function name="crf:has-fields" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="some $child in $element/*[not(crf:is-aside(.))]
      satisfies crf:is-field($child) or crf:has-fields($child)"/>
  </xsl:function>

</xsl:stylesheet>
