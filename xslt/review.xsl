<?xml version="1.0" encoding="UTF-8"?>
<!-- A page for checking the labelled references of any TEI document, least confident first.
     Confidence comes from the cert attributes that refcrf annotate can write. It reads its style
     and its script from the folder review. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="export/records.xsl"/>
  <xsl:include href="review/page.xsl"/>
  <xsl:include href="review/row.xsl"/>

  <xsl:variable name="own:reviewed" as="element()*" select="crf:cited(/)"/>
  <xsl:variable name="own:places" as="map(xs:string, xs:integer)"
    select="map:merge($own:reviewed ! map {generate-id(): position()})"/>
  <xsl:variable name="own:note-places" as="map(xs:string, xs:integer)" select="map:merge(
    //*:note[not(ancestor::*:teiHeader)][crf:is-footnote(.)] ! map {generate-id(): position()})"/>
  <xsl:variable name="own:full-references" as="map(xs:string, element()?)"
    select="if ($own:reviewed/own:footnote(.)) then crf:full-references($own:reviewed) else map {}"/>

  <xsl:template match="/">
    <xsl:variable name="rows" as="element()*">
      <xsl:perform-sort select="$own:reviewed ! own:row(.)">
        <xsl:sort select="number(@data-order)"/>
      </xsl:perform-sort>
    </xsl:variable>
    <xsl:call-template name="own:page">
      <xsl:with-param name="count" select="count($rows)"/>
      <xsl:with-param name="labels" select="distinct-values($rows//span[@data-name] ! tokenize(@class)[2])"/>
      <xsl:with-param name="rows" as="element()*">
        <xsl:for-each-group select="$rows" group-adjacent="(position() - 1) idiv 20">
          <ol><xsl:sequence select="current-group()"/></ol>
        </xsl:for-each-group>
      </xsl:with-param>
    </xsl:call-template>
  </xsl:template>

</xsl:stylesheet>
