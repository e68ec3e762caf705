<?xml version="1.0" encoding="UTF-8"?>
<!-- The type of a work, as far as its markup gives it. types.xml has the table. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:type-table" as="element()" select="doc('types.xml')/*"/>
  <xsl:variable name="crf:types" as="element()+" select="$private:type-table/type"/>

  <xsl:function name="private:type-named" as="xs:string?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="
      $crf:types[lower-case($name) = (@name, @csl, @ris, @subtype, @also) ! tokenize(lower-case(.))][1]/@name"/>
  </xsl:function>

  <xsl:function name="crf:stated-type" as="xs:string?">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="($reference/@type ! private:type-named(replace(., '^inferred-', '')),
      $reference[self::*:biblStruct]/*:monogr[1] ! (
        if (../*:analytic) then 'conferencePaper'[$reference/*:monogr/*:meeting]
        else 'periodical'[$reference/*:monogr[1]/*:title[1]/@level = 'j']))[1] ! string()"/>
  </xsl:function>

  <!-- From the content of a reference of labelled.xsl. Only the first container counts, and a book
       is one only for an article. -->
  <xsl:function name="private:marked-type" as="xs:string">
    <xsl:param name="content" as="node()*"/>
    <xsl:variable name="all" as="xs:string*" select="$content[self::crf:field][crf:has-word(.)]
      ! string(@label) ! (if (. eq 'booktitle' and not($content/@label = 'article')) then 'book' else .)"/>
    <xsl:variable name="labels" as="xs:string*" select="$all[not(. = ('journal', 'booktitle'))],
      $all[. = ('journal', 'booktitle')][1], 'url'[private:identifiers($content)/@type = ('URL', 'URI')]"/>
    <xsl:sequence select="string((
      $private:type-table/marked[tokenize(@with) = $labels][not(tokenize(@without) = $labels)]/@type, 'document')[1])"/>
  </xsl:function>

</xsl:stylesheet>
