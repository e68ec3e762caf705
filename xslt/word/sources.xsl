<?xml version="1.0" encoding="UTF-8"?>
<!-- Word's own sources (References > Insert Citation), as the CSL-JSON that Zotero writes. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xpath-default-namespace="http://schemas.openxmlformats.org/officeDocument/2006/bibliography"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- A placeholder has a tag and no title. -->
  <xsl:variable name="private:sources" as="map(xs:string, element())"
    select="map:merge(/*/*/Sources/Source[Title] ! map {lower-case(Tag[1]): .})"/>

  <xsl:variable name="private:types" as="map(xs:string, xs:string)" select="map {
    'ArticleInAPeriodical': 'article-magazine', 'Book': 'book', 'BookSection': 'chapter', 'Case': 'legal_case',
    'ConferenceProceedings': 'paper-conference', 'DocumentFromInternetSite': 'webpage', 'Film': 'motion_picture',
    'InternetSite': 'webpage', 'Interview': 'interview', 'JournalArticle': 'article-journal',
    'Patent': 'patent', 'Report': 'report'}"/>

  <!-- The code is CITATION TAG, with \m TAG for each further source, among other switches. -->
  <xsl:function name="word:cited-sources" as="xs:string">
    <xsl:param name="code" as="xs:string"/>
    <xsl:variable name="tags" as="xs:string*"
      select="tokenize(substring-after($code, 'CITATION'), '\\m\s') ! lower-case(tokenize(.)[1])"/>
    <xsl:sequence select="serialize(map {'citationItems': array {$tags ! $private:sources(.)
      ! map {'uris': ['word:' || Tag[1]], 'itemData': private:item(.)}}}, map {'method': 'json'})"/>
  </xsl:function>

  <xsl:function name="private:item" as="map(*)">
    <xsl:param name="source" as="element()"/>
    <xsl:variable name="texts" as="map(xs:string, element()*)" select="$source ! map {
      'title': Title, 'volume': Volume, 'issue': Issue, 'page': Pages, 'edition': Edition, 'genre': ThesisType,
      'container-title': (JournalName, BookTitle, PeriodicalTitle, ConferenceName, InternetSiteTitle),
      'publisher': (Publisher, Institution), 'publisher-place': City, 'DOI': DOI, 'URL': URL}"/>
    <xsl:variable name="names" as="map(xs:string, element()*)" select="$source ! map {
      'author': Author/Author, 'editor': Author/Editor, 'translator': Author/Translator,
      'container-author': Author/BookAuthor}"/>
    <xsl:sequence select="map:merge((
      map {'type': ($private:types(string($source/SourceType[1])), 'document')[1]},
      $source/Year ! map {'issued': map {'raw': string()}},
      for $key in map:keys($texts) return $texts($key)[normalize-space()] ! map {$key: normalize-space()},
      for $key in map:keys($names) return $names($key) ! map {$key: array {
        Corporate ! map {'literal': string()},
        NameList/Person ! map {'family': string(Last[1]), 'given': string-join((First, Middle), ' ')}}}))"/>
  </xsl:function>

</xsl:stylesheet>
