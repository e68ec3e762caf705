<?xml version="1.0" encoding="UTF-8"?>
<!-- The type of a record: the one that the reference states, or else the first that fits. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="own:type" as="xs:string">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="labels" as="xs:string*" select="$record?fields ! ?label"/>
    <xsl:variable name="kinds" as="xs:string*" select="$record?identifiers ! upper-case(@type)"/>
    <xsl:variable name="title" as="xs:string" select="lower-case($record?title)"/>
    <xsl:variable name="in-journal" as="xs:boolean" select="$record?host-level = 'journal'"/>
    <xsl:variable name="by-nobody" as="xs:boolean"
      select="empty($record?people?name[. instance of xs:string or self::*:forename])"/>
    <xsl:variable name="stated" as="xs:string?" select="(crf:stated-type($record?source),
      $crf:types[@genre][$record?genre][not($in-journal and $labels = 'volume')]
        [matches(lower-case($record?genre), @genre)]/@name)[1]"/>
    <xsl:choose>
      <xsl:when test="$stated"><xsl:sequence select="$stated"/></xsl:when>
      <xsl:when test="$labels = ('repository', 'collection', 'shelfmark') and not($in-journal or $labels = 'publisher')"
        >manuscript</xsl:when>
      <xsl:when test="own:is(lower-case($record?text), 'court')
        or (empty($record?people) and not($labels = 'publisher') and own:is($title, 'parties')
          and not(own:is(lower-case($record?text), 'no-parties')))">case</xsl:when>
      <xsl:when test="$by-nobody and own:is($title, 'statute')
        and (matches($title, '[0-9]') or not($labels = 'publisher'))">statute</xsl:when>
      <xsl:when test="$in-journal and not($labels = 'volume' or $kinds = 'DOI')
        and $record?date[string-length(@when) eq 10 or own:is(., 'day')]">newspaperArticle</xsl:when>
      <xsl:when test="$in-journal">journalArticle</xsl:when>
      <xsl:when test="$record?level = 'unpublished'">thesis</xsl:when>
      <xsl:when test="own:is(lower-case($record?host), 'meeting')">conferencePaper</xsl:when>
      <xsl:when test="$kinds = ('URL', 'URI') and not($labels = ('place', 'publisher', 'volume', 'issue', 'page', 'editor'))"
        >webpage</xsl:when>
      <xsl:when test="$record?host">bookSection</xsl:when>
      <xsl:when test="$record?level = 'book'">book</xsl:when>
      <xsl:otherwise>document</xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
