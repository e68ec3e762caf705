<?xml version="1.0" encoding="UTF-8"?>
<!-- A dash, underscores, "Id." or "Ders." stand for the authors of the reference before. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="own:dash" static="yes" as="xs:string"
    select="'[\-_&#x2010;-&#x2015;&#x2212;&#x2500;&#x2E3A;&#x2E3B;]'"/>

  <xsl:function name="own:stands-for-authors" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence _select="matches(lower-case(crf:tidy($text)),
      '^(?:(?:{$own:dash} ?)+|{$crf:same-author-marker})[ .,:]*$')"/>
  </xsl:function>

  <!-- "Dies irae" is a title, so a marker must be followed by punctuation or a year. A lone dash
       straight before a name is a bullet. -->
  <xsl:function name="own:opens-with-same-author" as="xs:boolean">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="text" as="xs:string"
      select="replace(lower-case($record?text), '^[\[(]?[0-9]+[\]).]? ', '')"/>
    <xsl:variable name="before-names" as="xs:string?" select="
      for $first in index-of($record?segments ! (?label ne 'nolabel'), true())[1]
      return $record?segments[$first][?label = $crf:name-fields][not(own:stands-for-authors(?text))]
        ! crf:tidy(string-join($record?segments[position() lt $first] ! ?text))"/>
    <xsl:sequence _select="
      matches($text, '^(?:{$own:dash}|(?:{$crf:same-author-marker})(?: ?[.,:(/&amp;]| [0-9]))')
      and not(matches($before-names, '^{$own:dash}$'))"/>
  </xsl:function>

  <!-- The people that a reference is filed under. -->
  <xsl:function name="own:creators" as="map(*)*">
    <xsl:param name="record" as="map(*)?"/>
    <xsl:variable name="authors" as="map(*)*" select="$record?people[?role eq 'author']"/>
    <xsl:sequence select="
      if (exists($authors)) then $authors else $record?people[?role eq 'editor'][not(?of-host)]"/>
  </xsl:function>

  <xsl:function name="own:with-same-authors" as="map(*)">
    <xsl:param name="record" as="map(*)"/>
    <xsl:param name="previous" as="map(*)?"/>
    <xsl:variable name="gaps" as="xs:string*" select="tokenize(string-join($record?segments ! (
      if (?label eq 'nolabel' or own:stands-for-authors(?text)) then ?text else '&#x2028;')), '&#x2028;')"/>
    <xsl:variable name="repeated" as="map(*)*" select="
      own:creators($previous[own:opens-with-same-author($record)])
      ! map:put(., 'role', if (own:mentions-editors($gaps[1])) then 'editor' else 'author')"/>
    <xsl:variable name="whole" as="map(*)" select="map:put($record, 'people', ($repeated, $record?people))"/>
    <!-- "in: ders. (Hg.)" makes the authors the editors of the book too. -->
    <xsl:variable name="edit-their-host" as="xs:boolean" select="$record?host-level = 'booktitle'
      and (some $gap in tail($gaps), $word in crf:words($gap) satisfies own:stands-for-authors($word)
        and own:mentions-editors($gap))"/>
    <xsl:sequence select="map:put($whole, 'people', ($whole?people,
      own:creators($whole[$edit-their-host]) ! map {'role': 'editor', 'of-host': true(), 'name': ?name}))"/>
  </xsl:function>

  <xsl:function name="own:mentions-editors" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="some $word in crf:words(lower-case($text)) satisfies crf:announces-editors($word)"/>
  </xsl:function>

</xsl:stylesheet>
