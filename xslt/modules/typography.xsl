<?xml version="1.0" encoding="UTF-8"?>
<!-- Italics, small capitals, bold and superscript, however a document spells them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:key name="private:rendition" match="*:rendition[@xml:id]" use="concat('#', @xml:id)"/>

  <!-- A star stands for any ending after five letters. -->
  <xsl:variable name="private:style-of-word" as="map(xs:string, xs:string)" select="map:merge((
    tokenize('itali* kursi* corsi* obliq* boldi* i it ital textit em emph') ! map {.: 'italic'},
    tokenize('smallcaps smallcap caps capitals kapit* smcap* sc textsc') ! map {.: 'smallcaps'},
    tokenize('bold boldf* b gras fett strong') ! map {.: 'bold'},
    tokenize('super* expos* sup') ! map {.: 'sup'}))"/>

  <xsl:function name="crf:describes-style" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element ! (@rend or @rendition or @style or @font-variant)"/>
  </xsl:function>

  <!-- The styles that one element asks for. -->
  <xsl:function name="crf:styles" as="xs:string*">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="pointers" as="xs:string*" select="tokenize($element/@rendition)"/>
    <xsl:variable name="description" as="xs:string" select="
      if (not(crf:describes-style($element))) then '' else lower-case(string-join((
      $element/(@rend, @style, @font-variant), $pointers,
      key('private:rendition', $pointers, root($element))), ' '))"/>
    <xsl:choose>
      <xsl:when test="$element/@rend = 'italic' and not($element/(@rendition, @style, @font-variant))">
        <xsl:sequence select="'italic'"/>
      </xsl:when>
      <xsl:when test="$description">
        <!-- A look-up is several times faster than a regular expression. -->
        <xsl:variable name="words" as="xs:string*"
          select="tokenize(translate($description, '#:;,()_-', '        '))"/>
        <xsl:sequence select="$words ! ($private:style-of-word(.), $private:style-of-word(substring(., 1, 5) || '*'))"/>
      </xsl:when>
      <!-- Both are printed in italics unless they say otherwise. -->
      <xsl:when test="$element[self::*:emph or self::*:hi]">
        <xsl:sequence select="'italic'"/>
      </xsl:when>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="crf:typography" as="xs:string">
    <xsl:param name="elements" as="element()*"/>
    <xsl:variable name="styles" as="xs:string*" select="$elements ! crf:styles(.)"/>
    <xsl:sequence select="string-join(('italic', 'smallcaps', 'bold', 'sup')[. = $styles], ' ')"/>
  </xsl:function>

</xsl:stylesheet>
