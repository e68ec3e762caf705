<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for refcrf edit: the references with their fields, and the footnotes. It opens with
     the attributes in which a person's decisions may be written, the best first:

       notation  MARKS  STATUS
       family    ATTRIBUTES  ELEMENTS   (these attributes stay when one of these becomes another)

     After a note's runs comes one more line. In an outline it has the text on each side of the place
     that calls the note.

       note  IS-CONFIRMED  BEFORE  AFTER

     A bibl that only holds others together has the line "group". -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="fields.xsl"/>

  <!-- Only where each unit is, which takes a fraction of the time. -->
  <xsl:param name="outline" as="xs:boolean" select="false()"/>

  <xsl:key name="private:calls" match="*:ref | *:ptr" use="tokenize(@target)"/>

  <xsl:template match="/">
    <xsl:sequence select="private:line(('notation', 'ana resp', 'status')),
      private:line(('family', 'ref key', 'author editor surname forename genName orgName name title
        pubPlace publisher term' => normalize-space())),
      private:line(('family', 'from to', 'biblScope citedRange'))"/>
    <xsl:apply-templates select="//*[self::*:bibl or self::*:note][not(ancestor::*:teiHeader)]
      [crf:is-footnote(.) or (crf:is-reference(.) or not($outline) and crf:is-cited(.)) and not(ancestor::*:biblStruct)]"/>
  </xsl:template>

  <xsl:template match="*:bibl[$outline]" priority="2">
    <xsl:sequence select="private:unit(., false())"/>
  </xsl:template>

  <xsl:template match="*:bibl[*:bibl][crf:is-group(.)]" priority="1">
    <xsl:sequence select="private:unit(., false()), private:line('group')"/>
  </xsl:template>

  <xsl:template match="*:note">
    <xsl:sequence select="private:unit(., false()), .[not($outline)] ! crf:runs(.) ! private:run(., ())"/>
    <xsl:sequence select="private:line(('note', crf:is-confirmed(.), .[$outline] ! private:around-call(.)))"/>
  </xsl:template>

  <!-- A note stands where it is called, unless it is gathered with others and pointed at. -->
  <xsl:function name="private:around-call" as="xs:string+">
    <xsl:param name="note" as="element()"/>
    <xsl:variable name="call" as="element()"
      select="$note ! (key('private:calls', @xml:id/concat('#', .))[not(ancestor::*:note)], .)[1]"/>
    <xsl:variable name="passage" as="element()?"
      select="$call/ancestor::*[local-name() = ('p', 'ab', 'l', 'head', 'item', 'cell', 'quote')][1]"/>
    <xsl:sequence select="
      private:main-text($call[$passage]/preceding::text()[position() le 200], $passage),
      private:main-text($call[$passage]/following::text()[position() le 50], $passage)"/>
  </xsl:function>

  <xsl:function name="private:main-text" as="xs:string">
    <xsl:param name="texts" as="text()*"/>
    <xsl:param name="passage" as="element()?"/>
    <xsl:sequence select="translate(string-join(
      $texts[ancestor::*[. is $passage or self::*:note][1] is $passage]), '&#9;&#10;&#13;', '   ')"/>
  </xsl:function>

</xsl:stylesheet>
