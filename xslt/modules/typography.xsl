<?xml version="1.0" encoding="UTF-8"?>
<!-- Italics, small capitals, bold and superscript, however a document spells them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:key name="own:rendition" match="*:rendition[@xml:id]" use="concat('#', @xml:id)"/>

  <!-- The styles that one element asks for. -->
  <xsl:function name="crf:styles" as="xs:string*">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="pointers" as="xs:string*" select="tokenize($element/@rendition)"/>
    <xsl:variable name="description" as="xs:string" select="lower-case(string-join((
      $element/(@rend, @style, @font-variant), $pointers,
      key('own:rendition', $pointers, root($element))), ' '))"/>
    <xsl:choose>
      <xsl:when test="$description">
        <xsl:sequence select="
          'italic'[matches($description, 'italic|italique|kursiv|corsivo|oblique|(^|[ #:])(i|it|ital|em|emph)( |$)')],
          'smallcaps'[matches($description, 'small[ _\-]?cap|kapitälchen|(^|[ #:])(sc|smcap)( |$)')],
          'bold'[matches($description, 'bold|(^|[ #:])(b|gras|fett|strong)( |$)')],
          'sup'[matches($description, 'super|exposant|(^|[ #:])sup( |$)')]"/>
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
