<?xml version="1.0" encoding="UTF-8"?>
<!-- Words that announce a field without being part of it. Only those that data/languages/ marks
     with v3="yes" count here, so that a word added for linking does not change a corpus's labels. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" exclude-result-prefixes="#all">

  <xsl:import href="identifiers.xsl"/>
  <xsl:import href="languages.xsl"/>

  <xsl:function name="private:lists" as="element()*">
    <xsl:param name="kinds" as="xs:string"/>
    <xsl:sequence select="crf:word-lists(tokenize($kinds))[@v3 = 'yes']"/>
  </xsl:function>

  <xsl:variable name="crf:conjunctions" as="xs:string+"
    select="crf:phrases(private:lists('conjunction')) ! translate(., '.', '')"/>

  <!-- Phrases are looked up, since a pattern that is no literal is compiled at each use. -->
  <xsl:function name="private:set" as="map(*)">
    <xsl:param name="lists" as="element()*"/>
    <xsl:param name="further" as="xs:string*"/>
    <xsl:sequence select="map:merge((crf:bare-phrases($lists), $further) ! map {.: true()})"/>
  </xsl:function>

  <xsl:variable name="private:letters" as="xs:string+" select="(97 to 122) ! codepoints-to-string(.)"/>
  <xsl:variable name="private:any-marker" as="map(*)" select="private:set(private:lists(
    'in before-editor by editor translator same-author others page volume issue available conjunction following series'),
    $private:letters)"/>

  <!-- What is trimmed from the start of each field, -->
  <xsl:variable name="private:leading" as="map(*)" select="
    let $names := private:set(private:lists('in before-editor by editor translator same-author'), ()),
        $containers := private:set(private:lists('in'), ()),
        $numbers := private:set(private:lists('volume issue'), 'v')
    return map {
      'author': private:set(private:lists('in by same-author'), ()), 'editor': $names, 'translator': $names,
      'booktitle': $containers, 'journal': $containers, 'series': private:set(private:lists('series'), ()),
      'volume': $numbers, 'issue': $numbers, 'page': private:set(private:lists('page'), ()),
      'identifier': private:set(private:lists('available'), ()), 'note': $private:any-marker}"/>

  <!-- and from its end. A last "u. a." or "e. a." may be a person's initials. -->
  <xsl:variable name="private:trailing" as="map(*)" select="
    let $names := private:set((private:lists('editor after-translator'),
          private:lists('others')[matches(., '[^ .]{2}')]), ()),
        $pages := private:set(private:lists('page following'), 'f')
    return map {
      'author': $names, 'editor': $names, 'translator': $names,
      'volume': private:set(private:lists('volume'), ()), 'page': $pages, 'extent': $pages,
      'place': private:set(private:lists('others'), ()),
      'date': private:set((), subsequence($private:letters, 1, 8)), 'note': $private:any-marker}"/>

  <xsl:function name="private:without-leading-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="if (not(map:contains($private:leading, $label))) then $words
      else string-join(private:trimmed(tokenize($words), $label, false()), ' ')"/>
  </xsl:function>

  <xsl:function name="private:without-trailing-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="if (not(map:contains($private:trailing, $label))) then $words
      else string-join(private:trimmed(tokenize($words), $label, true()), ' ')"/>
  </xsl:function>

  <xsl:function name="private:trimmed" as="xs:string*">
    <xsl:param name="words" as="xs:string*"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:param name="at-end" as="xs:boolean"/>
    <xsl:variable name="markers" as="map(*)"
      select="(if ($at-end) then $private:trailing else $private:leading)($label)"/>
    <xsl:variable name="count" as="xs:integer" select="count($words)"/>
    <xsl:variable name="length" as="xs:integer?" select="(5, 4, 3, 2, 1)[. le $count][
      string-join(subsequence($words, if ($at-end) then $count - . + 1 else 1, .), ' ')
      ! (map:contains($markers, .) or $label eq 'note' and matches(., '^[0-9]{1,3}$'))][1]"/>
    <xsl:sequence select="if (empty($length)) then $words else private:trimmed(
      subsequence($words, if ($at-end) then 1 else $length + 1, $count - $length), $label, $at-end)"/>
  </xsl:function>

  <xsl:variable name="private:announcing-editors" as="map(*)" select="private:set((),
    for $others in ('', crf:bare-phrases(private:lists('others')))
    return crf:bare-phrases(private:lists('editor')) ! normalize-space($others || ' ' || .))"/>

  <xsl:function name="crf:announces-editors" as="xs:boolean">
    <xsl:param name="words" as="xs:string"/>
    <xsl:sequence select="map:contains($private:announcing-editors, $words)"/>
  </xsl:function>

  <xsl:function name="crf:is-page-marker" as="xs:boolean">
    <xsl:param name="word" as="xs:string?"/>
    <xsl:sequence select="map:contains($private:leading?page, string($word))"/>
  </xsl:function>

  <xsl:variable name="private:issue-markers" as="map(*)" select="private:set(private:lists('issue'), ())"/>

  <xsl:function name="crf:ends-with-issue-marker" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="matches($text, '[#№] ?$') or map:contains($private:issue-markers,
      string(tokenize(replace(lower-case($text), '[ .°:]+$', ''), '[^a-zºà-ÿ]')[last()]))"/>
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
    '|^[^ ]*[0-9][^ 0-9]*$|^', crf:written-pattern(private:lists('edition-alone')), '$')"/>

  <xsl:function name="crf:states-edition" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(normalize-space($text)), $private:edition)
      and not(matches($text, '^[^0-9]?[0-9]{4}[^0-9]?$'))"/>
  </xsl:function>

</xsl:stylesheet>
