<?xml version="1.0" encoding="UTF-8"?>
<!-- Sorts the segments of one reference into a record, a map of:
       source      the bibl, and rank, its place among the document's references
       text        its text
       people      a map for each author, editor or translator: role, of-host, and name (TEI nodes)
       title       its own title, and level, that title's field
       host        the title of its journal or book, and host-level, that title's field
       segments    all its segments, for the fields that need no sorting -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="own:record" as="map(*)">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="rank" as="xs:integer"/>
    <xsl:variable name="segments" as="map(*)*" select="crf:segments($reference)"/>
    <xsl:variable name="labels" as="xs:string*" select="$segments ! ?label"/>
    <xsl:variable name="title-at" as="xs:integer?"
      select="index-of($labels ! (. = ('article', 'book', 'unpublished')), true())[1]"/>
    <xsl:variable name="host-at" as="xs:integer?"
      select="index-of($labels ! (. = ('journal', 'booktitle')), true())[1]"/>
    <xsl:sequence select="map {
      'source': $reference,
      'rank': $rank,
      'text': crf:tidy(string-join($segments ! ?text)),
      'segments': $segments,
      'people': for $at in 1 to count($segments)
        return $segments[$at][?label = $crf:name-fields][not(own:stands-for-authors(?text))] ! map {
          'role': ?label, 'of-host': ($at gt $title-at, false())[1], 'name': own:name(.)},
      'title': $title-at ! own:title($segments, .),
      'level': $title-at ! subsequence($labels, ., 1),
      'host': $host-at ! own:title($segments, .),
      'host-level': $host-at ! subsequence($labels, ., 1)}"/>
  </xsl:function>

  <!-- A title goes on through its subtitle, with the punctuation between them. -->
  <xsl:function name="own:title" as="xs:string">
    <xsl:param name="segments" as="map(*)*"/>
    <xsl:param name="at" as="xs:integer"/>
    <xsl:variable name="label" as="xs:string" select="$segments[$at]?label"/>
    <xsl:variable name="rest" as="map(*)*" select="subsequence($segments, $at)"/>
    <xsl:variable name="stop" as="xs:integer" select="
      index-of(($rest ! (?label ne $label and crf:has-word(?text)), true()), true())[1]"/>
    <xsl:variable name="last" as="xs:integer"
      select="index-of($rest[position() lt $stop] ! ?label, $label)[last()]"/>
    <xsl:sequence select="own:trimmed(string-join($rest[position() le $last] ! ?text))"/>
  </xsl:function>

  <!-- Editors sometimes leave a separator inside a field. -->
  <xsl:function name="own:trimmed" as="xs:string">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="replace(crf:tidy($text), '^[,;: ]+|[,;: ]+$', '')"/>
  </xsl:function>

  <xsl:function name="own:name" as="node()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="person" as="map(*)"/>
    <xsl:variable name="parts" as="element()*">
      <xsl:for-each-group select="$person?runs[?above]" group-adjacent="string(crf:name-part(?above))">
        <xsl:if test="current-grouping-key()">
          <xsl:element name="{replace(replace(current-grouping-key(), '(gen|org)n', '$1N'), 'link', 'Link')}">
            <xsl:value-of select="own:trimmed(string-join(current-group() ! ?text))"/>
          </xsl:element>
        </xsl:if>
      </xsl:for-each-group>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="$parts[self::*:surname or self::*:orgName]">
        <xsl:sequence select="$parts"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:value-of select="own:trimmed($person?text)"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="own:fields" as="map(*)*">
    <xsl:param name="record" as="map(*)?"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="$record?segments[?label eq $label][own:trimmed(?text)]"/>
  </xsl:function>

  <!-- Lower case, without accents or punctuation. -->
  <xsl:function name="own:words" as="xs:string*">
    <xsl:param name="text" as="xs:string*"/>
    <xsl:sequence select="crf:words(replace(
      normalize-unicode(lower-case(string-join($text, ' ')), 'NFD'), '[&#x300;-&#x36F;]', ''))"/>
  </xsl:function>

</xsl:stylesheet>
