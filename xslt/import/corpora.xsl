<?xml version="1.0" encoding="UTF-8"?>
<!-- Recognises other tools' training data and turns it into TEI. Importers keep the elements
     above a reference, so that its path still points into the source. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../modules/markers.xsl"/>
  <xsl:include href="anystyle.xsl"/>
  <xsl:include href="grobid.xsl"/>
  <xsl:include href="exparser.xsl"/>
  <xsl:include href="printed.xsl"/>

  <xsl:function name="crf:as-tei" as="document-node()">
    <xsl:param name="source" as="document-node()"/>
    <xsl:choose>
      <xsl:when test="$source/dataset">
        <xsl:apply-templates select="$source" mode="private:anystyle"/>
      </xsl:when>
      <xsl:when test="$source/exparser">
        <xsl:apply-templates select="$source" mode="private:exparser"/>
      </xsl:when>
      <xsl:when test="private:is-grobid($source/*)">
        <xsl:apply-templates select="$source" mode="private:grobid"/>
      </xsl:when>
      <xsl:when test="$source/*/@*:tag-set">
        <xsl:apply-templates select="$source" mode="private:printed"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:sequence select="$source"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <!-- The level of a work's own title, for corpora that do not give one. -->
  <xsl:function name="private:title-level" as="xs:string">
    <xsl:param name="title" as="element()"/>
    <xsl:param name="has-container" as="xs:boolean"/>
    <xsl:sequence select="
      if ($has-container) then 'a'
      else if (crf:mentions-thesis(string-join($title/following-sibling::node(), ' '))) then 'u'
      else if (matches(normalize-space($title), '^[“«&quot;„‘]')
        or matches(normalize-space($title/preceding-sibling::node()[1][self::text()]), '[“«&quot;„‘]$')) then 'a'
      else 'm'"/>
  </xsl:function>

</xsl:stylesheet>
