<?xml version="1.0" encoding="UTF-8"?>
<!-- Hands Python each biblStruct that a document has, as JSON: its segments, and a copy of its
     content. It needs the src: attributes that refcrf adds, so it is not for use on its own. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="reading.xsl"/>

  <xsl:output method="json"/>

  <!-- Whether those in the teiHeader's lists count. -->
  <xsl:param name="header" as="xs:boolean" select="false()"/>

  <xsl:template match="/">
    <xsl:sequence select="array {(crf:structured(.) | .[$header]//*:teiHeader//*:listBibl/*:biblStruct) ! map {
      'position': xs:integer(@src:event),
      'line': xs:integer(@src:line),
      'attributes': private:attributes(.),
      'note': array {private:footnote(.)[not(ancestor::*:teiHeader)] ! ($private:note-ranks(generate-id()), private:number(.))},
      'links': array {crf:links(.)},
      'type': string(crf:stated-type(.)),
      'source': string(*:note[@type = 'source'][1]),
      'short-title': string((*:analytic, *:monogr)[1]/*:title[@type = 'short'][../*:title[2]][1]),
      'content': private:serialised(.),
      'segments': array {crf:exported-segments(.) ! map {
        'label': ?label,
        'text': ?text,
        'attributes': private:attributes(?elements[1]),
        'edition': string(.[starts-with(?label, 'other-')] ! crf:edition-of(.)),
        'parts': array {.[?label = $crf:name-fields] ! private:parts-of(.)}}}}}"/>
  </xsl:template>

  <xsl:function name="private:parts-of" as="array(*)*">
    <xsl:param name="name" as="map(*)"/>
    <xsl:for-each-group select="$name?runs[?above]" group-adjacent="private:part-of(.)">
      <xsl:sequence select="[current-grouping-key(), string-join(current-group() ! ?text)][?1 and crf:has-word(?2)]"/>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:attributes" as="map(*)">
    <xsl:param name="element" as="element()?"/>
    <xsl:sequence select="map:merge($element/(@* except @src:*) ! map {name(): string()})"/>
  </xsl:function>

  <xsl:function name="private:serialised" as="xs:string" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="item" as="element()"/>
    <xsl:variable name="copy" as="element()">
      <biblStruct><xsl:apply-templates select="$item/node()" mode="private:copy"/></biblStruct>
    </xsl:variable>
    <xsl:sequence select="replace(serialize($copy), '^(&lt;\?[^>]*>)?&lt;[^>]*>|&lt;/biblStruct>$', '')"/>
  </xsl:function>

</xsl:stylesheet>
