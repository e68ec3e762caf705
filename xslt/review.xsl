<?xml version="1.0" encoding="UTF-8"?>
<!-- A page for checking the labelled references of any TEI document, least confident first.
     Confidence comes from the cert attributes that refcrf annotate can write. It reads its style
     and its script from the folder review. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="export/reading.xsl"/>
  <xsl:include href="review/page.xsl"/>
  <xsl:include href="review/row.xsl"/>

  <xsl:variable name="private:references" as="element()*"
    select="if (/crf:references) then /*/* else private:in-their-notes(crf:cited(/))"/>

  <xsl:template match="/">
    <xsl:call-template name="private:page">
      <xsl:with-param name="file" select="(crf:references/@file, */@src:file, document-uri(.))[1]"/>
      <xsl:with-param name="count" select="count($private:references)"/>
      <xsl:with-param name="labels" select="distinct-values($private:references ! private:fields(.)/@label) ! private:shown-label(.)"/>
    </xsl:call-template>
  </xsl:template>

  <!-- The browser lays out only the lists that are near the screen. -->
  <xsl:template name="private:rows">
    <xsl:variable name="rows" as="map(*)*">
      <xsl:perform-sort select="$private:references ! private:state(.)"><xsl:sort select="?order"/></xsl:perform-sort>
    </xsl:variable>
    <xsl:for-each-group select="$rows" group-adjacent="(position() - 1) idiv 20">
      <ol><xsl:for-each select="current-group()"><xsl:call-template name="private:row"/></xsl:for-each></ol>
    </xsl:for-each-group>
  </xsl:template>

  <!-- The form of labelled.xsl, with the text of a note @before and @after each of its references. -->
  <xsl:function name="private:in-their-notes" as="element()*">
    <xsl:param name="sources" as="element()*"/>
    <xsl:for-each select="crf:labelled($sources)">
      <xsl:variable name="rank" as="xs:integer" select="@rank"/>
      <xsl:variable name="source" as="element()" select="$sources[$rank]"/>
      <xsl:variable name="runs" as="map(*)*" select="private:footnote($source) ! crf:runs(.)"/>
      <xsl:variable name="inside" as="xs:integer*" select="index-of($runs ! exists(?above[. is $source]), true())"/>
      <xsl:copy>
        <xsl:attribute name="before" select="replace(string-join($runs[position() lt $inside[1]] ! ?text), '^[ \t\r\n]+', '')"/>
        <xsl:attribute name="after" select="replace(string-join($runs[position() gt $inside[last()]] ! ?text), '[ \t\r\n]+$', '')"/>
        <xsl:sequence select="@*, node()"/>
      </xsl:copy>
    </xsl:for-each>
  </xsl:function>

</xsl:stylesheet>
