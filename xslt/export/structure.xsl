<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes resolved records as biblStruct elements, in the order that TEI requires. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- With $copy, a biblStruct that the document has already keeps its content. -->
  <xsl:function name="crf:bibl-structs" as="element()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="records" as="map(*)*"/>
    <xsl:param name="copy" as="xs:boolean"/>
    <xsl:variable name="ids" as="xs:string*" select="crf:ids($records ! ?own?source)"/>
    <xsl:for-each select="$records">
      <xsl:variable name="record" as="map(*)" select="."/>
      <xsl:variable name="existing" as="element()?" select="?own?source[$copy][self::*:biblStruct]"/>
      <biblStruct type="{($existing/@type[not(own:type-named(.))], ?type)[1]}" xml:id="{$ids[$record?own?rank]}">
        <xsl:sequence select="$existing/(@subtype, @n, @status, @xml:lang)"/>
        <xsl:if test="?full ne ?own?rank">
          <xsl:attribute name="sameAs" select="'#' || $ids[$record?full]"/>
        </xsl:if>
        <xsl:if test="?short and empty(?full)">
          <xsl:attribute name="status" select="'unresolved'"/>
        </xsl:if>
        <xsl:apply-templates select="$existing/node()" mode="own:copy"/>
        <xsl:sequence select="$record[not($existing)] ! own:content(.)"/>
      </biblStruct>
    </xsl:for-each>
  </xsl:function>

  <!-- Each reference's own xml:id, where that is valid and its first use; or else one from its rank. -->
  <xsl:function name="crf:ids" as="xs:string*">
    <xsl:param name="references" as="element()*"/>
    <xsl:variable name="owners" as="map(*)" select="map:merge($references ! (let $rank := position() return
      @xml:id[own:is(., 'id')] ! map {string(): $rank}))"/>
    <xsl:sequence select="$references ! (
      if ($owners(string(@xml:id)) eq position()) then string(@xml:id) else own:free-id('b' || position(), $owners))"/>
  </xsl:function>

  <xsl:function name="own:free-id" as="xs:string">
    <xsl:param name="id" as="xs:string"/>
    <xsl:param name="taken" as="map(*)"/>
    <xsl:sequence select="if (map:contains($taken, $id)) then own:free-id($id || 'x', $taken) else $id"/>
  </xsl:function>

  <xsl:function name="own:content" as="element()+" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="is-part" as="xs:boolean" select="$record?is-part"/>
    <xsl:variable name="has-own-authors" as="xs:boolean" select="exists($record?people[?role eq 'author'][not(?of-host)])"/>
    <xsl:variable name="in-analytic" as="xs:boolean*" select="$record?people ! ($is-part
      and (?role eq 'translator' or (?role eq 'author' and not(?of-host and $has-own-authors))))"/>
    <xsl:variable name="people" as="element()*" select="$record?people ! own:person(.)"/>
    <!-- A footnote gives the pages that it cites, unless they are the span of an article. -->
    <xsl:variable name="spans-pages" as="xs:boolean" select="($is-part or $record?source/self::*:biblStruct
      or empty($record?source/ancestor::*:note)) and (not($record?short) or exists($record?full))"/>
    <xsl:variable name="of-host" as="element()*"
      select="$record?identifiers[not($is-part) or upper-case(@type) = ('ISBN', 'ISSN')]"/>
    <xsl:variable name="level" as="xs:string"
      select="if ($is-part) then 'a' else if ($record?level = 'unpublished') then 'u' else 'm'"/>
    <xsl:variable name="titles" as="element()+">
      <title level="{$level}"><xsl:value-of select="$record?title"/></title>
      <xsl:for-each select="own:texts($record, 'short-title')[1]">
        <title type="short" level="{$level}"><xsl:value-of select="."/></title>
      </xsl:for-each>
      <xsl:for-each select="own:texts($record, 'translated')[1]">
        <title type="translated" level="{$level}"><xsl:value-of select="."/></title>
      </xsl:for-each>
    </xsl:variable>
    <xsl:if test="$is-part">
      <analytic>
        <xsl:sequence select="for $at in index-of($in-analytic, true()) return $people[$at],
          $titles, $record?identifiers[not(. intersect $of-host)]"/>
      </analytic>
    </xsl:if>
    <monogr>
      <xsl:sequence select="for $at in index-of($in-analytic, false()) return $people[$at], $titles[not($is-part)]"/>
      <xsl:if test="$is-part">
        <title level="{if ($record?host-level = 'journal') then 'j' else 'm'}"><xsl:value-of select="$record?host"/></title>
      </xsl:if>
      <xsl:sequence select="$of-host,
        own:plain('idno', 'shelfmark', own:texts($record, 'shelfmark')[1]),
        own:plain('idno', 'number', own:fields($record[?type eq 'report'], 'genre')[1] ! own:found(?after, 'report-number')),
        own:plain('edition', (), own:texts($record, 'edition')[1])"/>
      <imprint>
        <xsl:sequence select="own:plain('pubPlace', (), own:texts($record, 'place')),
          own:plain('publisher', (), own:texts($record, 'publisher'))"/>
        <!-- Always written, because an imprint may not be empty. -->
        <date><xsl:sequence select="$record?date/(@*, text())"/></date>
        <xsl:for-each select="own:fields($record, 'accessed')[1]">
          <date type="accessed"><xsl:sequence select="own:date(.)/(@*, text())"/></date>
        </xsl:for-each>
      </imprint>
      <xsl:sequence select="(own:volume($record), own:fields($record, 'issue')[not(?at eq own:in-series($record)?at)][1],
        own:fields($record[$spans-pages], 'page')[1]) ! own:scope('biblScope', .),
        own:plain('extent', (), own:texts($record, 'extent')[1])"/>
    </monogr>
    <xsl:for-each select="own:texts($record, 'series')[1]">
      <series>
        <title level="s"><xsl:value-of select="."/></title>
        <xsl:sequence select="own:in-series($record)
          ! own:scope('biblScope', if (?label eq 'issue') then . else map:put(., 'label', 'volume'))"/>
      </series>
    </xsl:for-each>
    <xsl:sequence select="own:other-editions($record),
      (own:fields($record?own, 'page')[position() gt 1 or $record?short or not($spans-pages)],
        own:fields($record?own, 'cited')) ! own:scope('citedRange', .),
      own:plain('note', 'genre', $record?genre)"/>
    <xsl:where-populated>
      <note type="archive">
        <xsl:sequence select="('repository', 'collection') ! own:plain('name', ., string-join(own:texts($record, .), ', ')[.])"/>
      </note>
    </xsl:where-populated>
    <note type="source" n="{crf:whereabouts($record?own?source, $record?own?rank)}">
      <xsl:value-of select="$record?own?text"/>
    </note>
  </xsl:function>

  <!-- A number straight after a series is the number in that series. -->
  <xsl:function name="own:in-series" as="map(*)?">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="for $series in own:fields($record, 'series')[1] return $record?fields[$series?at + 1]
      [?label eq 'series-number' or (?label = ('volume', 'issue') and not($record?host-level = 'journal'))]"/>
  </xsl:function>

  <xsl:function name="own:volume" as="map(*)?">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="own:fields($record, 'volume')[not(?at eq own:in-series($record)?at)][1]"/>
  </xsl:function>

  <xsl:function name="own:other-editions" as="element()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="record" as="map(*)"/>
    <xsl:for-each-group select="$record?fields[starts-with(?label, 'other-')]" group-by="crf:edition-of(.)">
      <xsl:variable name="edition" as="map(*)" select="map {'fields': current-group()}"/>
      <relatedItem type="{$crf:edition-types(current-grouping-key())}">
        <bibl>
          <xsl:for-each select="own:texts($edition, 'other-title')[1]">
            <title level="m"><xsl:value-of select="."/></title>
          </xsl:for-each>
          <xsl:sequence select="own:plain('pubPlace', (), own:texts($edition, 'other-place')),
            own:plain('publisher', (), own:texts($edition, 'other-publisher')),
            own:fields($edition, 'other-date')[1] ! own:date(.)"/>
        </bibl>
      </relatedItem>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="own:person" as="element()" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="person" as="map(*)"/>
    <xsl:element name="{if ($person?role eq 'author') then 'author' else 'editor'}">
      <xsl:if test="$person?role eq 'translator'">
        <xsl:attribute name="role" select="'translator'"/>
      </xsl:if>
      <xsl:sequence select="$person?name"/>
    </xsl:element>
  </xsl:function>

  <xsl:function name="own:plain" as="element()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="type" as="xs:string?"/>
    <xsl:param name="texts" as="xs:string*"/>
    <xsl:for-each select="$texts">
      <xsl:element name="{$name}">
        <xsl:if test="$type"><xsl:attribute name="type" select="$type"/></xsl:if>
        <xsl:value-of select="."/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

</xsl:stylesheet>
