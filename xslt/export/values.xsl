<?xml version="1.0" encoding="UTF-8"?>
<!-- The dates, numbers and identifiers of a record, as TEI elements. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- A date may come in two pieces: "(2020) ... 17. Oktober". -->
  <xsl:function name="own:date-of" as="element()?" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="fields" as="map(*)*"/>
    <xsl:variable name="dates" as="element()*" select="$fields ! own:date(.)"/>
    <xsl:variable name="main" as="element()?" select="($dates[@*], $dates)[1]"/>
    <xsl:variable name="year" as="xs:string?" select="$main/@when[string-length() eq 4]"/>
    <xsl:variable name="fuller" as="element()?" select="$dates[$year][starts-with(@when, $year || '-')][1]"/>
    <xsl:variable name="at" as="xs:integer?" select="index-of($dates ! empty(@*), true())[$year][1]"/>
    <xsl:choose>
      <xsl:when test="$fuller or not($at)"><xsl:sequence select="($fuller, $main)[1]"/></xsl:when>
      <xsl:otherwise>
        <xsl:variable name="when" as="xs:string" select="$year || substring($fields[$at]?elements[1]/@when, 2)"/>
        <date when="{($when[own:is-date(.)], $year)[1]}"><xsl:value-of select="$dates[$at], $main"/></date>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <!-- Without values of its own, a date gets what can be read in any language. -->
  <xsl:function name="own:date" as="element()" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="field" as="map(*)"/>
    <xsl:variable name="text" as="xs:string" select="own:trimmed($field?text)"/>
    <xsl:variable name="values" as="attribute()*"
      select="$field?elements[1]/(@when, @from, @to)[own:is-date(substring(., 1, 10))]"/>
    <date>
      <xsl:for-each select="if ($values[name() eq 'when']) then $values[name() eq 'when'] else $values">
        <xsl:attribute name="{name()}" select="substring(., 1, 10)"/>
      </xsl:for-each>
      <xsl:for-each select="($text[own:is-date(.) and not(own:is-span-of-years(.))], own:found($text, 'year'))
        [1][empty($values)]">
        <xsl:attribute name="when" select="."/>
      </xsl:for-each>
      <xsl:value-of select="$text"/>
    </date>
  </xsl:function>

  <xsl:function name="own:is-date" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '^[0-9]{4}(-[0-9]{2}){0,2}$') and not(starts-with($text, '0000'))
      and substring(concat($text, '-01-01'), 1, 10) castable as xs:date"/>
  </xsl:function>

  <!-- 1910-12 and 2001-02 are likelier years than months. -->
  <xsl:function name="own:is-span-of-years" as="xs:boolean">
    <xsl:param name="date" as="xs:string"/>
    <xsl:variable name="step" as="xs:double" select="number(substring($date, 6)) - number(substring($date, 3, 2))"/>
    <xsl:sequence select="$step eq 1 or ($step gt 1 and $date lt '2000')"/>
  </xsl:function>

  <!-- A biblScope or a citedRange, without the "pp." that editors leave in it, and with its "ff." -->
  <xsl:function name="own:scope" as="element()?" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="field" as="map(*)?"/>
    <xsl:for-each select="$field">
      <xsl:variable name="ends" as="attribute()*" select="?elements[1]/(@from, @to)[matches(., '^[0-9A-Za-z]+$')]"/>
      <xsl:variable name="whole" as="xs:string" select="replace(own:trimmed(?text), '([0-9])\.$', '$1')"/>
      <xsl:variable name="text" as="xs:string" select="(replace($whole, $crf:patterns?before-number, '', 'i')[.], $whole)[1]"/>
      <xsl:variable name="is-open" as="xs:boolean" select="?label = ('page', 'cited') and matches($text, '^[0-9]+$')
        and (own:is(?after, 'following')
          or (string-join($ends ! name()) eq 'from' and crf:has-word(substring(?after, 1, 2))))"/>
      <xsl:element name="{$name}">
        <xsl:attribute name="unit" select="
          if (?label = ('volume', 'issue', 'page')) then ?label
          else (?elements[1]/@unit[matches(., '^[A-Za-z]+$')], 'page')[1]"/>
        <xsl:sequence select="$ends[not($is-open)]"/>
        <xsl:if test="$is-open"><xsl:attribute name="from" select="$text"/></xsl:if>
        <xsl:value-of select="$text, 'ff.'[$is-open]"/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

  <!-- A link may have a title for its text, or no text at all, so links are sought as elements too. -->
  <xsl:function name="own:identifiers" as="element()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="fields" as="map(*)*"/>
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="all" as="element()*" select="
      $fields ! own:identifier(string((tokenize(crf:tidy(?elements[1]/@target))[own:is-address(.)], ?text)[1]), ?elements[1]/@type),
      crf:links($reference) ! tokenize(crf:tidy(.))[own:is-address(.)] ! own:identifier(., ())"/>
    <xsl:for-each-group select="$all" group-by="string()">
      <xsl:sequence select="."/>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="own:is-address" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="own:is($text, 'link') or own:is($text, 'doi')"/>
  </xsl:function>

  <xsl:function name="own:identifier" as="element()" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="type" as="xs:string?"/>
    <xsl:variable name="unbroken" as="xs:string" select="replace(own:trimmed($text), $crf:patterns?unseen, '')"/>
    <xsl:variable name="doi" as="xs:string?" select="own:found($unbroken, 'doi')"/>
    <xsl:choose>
      <xsl:when test="$doi">
        <idno type="DOI">
          <xsl:analyze-string select="$doi" regex="%([2-7])([0-9A-Fa-f])">
            <xsl:matching-substring>
              <xsl:value-of select="codepoints-to-string(16 * xs:integer(regex-group(1))
                + string-length(substring-before('0123456789abcdef', lower-case(regex-group(2)))))"/>
            </xsl:matching-substring>
            <xsl:non-matching-substring><xsl:value-of select="."/></xsl:non-matching-substring>
          </xsl:analyze-string>
        </idno>
      </xsl:when>
      <xsl:when test="own:is($unbroken, 'link')">
        <idno type="URL"><xsl:value-of select="$unbroken"/></idno>
      </xsl:when>
      <xsl:otherwise>
        <idno>
          <xsl:if test="matches($type, '^[0-9A-Za-z]+$')"><xsl:attribute name="type" select="$type"/></xsl:if>
          <xsl:value-of select="own:trimmed($text)"/>
        </idno>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
