<?xml version="1.0" encoding="UTF-8"?>
<!-- GROBID's citation training files. They look like TEI, but a note is part of its reference. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:private="urn:refcrf:private"
  exclude-result-prefixes="#all">

  <xsl:mode name="private:grobid" on-no-match="shallow-copy"/>

  <!-- With a TEI root, GROBID's mark is a file description and a body with nothing in them. -->
  <xsl:function name="private:is-grobid" as="xs:boolean">
    <xsl:param name="root" as="element()"/>
    <xsl:sequence select="exists($root[self::*:citations or self::*:tei
      or self::*:TEI[*:text/*:back/*:listBibl and *:text/*:body[not(*)]
        and not(*:teiHeader/*:fileDesc/*)]])"/>
  </xsl:function>

  <xsl:template match="*:note | *:notes" mode="private:grobid">
    <xsl:apply-templates mode="#current"/>
  </xsl:template>

  <xsl:template match="*:pubplace" mode="private:grobid">
    <pubPlace><xsl:apply-templates mode="#current"/></pubPlace>
  </xsl:template>

  <xsl:template match="*:orgName[@type = 'collaboration']" mode="private:grobid">
    <author><xsl:apply-templates mode="#current"/></author>
  </xsl:template>

  <!-- Books and theses often have level a. -->
  <xsl:template mode="private:grobid"
    match="*:bibl[count(*:title[not(@level = 's')]) eq 1]/*:title[@level = ('a', 'm')]">
    <title level="{private:title-level(., false())}"><xsl:apply-templates mode="#current"/></title>
  </xsl:template>

</xsl:stylesheet>
