<?xml version="1.0" encoding="UTF-8"?>
<!-- The references of what as-tei.xsl gives, as a plain listBibl. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:crf="urn:refcrf:rules" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="../modules/reading.xsl"/>
  <xsl:import href="../modules/write-back.xsl"/>

  <xsl:output omit-xml-declaration="yes"/>

  <xsl:template match="/">
    <listBibl>
      <xsl:apply-templates select="//*:bibl[crf:is-cited(.)][not(@src:inner or ancestor::*:teiHeader)]"/>
    </listBibl>
  </xsl:template>

  <xsl:template match="*">
    <xsl:element name="{local-name()}">
      <xsl:sequence select="@* except (@src:*, @corresp, @sameAs, @target[starts-with(., '#')], @type[. = 'bibl'])"/>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>

  <!-- TEI allows few fields in italics. -->
  <xsl:template match="*:bibl//*[parent::*:hi or parent::*:seg/@type][crf:is-field(.)][not(local-name() = $crf:phrase-elements)]">
    <seg type="{local-name()}">
      <xsl:for-each select="@unit, @role"><xsl:attribute name="subtype" select="."/></xsl:for-each>
      <xsl:apply-templates/>
    </seg>
  </xsl:template>

  <xsl:template priority="1" match="*:seg[not(@type)] | *:formula | *:code | *:label">
    <xsl:apply-templates/>
  </xsl:template>

  <xsl:template priority="2" match="*[@src:read-as]">
    <xsl:value-of select="@src:read-as"/>
  </xsl:template>

  <xsl:template priority="2" match="*:fw | *:note | *:figure | *:index | *:ptr[starts-with(@target, '#')]"/>

  <xsl:template match="text()">
    <xsl:value-of select="replace(., '[ \t\r\n]+', ' ')"/>
  </xsl:template>

</xsl:stylesheet>
