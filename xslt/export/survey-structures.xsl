<?xml version="1.0" encoding="UTF-8"?>
<!-- Hands Python each biblStruct that a document has, as JSON: its segments, and a copy of its
     content. It needs the src: attributes that refcrf adds, so it is not for use on its own. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="records.xsl"/>

  <xsl:output method="json"/>

  <!-- Whether those in the teiHeader's lists count. -->
  <xsl:param name="header" as="xs:boolean" select="false()"/>

  <xsl:template match="/">
    <xsl:sequence select="array {(crf:structured(.) | .[$header]//*:teiHeader//*:listBibl/*:biblStruct) ! map {
      'position': xs:integer(@src:event),
      'line': xs:integer(@src:line),
      'attributes': own:attributes(.),
      'note': array {ancestor::*:note[1][own:rank(.)] ! (own:rank(.), own:number(.))},
      'links': array {crf:links(.)},
      'type': string(crf:stated-type(.)),
      'source': string(*:note[@type = 'source'][1]),
      'short-title': string((*:analytic, *:monogr)[1]/*:title[@type = 'short'][../*:title[2]][1]),
      'content': own:serialised(.),
      'segments': array {crf:exported-segments(.) ! map {
        'label': ?label,
        'text': ?text,
        'attributes': own:attributes(?elements[1]),
        'edition': string(.[starts-with(?label, 'other-')] ! crf:edition-of(.)),
        'parts': array {.[?label = $crf:name-fields] ! own:name-parts(.) ! [?part, ?text]}}}}}"/>
  </xsl:template>

  <xsl:function name="own:attributes" as="map(*)">
    <xsl:param name="element" as="element()?"/>
    <xsl:sequence select="map:merge($element/(@* except @src:*) ! map {name(): string()})"/>
  </xsl:function>

  <xsl:function name="own:serialised" as="xs:string" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="item" as="element()"/>
    <xsl:variable name="copy" as="element()">
      <biblStruct><xsl:apply-templates select="$item/node()" mode="own:copy"/></biblStruct>
    </xsl:variable>
    <xsl:sequence select="replace(serialize($copy), '^(&lt;\?[^>]*>)?&lt;[^>]*>|&lt;/biblStruct>$', '')"/>
  </xsl:function>

</xsl:stylesheet>
