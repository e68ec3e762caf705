<?xml version="1.0" encoding="UTF-8"?>
<!-- How far a person answers for the markup of a reference or of a note. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- The units to write: confirmed ones; guessed ones, which still have a model's cert; or the
       other ones, whose markup a person wrote if they have any. -->
  <xsl:param name="standing" as="xs:string" select="'other'"/>

  <xsl:function name="private:has-standing" as="xs:boolean">
    <xsl:param name="unit" as="element()"/>
    <xsl:variable name="marks" as="element()*"
      select="if ($unit/self::*:note) then $unit//*:bibl else $unit/descendant-or-self::*"/>
    <xsl:sequence select="$standing eq (
      if (crf:is-confirmed($unit) and not($unit/self::*:note and $marks[private:is-guess(.)])) then 'confirmed'
      else if ($marks[private:is-guess(.)]) then 'guessed'
      else 'other')"/>
  </xsl:function>

  <!-- A model's cert is a number. An editor's own is a word, such as low. -->
  <xsl:function name="private:is-guess" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/@cert castable as xs:decimal"/>
  </xsl:function>

</xsl:stylesheet>
