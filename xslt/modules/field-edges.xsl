<?xml version="1.0" encoding="UTF-8"?>
<!-- Gives every corpus the same field edges. A field runs from its first word to its last, without
     markers. A list of names is one field, in which each marked person begins anew. Words that
     belong to no field are a note; separators and markers are nolabel. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="crf:revise" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:sequence select="$tokens ! private:describe(.) => private:bridge() => private:trim()
      => private:find-notes() => private:read-neighbours() => private:begin-persons()"/>
  </xsl:function>

  <xsl:function name="private:describe" as="map(*)">
    <xsl:param name="token" as="map(*)"/>
    <xsl:sequence select="$token ! map {
      'text': ?text, 'space': ?space, 'run': ?run,
      'word': lower-case(?text)[crf:has-word(.)],
      'label': if (contains(?text, '.') and crf:is-link(?text)) then 'identifier' else ?label,
      'part': if (?label = $crf:name-fields) then crf:name-part(?run?above) else ()}"/>
  </xsl:function>

  <xsl:function name="private:stretches" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:for-each-group select="$tokens" group-adjacent="?label">
      <xsl:sequence select="map {'label': current-grouping-key(), 'tokens': current-group(),
        'words': string-join(current-group() ! ?word, ' ')}"/>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:relabel" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="$tokens ! (if (?label eq $label) then . else map:put(., 'label', $label))"/>
  </xsl:function>

  <!-- Joins a title to its subtitle, a first page to a last, and one name to the next. -->
  <xsl:function name="private:bridge" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:variable name="stretches" as="map(*)*" select="private:stretches($tokens)"/>
    <xsl:for-each select="$stretches">
      <xsl:variable name="at" as="xs:integer" select="position()"/>
      <xsl:variable name="around" as="xs:string?"
        select="$stretches[$at - 1]?label[. eq $stretches[$at + 1]?label]"/>
      <xsl:sequence select="
        if (?label eq 'nolabel' and $around != 'identifier'
          and ?words = ('', $crf:conjunctions)
          and ($around = $crf:name-fields
            or not(matches(string-join(?tokens ! ?text), '[()\[\]«»“”„&quot;]'))))
        then private:relabel(?tokens, $around) else ?tokens"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:trim" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:for-each select="private:stretches($tokens)">
      <!-- A marked surname is never a marker. -->
      <xsl:variable name="words" as="xs:string"
        select="string-join(?tokens[?word] ! (if (?part) then '_' else ?word), ' ')"/>
      <xsl:sequence select="private:keep-core(?tokens, $words, ?label)"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:find-notes" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:for-each select="private:stretches(
      $tokens ! (if (?label eq 'note') then map:put(., 'label', 'nolabel') else .))">
      <xsl:sequence select="
        if (?label eq 'nolabel' and ?words)
        then private:keep-core(?tokens, ?words, 'note')
        else ?tokens"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:keep-core" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:variable name="positions" as="xs:integer*" select="index-of($tokens ! exists(?word), true())"/>
    <xsl:variable name="headless" as="xs:string" select="private:without-leading-markers($words || ' ', $label)"/>
    <xsl:variable name="core" as="xs:string" select="private:without-trailing-markers(' ' || normalize-space($headless), $label)"/>
    <xsl:variable name="kept" as="xs:integer*" select="subsequence($positions,
      count($positions) - count(tokenize($headless)) + 1, count(tokenize($core)))"/>
    <xsl:sequence select="
      if (empty($kept)) then private:relabel($tokens, 'nolabel')
      else (private:relabel(subsequence($tokens, 1, $kept[1] - 1), 'nolabel'),
        private:relabel(subsequence($tokens, $kept[1], $kept[last()] - $kept[1] + 1), $label),
        private:relabel(subsequence($tokens, $kept[last()] + 1), 'nolabel'))"/>
  </xsl:function>

  <!-- Where corpora are loose, the markers beside a field say which it is. -->
  <xsl:function name="private:read-neighbours" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:variable name="stretches" as="map(*)*" select="private:stretches($tokens)"/>
    <xsl:for-each select="$stretches">
      <xsl:variable name="at" as="xs:integer" select="position()"/>
      <xsl:variable name="before" as="xs:string"
        select="string($stretches[$at - 1][?label eq 'nolabel']?words)"/>
      <xsl:variable name="after" as="xs:string"
        select="string($stretches[$at + 1][?label eq 'nolabel']?words)"/>
      <xsl:sequence select="private:relabel(?tokens,
        if (?label eq 'author' and (crf:announces-editors($after) or crf:announces-editors($before)
          or ($stretches[position() lt $at]?label = 'article' and $stretches[$at + 2]?label = 'booktitle')))
        then 'editor'
        else if (?label eq 'volume' and $before and crf:ends-with-issue-marker($before)) then 'issue'
        else if (not(?label = ('page', 'extent'))) then ?label
        else if (crf:is-page-marker(tokenize($before)[last()])) then
          (if (?label eq 'extent' and ends-with($before, 'pp')) then 'extent' else 'page')
        else if (crf:is-page-marker($after) and not($stretches[$at + 2]?label = 'page')) then 'extent'
        else ?label)"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:begin-persons" as="map(*)*">
    <xsl:param name="tokens" as="map(*)*"/>
    <xsl:for-each-group select="$tokens" group-adjacent="
      if (?label = $crf:name-fields)
      then generate-id(?run?above[self::*:author or self::*:editor or self::*:seg or self::*:name
        or self::*:persName][1]) || ?label
      else ''">
      <xsl:variable name="first" as="xs:integer?"
        select="index-of(current-group() ! (?label = $crf:name-fields and ?part and ?word), true())[1]"/>
      <xsl:sequence select="current-group() ! (
        if (position() eq $first) then map:put(., 'begins', true())
        else if (?part and not(?label = $crf:name-fields)) then map:remove(., 'part')
        else .)"/>
    </xsl:for-each-group>
  </xsl:function>

</xsl:stylesheet>
