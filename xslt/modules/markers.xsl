<?xml version="1.0" encoding="UTF-8"?>
<!-- Words that announce a field without being part of it. Only those that data/languages/ marks
     with v3="yes" count here, so that a word added for linking does not change a corpus's labels. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="identifiers.xsl"/>
  <xsl:import href="languages.xsl"/>

  <xsl:function name="private:lists" as="element()*">
    <xsl:param name="kinds" as="xs:string"/>
    <xsl:sequence select="crf:word-lists(tokenize($kinds))[@v3 = 'yes']"/>
  </xsl:function>

  <xsl:function name="private:markers" as="xs:string">
    <xsl:param name="kinds" as="xs:string"/>
    <xsl:sequence select="crf:word-pattern(private:lists($kinds))"/>
  </xsl:function>

  <xsl:variable name="crf:conjunctions" as="xs:string+"
    select="crf:phrases(private:lists('conjunction')) ! translate(., '.', '')"/>

  <xsl:variable name="private:any-marker" as="xs:string" select="concat(private:markers(
    'in before-editor by editor translator same-author others page volume issue available conjunction following series'),
    '|[a-z]|[0-9]{1,3}')"/>

  <!-- What is trimmed from the start of each field, -->
  <xsl:variable name="private:leading" as="map(xs:string, xs:string)" select="
    let $names := private:markers('in before-editor by editor translator same-author'),
        $containers := private:markers('in'),
        $numbers := private:markers('volume issue') || '|v'
    return map {
      'author': private:markers('in by same-author'), 'editor': $names, 'translator': $names,
      'booktitle': $containers, 'journal': $containers, 'series': private:markers('series'),
      'volume': $numbers, 'issue': $numbers, 'page': private:markers('page'),
      'identifier': private:markers('available'), 'note': $private:any-marker}"/>

  <!-- and from its end. A last "u. a." or "e. a." may be a person's initials. -->
  <xsl:variable name="private:trailing" as="map(xs:string, xs:string)" select="
    let $names := crf:word-pattern((private:lists('editor after-translator'),
          private:lists('others')[matches(., '[^ .]{2}')])),
        $pages := private:markers('page following') || '|f'
    return map {
      'author': $names, 'editor': $names, 'translator': $names, 'volume': private:markers('volume'),
      'page': $pages, 'extent': $pages, 'place': private:markers('others'), 'date': '[a-h]',
      'note': $private:any-marker}"/>

  <xsl:function name="private:without-leading-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="($private:leading($label) ! replace($words, '^(?:(?:' || . || ') )+', ''), $words)[1]"/>
  </xsl:function>

  <xsl:function name="private:without-trailing-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="($private:trailing($label) ! replace($words, '(?: (?:' || . || '))+$', ''), $words)[1]"/>
  </xsl:function>

  <xsl:variable name="private:announcing-editors" as="xs:string"
    select="concat('^(?:', private:markers('others'), ' )?', private:markers('editor'), '$')"/>

  <xsl:function name="crf:announces-editors" as="xs:boolean">
    <xsl:param name="words" as="xs:string"/>
    <xsl:sequence select="$words and matches($words, $private:announcing-editors)"/>
  </xsl:function>

  <xsl:function name="crf:is-page-marker" as="xs:boolean">
    <xsl:param name="word" as="xs:string?"/>
    <xsl:sequence select="$word and matches($word, '^' || $private:leading?page || '$')"/>
  </xsl:function>

  <xsl:variable name="private:issue-at-end" as="xs:string"
    select="concat('(^|[^a-z])', private:markers('issue'), '[ .°:]*$|[#№] ?$')"/>

  <xsl:function name="crf:ends-with-issue-marker" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="matches(lower-case($text), $private:issue-at-end)"/>
  </xsl:function>

  <xsl:variable name="private:thesis" as="xs:string"
    select="crf:whole(crf:written-pattern(private:lists('genre:thesis')))"/>

  <xsl:function name="crf:mentions-thesis" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(normalize-space($text)), $private:thesis)"/>
  </xsl:function>

  <xsl:variable name="private:thesis-opening" as="xs:string"
    select="'^' || crf:written-pattern(private:lists('thesis-opening'))"/>

  <xsl:function name="crf:starts-as-genre" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="crf:mentions-thesis(substring(normalize-space($text), 1, 40))
      or matches(lower-case(normalize-space($text)), $private:thesis-opening)"/>
  </xsl:function>

  <xsl:variable name="private:edition" as="xs:string" select="concat(
    crf:whole(crf:written-pattern(private:lists('edition'))),
    '|^[^ ]*[0-9][^ 0-9]*$|^', private:markers('edition-alone'), '$')"/>

  <xsl:function name="crf:states-edition" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(normalize-space($text)), $private:edition)
      and not(matches($text, '^[^0-9]?[0-9]{4}[^0-9]?$'))"/>
  </xsl:function>

</xsl:stylesheet>
