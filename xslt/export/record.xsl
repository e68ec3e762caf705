<?xml version="1.0" encoding="UTF-8"?>
<!-- Sorts the segments of one reference into a record, a map of:
       source      the bibl or biblStruct, and rank, its place among the document's references
       text        its text
       fields      its segments that are fields, each with the text before and after it
       gaps        the text around them
       people      a map for each person or body: role, of-host, and name (TEI nodes)
       title       its own title, and level, that title's field
       host        the title of its journal or book, and host-level, that title's field
       is-part     whether it is an article or a chapter
       date, identifiers, genre and type -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="own:own-titles" as="xs:string+" select="'article', 'book', 'unpublished'"/>

  <xsl:function name="crf:record" as="map(*)">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="rank" as="xs:integer"/>
    <xsl:variable name="segments" as="map(*)*" select="crf:exported-segments($reference)"/>
    <xsl:variable name="fields" as="map(*)*" select="own:with-gaps(($segments, own:silent($reference)))"/>
    <xsl:variable name="title" as="map(*)?" select="$fields[?label = $own:own-titles][1]"/>
    <xsl:variable name="host" as="map(*)?" select="$fields[?label = ('journal', 'booktitle')][1]"/>
    <xsl:variable name="text" as="xs:string" select="crf:tidy(
      ($reference[self::*:biblStruct]/*:note[@type = 'source'], string-join($segments ! ?text))[1])"/>
    <xsl:variable name="gaps" as="xs:string*" select="($fields[1]?before, $text)[1], $fields ! ?after"/>
    <xsl:variable name="record" as="map(*)" select="map {
      'source': $reference,
      'rank': $rank,
      'text': $text,
      'fields': $fields,
      'gaps': $gaps,
      'people': $fields[?label = $crf:name-fields] ! own:people(., (?at gt $title?at, false())[1]),
      'title': $title ! own:title($fields, .),
      'level': $title?label,
      'host': $host ! own:title($fields, .),
      'host-level': $host?label,
      'is-part': exists($host) or $title?label = 'article',
      'date': own:date-of($fields[?label eq 'date']),
      'identifiers': own:identifiers($fields[?label eq 'identifier'], $reference),
      'genre': ($fields[?label eq 'genre'] ! own:trimmed(?text), $gaps ! own:genre-in(.))[1]}"/>
    <xsl:sequence select="map:put($record, 'type', own:type($record))"/>
  </xsl:function>

  <!-- What is no field of a record becomes part of the gap between two that are. -->
  <xsl:function name="own:with-gaps" as="map(*)*">
    <xsl:param name="segments" as="map(*)*"/>
    <xsl:variable name="places" as="xs:integer*" select="index-of($segments ! own:is-field(.), true())"/>
    <xsl:variable name="edges" as="xs:integer+" select="0, $places, count($segments) + 1"/>
    <xsl:variable name="gaps" as="xs:string+" select="for $at in 1 to count($places) + 1 return
      replace(string-join(subsequence($segments, $edges[$at] + 1, $edges[$at + 1] - $edges[$at] - 1) ! ?text),
        '[ \t\r\n]+', ' ')"/>
    <xsl:variable name="labels" as="xs:string*" select="for $at in $places return $segments[$at]?label"/>
    <xsl:variable name="are-short" as="xs:boolean*"
      select="for $at in $places return $segments[$at]?elements[1]/@type = ('short', 'abbrev', 'abbreviated')"/>
    <xsl:for-each select="1 to count($places)">
      <xsl:variable name="at" as="xs:integer" select="."/>
      <xsl:variable name="label" as="xs:string" select="$labels[$at]"/>
      <xsl:sequence select="map:merge((map {
        'at': $at,
        'before': $gaps[$at],
        'after': $gaps[$at + 1],
        'label':
          if ($are-short[$at] and $label = ($own:own-titles, 'booktitle', 'journal')
            and (some $other in index-of($labels, $label) satisfies not($are-short[$other])))
          then (if ($label = $own:own-titles) then 'short-title' else 'short-host')
          else if ($label = $own:own-titles and contains($gaps[$at], '[') and $label = $labels[$at - 1])
          then 'translated'
          else if ($label = ('book', 'booktitle'))
          then (if (subsequence($labels, 1, $at - 1) = 'article') then 'booktitle' else 'book')
          else if ($label eq 'date' and own:is(own:spaced($gaps[$at]), 'access')) then 'accessed'
          else $label}, $segments[$places[$at]]))"/>
    </xsl:for-each>
  </xsl:function>

  <!-- Dates and numbers that have values but no text. -->
  <xsl:function name="own:silent" as="map(*)*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference/self::*:bibl//(*:date | *:biblScope | *:citedRange)[not(node())]
      [not(ancestor::*[crf:is-aside(.) or crf:own-field(.)][1] >> $reference)]
      ! own:as(crf:own-field(.)[. = ('date', 'accessed', 'volume', 'issue', 'page', 'cited')], .)"/>
  </xsl:function>

  <xsl:function name="own:is-field" as="xs:boolean">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:sequence select="$segment ! (crf:has-word(?text) and (
      if (?label = ('nolabel', 'note')) then exists(?runs[1]?above ! crf:other-edition(.))
      else not(?label = $crf:name-fields and own:is(lower-case(crf:tidy(?text)), 'same-author'))))"/>
  </xsl:function>

  <!-- A title goes on through its subtitle, with the punctuation between them. -->
  <xsl:function name="own:title" as="xs:string">
    <xsl:param name="fields" as="map(*)*"/>
    <xsl:param name="first" as="map(*)"/>
    <xsl:variable name="rest" as="map(*)*" select="subsequence($fields, $first?at + 1)"/>
    <xsl:variable name="stop" as="xs:integer" select="
      index-of(($rest ! (?label ne $first?label or crf:has-word(?before)), true()), true())[1]"/>
    <xsl:sequence select="own:trimmed(string-join(($first?text, $rest[position() lt $stop] ! (
      if (?elements[1]/@type = ('sub', 'subordinate', 'subtitle') and not(crf:tidy(?before))) then ': '
      else ?before, ?text))))"/>
  </xsl:function>

  <!-- Such as "PhD thesis", where the markup leaves it out. -->
  <xsl:function name="own:genre-in" as="xs:string?">
    <xsl:param name="gap" as="xs:string"/>
    <xsl:sequence select="tokenize(crf:tidy($gap[crf:has-word(.)]), '[,;()\[\]]')[own:is(lower-case(.), 'genre')][1]
      ! replace(., '^[ .:»”’&quot;]+|[ .:]+$', '')"/>
  </xsl:function>

  <xsl:function name="own:fields" as="map(*)*">
    <xsl:param name="record" as="map(*)?"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="$record?fields[?label eq $label]"/>
  </xsl:function>

  <xsl:function name="own:texts" as="xs:string*">
    <xsl:param name="record" as="map(*)?"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="distinct-values(own:fields($record, $label) ! own:trimmed(?text))"/>
  </xsl:function>

</xsl:stylesheet>
