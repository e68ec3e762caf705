<?xml version="1.0" encoding="UTF-8"?>
<!-- Words that announce a field without being part of it. Only those that data/languages/ marks
     with v3="yes" count here, so that a word added for linking does not change a corpus's labels. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="languages.xsl"/>

  <xsl:function name="own:lists" as="element()*">
    <xsl:param name="kinds" as="xs:string"/>
    <xsl:sequence select="crf:word-lists(tokenize($kinds))[@v3 = 'yes']"/>
  </xsl:function>

  <xsl:function name="own:markers" as="xs:string">
    <xsl:param name="kinds" as="xs:string"/>
    <xsl:sequence select="crf:word-pattern(own:lists($kinds))"/>
  </xsl:function>

  <xsl:variable name="crf:conjunctions" as="xs:string+"
    select="crf:phrases(own:lists('conjunction')) ! translate(., '.', '')"/>

  <xsl:variable name="own:any-marker" as="xs:string" select="concat(own:markers(
    'in before-editor by editor translator same-author others page volume issue available conjunction following series'),
    '|[a-z]|[0-9]{1,3}')"/>

  <!-- What is trimmed from the start of each field, -->
  <xsl:variable name="own:leading" as="map(xs:string, xs:string)" select="
    let $names := own:markers('in before-editor by editor translator same-author'),
        $containers := own:markers('in'),
        $numbers := own:markers('volume issue') || '|v'
    return map {
      'author': own:markers('in by same-author'), 'editor': $names, 'translator': $names,
      'booktitle': $containers, 'journal': $containers, 'series': own:markers('series'),
      'volume': $numbers, 'issue': $numbers, 'page': own:markers('page'),
      'identifier': own:markers('available'), 'note': $own:any-marker}"/>

  <!-- and from its end. A last "u. a." or "e. a." may be a person's initials. -->
  <xsl:variable name="own:trailing" as="map(xs:string, xs:string)" select="
    let $names := crf:word-pattern((own:lists('editor after-translator'),
          own:lists('others')[matches(., '[^ .]{2}')])),
        $pages := own:markers('page following') || '|f'
    return map {
      'author': $names, 'editor': $names, 'translator': $names, 'volume': own:markers('volume'),
      'page': $pages, 'extent': $pages, 'place': own:markers('others'), 'date': '[a-h]',
      'note': $own:any-marker}"/>

  <xsl:function name="own:without-leading-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="($own:leading($label) ! replace($words, '^(?:(?:' || . || ') )+', ''), $words)[1]"/>
  </xsl:function>

  <xsl:function name="own:without-trailing-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="($own:trailing($label) ! replace($words, '(?: (?:' || . || '))+$', ''), $words)[1]"/>
  </xsl:function>

  <xsl:variable name="own:announcing-editors" as="xs:string"
    select="concat('^(?:', own:markers('others'), ' )?', own:markers('editor'), '$')"/>

  <xsl:function name="crf:announces-editors" as="xs:boolean">
    <xsl:param name="words" as="xs:string"/>
    <xsl:sequence select="$words and matches($words, $own:announcing-editors)"/>
  </xsl:function>

  <xsl:function name="crf:is-page-marker" as="xs:boolean">
    <xsl:param name="word" as="xs:string?"/>
    <xsl:sequence select="$word and matches($word, '^' || $own:leading?page || '$')"/>
  </xsl:function>

  <xsl:variable name="own:issue-at-end" as="xs:string"
    select="concat('(^|[^a-z])', own:markers('issue'), '[ .°:]*$|[#№] ?$')"/>

  <xsl:function name="crf:ends-with-issue-marker" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="matches(lower-case($text), $own:issue-at-end)"/>
  </xsl:function>

  <xsl:variable name="own:thesis" as="xs:string"
    select="crf:whole(crf:written-pattern(own:lists('genre:thesis')))"/>

  <xsl:function name="crf:mentions-thesis" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(normalize-space($text)), $own:thesis)"/>
  </xsl:function>

  <xsl:variable name="own:thesis-opening" as="xs:string"
    select="'^' || crf:written-pattern(own:lists('thesis-opening'))"/>

  <xsl:function name="crf:starts-as-genre" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="crf:mentions-thesis(substring(normalize-space($text), 1, 40))
      or matches(lower-case(normalize-space($text)), $own:thesis-opening)"/>
  </xsl:function>

  <xsl:variable name="own:edition" as="xs:string" select="concat(
    crf:whole(crf:written-pattern(own:lists('edition'))),
    '|^[^ ]*[0-9][^ 0-9]*$|^', own:markers('edition-alone'), '$')"/>

  <xsl:function name="crf:states-edition" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(normalize-space($text)), $own:edition)
      and not(matches($text, '^[^0-9]?[0-9]{4}[^0-9]?$'))"/>
  </xsl:function>

  <xsl:function name="crf:is-link" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '[Hh]ttps? ?:|ftp:|www\.|10\.[0-9]{4,9}/')"/>
  </xsl:function>

</xsl:stylesheet>
