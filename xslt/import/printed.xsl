<?xml version="1.0" encoding="UTF-8"?>
<!-- For JATS as jats/as-tei.xsl gives it. Where a printed reference has its fields in another beside
     it, as SciELO's have, each value is found again in the text, which is what a model must learn. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:mode name="private:printed" on-no-match="shallow-copy"/>

  <xsl:template mode="private:printed" match="*:bibl[@src:event = ../*:bibl/@src:printed]"/>

  <xsl:template mode="private:printed" priority="1" match="*:bibl[@src:printed]">
    <xsl:variable name="fields" as="element()*">
      <!-- The longest first, so that a place or a number is not looked for inside a title. -->
      <xsl:perform-sort select="../*:bibl[@src:event = current()/@src:printed]/*[crf:is-field(.)][crf:has-word(.)]">
        <xsl:sort select="not(self::*:author and not(preceding-sibling::*:title))"/>
        <xsl:sort select="if (self::*:author or self::*:editor) then 0 else -string-length()"/>
      </xsl:perform-sort>
    </xsl:variable>
    <xsl:copy>
      <xsl:sequence select="@*"/>
      <xsl:apply-templates mode="#current">
        <xsl:with-param name="places" select="private:places($fields, string())" tunnel="yes"/>
        <xsl:with-param name="reference" select="." tunnel="yes"/>
      </xsl:apply-templates>
    </xsl:copy>
  </xsl:template>

  <!-- Each is a map of an element, the number of characters before it, its length, and its parts. -->
  <xsl:function name="private:places" as="map(*)*">
    <xsl:param name="fields" as="element()*"/>
    <xsl:param name="text" as="xs:string"/>
    <xsl:iterate select="$fields">
      <xsl:param name="free" as="xs:string" select="$text"/>
      <xsl:variable name="parts" as="element()*" select="*[self::*:surname or self::*:forename or self::*:orgName]"/>
      <xsl:variable name="spellings" as="xs:string*" select="
        if ($parts[2]) then (string-join($parts, ' '), string-join(reverse($parts), ' '), string($parts[1]))
        else string-join(crf:runs(.) ! ?text)"/>
      <xsl:variable name="match" as="element()?" select="($spellings ! private:first-match($free, .))[1]"/>
      <xsl:variable name="start" as="xs:integer"
        select="string-length(string-join(($match/../preceding-sibling::*, $match/preceding-sibling::node())))"/>
      <xsl:sequence select="map {'element': ., 'start': $start, 'end': $start + string-length($match),
        'parts': private:places($parts, string($match))}[$match]"/>
      <xsl:next-iteration>
        <xsl:with-param name="free" select="concat(substring($free, 1, $start),
          string-join((1 to string-length($match)) ! 'ǂ'), substring($free, $start + string-length($match) + 1))"/>
      </xsl:next-iteration>
    </xsl:iterate>
  </xsl:function>

  <!-- The same words, in any case and with any punctuation. -->
  <xsl:function name="private:first-match" as="element()?">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="value" as="xs:string"/>
    <xsl:variable name="words" as="xs:string*" select="tokenize($value, '[^\p{L}\p{N}]+')[.]"/>
    <xsl:sequence select="$text[exists($words)] ! analyze-string(.,
      '(?:^|[^\p{L}\p{N}])(' || string-join($words, '[^\p{L}\p{N}]*') || ')(?:[^\p{L}\p{N}]|$)', 'i')/*:match[1]/*"/>
  </xsl:function>

  <xsl:template mode="private:printed" match="*:bibl[@src:printed]//text()">
    <xsl:param name="places" as="map(*)*" tunnel="yes"/>
    <xsl:param name="reference" as="element()" tunnel="yes"/>
    <xsl:sequence select="private:marked-up(., $places,
      string-length(string-join($reference//text()[. &lt;&lt; current()])))"/>
  </xsl:template>

  <xsl:function name="private:marked-up" as="node()*">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="places" as="map(*)*"/>
    <xsl:param name="offset" as="xs:integer"/>
    <xsl:for-each-group select="0 to string-length($text) - 1" group-adjacent="
      let $at := $offset + . return generate-id($places[?start le $at and $at lt ?end]?element)">
      <xsl:variable name="piece" as="xs:string" select="substring($text, . + 1, count(current-group()))"/>
      <xsl:variable name="from" as="xs:integer" select="$offset + ."/>
      <xsl:variable name="place" as="map(*)?" select="$places[generate-id(?element) eq current-grouping-key()]"/>
      <xsl:value-of select="$piece[empty($place)]"/>
      <xsl:copy select="$place?element">
        <xsl:sequence select="@*, private:marked-up($piece, $place?parts, $from - $place?start)"/>
      </xsl:copy>
    </xsl:for-each-group>
  </xsl:function>

</xsl:stylesheet>
