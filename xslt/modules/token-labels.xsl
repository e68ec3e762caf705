<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes token-label XML (schemas/tokens.rng). A rule imports this module, names itself in
     $crf:rule, and defines crf:label($above as element()*) as xs:string. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="reading.xsl"/>
  <xsl:import href="../import/corpora.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>
  <xsl:mode name="private:units" on-multiple-match="fail"/>

  <!-- markup: cut at white space and at every element boundary, as in the published experiment.
       text: cut by the text alone, as a model for annotating needs. -->
  <xsl:param name="tokenisation" as="xs:string" select="'markup'"/>

  <!-- What the labels mean: elements, fields or notes. -->
  <xsl:variable name="crf:scheme" as="xs:string" select="'elements'"/>

  <xsl:function name="crf:is-unit" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="crf:is-reference($element)"/>
  </xsl:function>

  <!-- A rule's chance to revise labels with the whole reference in view. -->
  <xsl:function name="crf:revise" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:sequence select="$tokens"/>
  </xsl:function>

  <!-- Nested bibl and relatedItem are levels, not labels. -->
  <xsl:function name="crf:chain" as="xs:string*">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="$above[not(self::*:bibl or self::*:relatedItem)] ! local-name()"/>
  </xsl:function>

  <xsl:template match="/">
    <tokens version="1" rule="{$crf:rule}" scheme="{$crf:scheme}" tokenisation="{$tokenisation}">
      <xsl:for-each select="*/@src:file">
        <xsl:attribute name="source" select="."/>
      </xsl:for-each>
      <xsl:apply-templates select="crf:as-tei(.)/*" mode="private:units"/>
    </tokens>
  </xsl:template>

  <!-- The path is built on the way down, because counting siblings would take quadratic time. -->
  <xsl:template match="*" mode="private:units">
    <xsl:param name="parent-path" as="xs:string" select="''"/>
    <xsl:variable name="path" as="xs:string" select="concat($parent-path, '/*[', position(), ']')"/>
    <xsl:if test="crf:is-unit(.)">
      <reference path="{$path}">
        <xsl:for-each select="@xml:id, @src:line">
          <xsl:attribute name="{local-name()}" select="."/>
        </xsl:for-each>
        <xsl:variable name="runs" as="map(*)*" select="crf:runs(.) ! (
          if (normalize-space(?text)) then map {'text': ?text, 'above': ?above,
            'label': crf:label(?above), 'chain': crf:chain(?above), 'style': crf:typography(?above)}
          else .)"/>
        <xsl:for-each
          select="crf:revise(crf:tokens($runs, $tokenisation) ! map:put(., 'label', ?run?label))">
          <token label="{?label}" chain="{?run?chain}" style="{?run?style}" space="{?space}">
            <xsl:if test="?part">
              <xsl:attribute name="part" select="?part"/>
            </xsl:if>
            <xsl:if test="?begins">
              <xsl:attribute name="begins" select="'true'"/>
            </xsl:if>
            <xsl:value-of select="?text"/>
          </token>
        </xsl:for-each>
      </reference>
    </xsl:if>
    <xsl:apply-templates select="*" mode="#current">
      <xsl:with-param name="parent-path" select="$path"/>
    </xsl:apply-templates>
  </xsl:template>

</xsl:stylesheet>
