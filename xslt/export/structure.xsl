<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes a resolved record as a biblStruct, in the order that TEI requires. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="own:bibl-struct" as="element()" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="rank" as="xs:integer" select="$record?own?rank"/>
    <xsl:variable name="is-part" as="xs:boolean" select="exists($record?host) or $record?level = 'article'"/>
    <xsl:variable name="of-part" as="map(*)*" select="
      $record?people[$is-part][?role ne 'editor'][?role eq 'translator' or not(?of-host)]"/>
    <xsl:variable name="of-whole" as="map(*)*" select="
      $record?people[not($is-part) or ?role eq 'editor' or (?role eq 'author' and ?of-host)]"/>
    <xsl:variable name="labels" as="xs:string*"
      select="$record?segments[crf:has-word(?text)] ! ?label[. ne 'nolabel']"/>
    <!-- A number straight after a series is the number in that series. -->
    <xsl:variable name="in-series" as="map(*)?" select="
      for $label in $labels[index-of($labels, 'series')[1] + 1][. = ('volume', 'issue')]
      return own:fields($record[not(?host-level = 'journal')], $label)[last()]"/>
    <!-- A footnote gives the pages that it cites, unless they are the span of an article. -->
    <xsl:variable name="spans-pages" as="xs:boolean" select="
      ($is-part or empty($record?source/ancestor::*:note)) and (not($record?short) or exists($record?full))"/>
    <xsl:variable name="cited" as="map(*)*" select="
      own:fields($record?own, 'page')[position() gt 1 or $record?short or not($spans-pages)]"/>
    <xsl:variable name="identifiers" as="element()*" select="own:identifiers($record)"/>
    <xsl:variable name="of-host" as="element()*"
      select="$identifiers[not($is-part) or upper-case(@type) = ('ISBN', 'ISSN')]"/>
    <biblStruct xml:id="b{$rank}">
      <xsl:if test="$record?full ne $rank">
        <xsl:attribute name="sameAs" select="concat('#b', $record?full)"/>
      </xsl:if>
      <xsl:if test="$record?short and empty($record?full)">
        <xsl:attribute name="status" select="'unresolved'"/>
      </xsl:if>
      <xsl:if test="$is-part">
        <analytic>
          <xsl:sequence select="$of-part ! own:person(.)"/>
          <title level="a"><xsl:value-of select="$record?title"/></title>
          <xsl:sequence select="$identifiers[not(. intersect $of-host)]"/>
        </analytic>
      </xsl:if>
      <monogr>
        <xsl:sequence select="$of-whole ! own:person(.)"/>
        <title level="{if ($record?host-level = 'journal') then 'j'
          else if ($record?level = 'unpublished') then 'u' else 'm'}">
          <xsl:value-of select="if ($is-part) then $record?host else $record?title"/>
        </title>
        <xsl:sequence select="$of-host, own:plain('edition', own:fields($record, 'edition')[1])"/>
        <imprint>
          <xsl:sequence select="own:plain('pubPlace', own:fields($record, 'place')),
            own:plain('publisher', own:fields($record, 'publisher')), own:date(own:fields($record, 'date')[1])"/>
        </imprint>
        <xsl:for-each select="'volume', 'issue', 'page'[$spans-pages]">
          <xsl:sequence select="own:scope('biblScope',
            own:fields($record, .)[not(?elements[1] is $in-series?elements[1])][1])"/>
        </xsl:for-each>
        <xsl:sequence select="own:plain('extent', own:fields($record, 'extent')[1])"/>
      </monogr>
      <xsl:for-each select="own:fields($record, 'series')[1]">
        <series>
          <title level="s"><xsl:value-of select="own:trimmed(?text)"/></title>
          <xsl:sequence select="own:scope('biblScope', $in-series)"/>
        </series>
      </xsl:for-each>
      <xsl:sequence select="$cited ! own:scope('citedRange', .)"/>
      <xsl:for-each select="($record?segments[?label = ('nolabel', 'note')]
        ! tokenize(?text, '[,;()\[\]]')[crf:mentions-thesis(.)])[1]">
        <note type="genre"><xsl:value-of select="replace(crf:tidy(.), '^[^\p{L}]+|[ .:]+$', '')"/></note>
      </xsl:for-each>
      <note type="source" n="{crf:whereabouts($record?own?source, $rank)}">
        <xsl:value-of select="$record?own?text"/>
      </note>
    </biblStruct>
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
    <xsl:param name="segments" as="map(*)*"/>
    <xsl:for-each select="distinct-values($segments ! own:trimmed(?text))">
      <xsl:element name="{$name}"><xsl:value-of select="."/></xsl:element>
    </xsl:for-each>
  </xsl:function>

  <!-- Always written, because an imprint may not be empty. -->
  <xsl:function name="own:date" as="element()" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="segment" as="map(*)?"/>
    <xsl:variable name="values" as="attribute()*" select="$segment?elements[1]/(@when, @from, @to)
      [matches(., '^[0-9]{4}(-[0-9]{2}){0,2}$')]
      [substring(concat(., '-01-01'), 1, 10) castable as xs:date and not(starts-with(., '0000'))]"/>
    <date>
      <xsl:sequence select="if ($values[name() eq 'when']) then $values[name() eq 'when'] else $values"/>
      <xsl:for-each select="tokenize($segment?text, '[^0-9]+')[matches(., '^[12][0-9]{3}$')][1][empty($values)]">
        <xsl:attribute name="when" select="."/>
      </xsl:for-each>
      <xsl:value-of select="own:trimmed($segment?text)"/>
    </date>
  </xsl:function>

  <xsl:function name="own:scope" as="element()?" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="segment" as="map(*)?"/>
    <xsl:for-each select="$segment">
      <xsl:element name="{$name}">
        <xsl:attribute name="unit" select="?label"/>
        <xsl:sequence select="?elements[1]/(@from, @to)[matches(., '^[0-9A-Za-z]+$')]"/>
        <xsl:value-of select="own:trimmed(?text)"/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

  <!-- A link may have a title for its text, or no text at all, so links are sought as elements. -->
  <xsl:function name="own:identifiers" as="element()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="numbers" as="map(*)*" select="own:fields($record, 'identifier')[?elements[1]/self::*:idno]"/>
    <xsl:variable name="links" as="xs:string*" select="
      $record?source//(*:ref | *:ptr)[not(ancestor::*:note[1] >> $record?source)]
        ! (@target, .)[crf:is-link(.)][1] ! normalize-space()"/>
    <xsl:for-each select="$numbers">
      <idno>
        <xsl:sequence select="?elements[1]/@type[matches(., '^[0-9A-Za-z]+$')]"/>
        <xsl:value-of select="own:trimmed(?text)"/>
      </idno>
    </xsl:for-each>
    <xsl:for-each select="distinct-values($links)">
      <idno type="{if (contains(., 'doi.org/10.')) then 'DOI' else 'URL'}"><xsl:value-of select="."/></idno>
    </xsl:for-each>
  </xsl:function>

  <!-- The names are those of Zotero's TEI export. -->
  <xsl:function name="crf:item-type" as="xs:string">
    <xsl:param name="item" as="element()"/>
    <xsl:variable name="whole" as="element()?" select="$item/*:monogr[1]"/>
    <xsl:variable name="title" as="element()?" select="$whole/*:title[normalize-space()][1]"/>
    <xsl:variable name="is-printed" as="xs:boolean"
      select="exists($whole//(*:pubPlace | *:publisher | *:biblScope)[normalize-space()])"/>
    <xsl:choose>
      <xsl:when test="$title/@level = 'j'">journalArticle</xsl:when>
      <xsl:when test="$item/*:note[@type = 'genre'] or $title/@level = 'u'">thesis</xsl:when>
      <xsl:when test="$item/*:analytic and ($whole/*:meeting or crf:mentions-meeting(string($title)))">conferencePaper</xsl:when>
      <xsl:when test="not($is-printed or $whole/*:editor) and $item//*:idno/lower-case(@type) = ('url', 'uri')">webpage</xsl:when>
      <xsl:when test="$item/*:analytic and $title">bookSection</xsl:when>
      <xsl:when test="$title">book</xsl:when>
      <xsl:otherwise>document</xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
