<?xml version="1.0" encoding="UTF-8"?>
<!-- The words of data/languages/, whose index.xml explains each kind. A kind is asked for by its
     name, or as "genre:thesis" for those with that @is. The files are read at the first use. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:languages" as="document-node()*" select="
    doc('../../data/languages/index.xml')/*/language ! doc('../../data/languages/' || @href)"/>

  <!-- The lower-case letters of the languages that have spaces, for a character class. -->
  <xsl:variable name="crf:letters" as="xs:string" select="'a-zß-öø-ɏа-џ'"/>

  <xsl:function name="crf:word-lists" as="element()*">
    <xsl:param name="kinds" as="xs:string*"/>
    <xsl:sequence select="
      for $kind in $kinds, $name in tokenize($kind, ':')[1], $meaning in substring-after($kind, ':')
      return ($private:languages ! */*[local-name() eq $name])
        [not(@ambiguous = 'yes') and $meaning = ('', @is)]"/>
  </xsl:function>

  <!-- In lower case. Each stands before those that it begins with, so the longest is tried first. -->
  <xsl:function name="crf:phrases" as="xs:string*">
    <xsl:param name="lists" as="element()*"/>
    <xsl:sequence select="
      ($lists ! tokenize(lower-case(.), ',') ! private:forms(.))[.] => distinct-values() => sort() => reverse()"/>
  </xsl:function>

  <xsl:function name="private:forms" as="xs:string*">
    <xsl:param name="phrase" as="xs:string"/>
    <xsl:sequence select="
      if (not(contains($phrase, '('))) then normalize-space($phrase)
      else ('', substring-before(substring-after($phrase, '('), ')'))
        ! private:forms(substring-before($phrase, '(') || . || substring-after($phrase, ')'))"/>
  </xsl:function>

  <!-- One of the phrases, in lower-case text as it is written. These patterns keep to the syntax
       that Python shares. -->
  <xsl:function name="crf:pattern" as="xs:string">
    <xsl:param name="kinds" as="xs:string*"/>
    <xsl:sequence select="crf:written-pattern(crf:word-lists($kinds))"/>
  </xsl:function>

  <xsl:function name="crf:written-pattern" as="xs:string">
    <xsl:param name="lists" as="element()*"/>
    <xsl:sequence select="concat('(?:', string-join(crf:phrases($lists), '|'), ')')
      => replace('([^.]) ', '$1.? ') => replace('\. ', '. ?') => replace('\.([|)])', '.?$1')
      => replace('\.', '\\.') => replace('''', '[''’]') => replace('\*', '[' || $crf:letters || ']*')"/>
  </xsl:function>

  <!-- The same, as a whole word anywhere in the text. -->
  <xsl:function name="crf:whole" as="xs:string">
    <xsl:param name="pattern" as="xs:string"/>
    <xsl:sequence select="concat('(?:^|[^', $crf:letters, '])', $pattern, '(?:[^', $crf:letters, ']|$)')"/>
  </xsl:function>

  <!-- As lower-case words that are joined by single spaces, with the punctuation left out. -->
  <xsl:function name="crf:bare-phrases" as="xs:string*">
    <xsl:param name="lists" as="element()*"/>
    <xsl:sequence select="crf:phrases($lists) ! normalize-space(translate(., '.''-/°&amp;', '      '))[.]"/>
  </xsl:function>

</xsl:stylesheet>
