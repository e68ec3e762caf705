<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything that is needed to read a document for an export. Import this, not its parts.

     Each format is written from one of two plain forms: crf:reference (labelled.xsl), which has the
     text, or crf:work (structure.xsl), which has the values. refcrf hands these over in a
     crf:references element. Run alone, a stylesheet reads them off the markup: it follows @corresp
     and @type, which "annotate" writes when it links, and guesses at neither. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../modules/segments.xsl"/>
  <xsl:include href="types.xsl"/>
  <xsl:include href="existing.xsl"/>
  <xsl:include href="labelled.xsl"/>
  <xsl:include href="values.xsl"/>
  <xsl:include href="works.xsl"/>
  <xsl:include href="structure.xsl"/>

  <!-- For a work that came with no text, as from a library: its fields in a row. -->
  <xsl:function name="private:printed" as="element()" xmlns="urn:refcrf:rules">
    <xsl:param name="work" as="element()"/>
    <xsl:variable name="structure" as="element()">
      <biblStruct xmlns="http://www.tei-c.org/ns/1.0"><xsl:apply-templates select="$work" mode="crf:structure"/></biblStruct>
    </xsl:variable>
    <reference><xsl:sequence select="$work/(@rank, @id, @n, @type), private:content-of($structure)"/></reference>
  </xsl:function>

  <!-- A deposit has every entry of a list, but no other short form or repeat. -->
  <xsl:function name="crf:deposited" as="element()*">
    <xsl:param name="items" as="element()*"/>
    <xsl:sequence select="$items[@entry or not(@same-as or @status)]"/>
  </xsl:function>

</xsl:stylesheet>
