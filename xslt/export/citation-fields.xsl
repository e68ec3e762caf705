<?xml version="1.0" encoding="UTF-8"?>
<!-- The JATS elements for the fields of a mixed-citation, apart from its names. A field with no
     template here stays plain text. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:jats-elements" as="map(xs:string, xs:string)" select="map {
    'place': 'publisher-loc', 'publisher': 'publisher-name', 'edition': 'edition', 'series': 'series',
    'repository': 'institution', 'version': 'version'}"/>

  <!-- Without its word, "Suppl 2" would be the second issue. -->
  <xsl:variable name="private:issue-word" as="xs:string" select="'^' || crf:pattern(('supplement', 'part'))"/>

  <xsl:template mode="crf:jats" match="crf:field">
    <xsl:variable name="label" as="xs:string" select="@label"/>
    <xsl:choose>
      <xsl:when test="not(@when or @from or crf:has-word(.))"><xsl:value-of select="."/></xsl:when>
      <xsl:when test="$label eq 'date'"><xsl:sequence select="private:jats-date(.)"/></xsl:when>
      <xsl:when test="$label = ('page', 'issue', 'cited', 'article-number') and private:is-article-number(.)">
        <elocation-id><xsl:value-of select="."/></elocation-id>
      </xsl:when>
      <xsl:when test="$label eq 'page'"><xsl:sequence select="private:jats-pages(.)"/></xsl:when>
      <xsl:when test="$label = ('volume', 'issue')">
        <xsl:choose>
          <xsl:when test="@from eq . or ($label eq 'issue' and matches(lower-case(.), $private:issue-word))">
            <xsl:element name="{$label}"><xsl:value-of select="."/></xsl:element>
          </xsl:when>
          <xsl:otherwise><xsl:sequence select="private:tagged(., '^\p{L}+[. °:]+', $label)"/></xsl:otherwise>
        </xsl:choose>
      </xsl:when>
      <xsl:when test="map:contains($private:jats-elements, $label)">
        <xsl:element name="{$private:jats-elements($label)}"><xsl:value-of select="."/></xsl:element>
      </xsl:when>
      <xsl:when test="$label = ('identifier', 'ref')"><xsl:sequence select="private:jats-identifier(.)"/></xsl:when>
      <xsl:when test="$label eq 'accessed'">
        <date-in-citation content-type="access-date">
          <xsl:sequence select="private:iso-date(.)"/>
          <xsl:value-of select="."/>
        </date-in-citation>
      </xsl:when>
      <xsl:when test="$label eq 'extent'"><size units="pages"><xsl:value-of select="."/></size></xsl:when>
      <xsl:when test="$label eq 'shelfmark'"><pub-id pub-id-type="archive"><xsl:value-of select="."/></pub-id></xsl:when>
      <xsl:when test="$label = ('cited', 'genre', 'collection', 'other-date', map:keys($crf:edition-types))">
        <comment content-type="{if ($label eq 'other-date') then 'original-edition' else $label}">
          <xsl:value-of select="."/>
        </comment>
      </xsl:when>
      <xsl:otherwise><xsl:apply-templates mode="#current"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- A title with its subtitles. Italics that cover a whole one are the publisher's to set. -->
  <xsl:function name="private:jats-title" as="element()">
    <xsl:param name="pieces" as="node()+"/>
    <xsl:element name="{private:title-element($pieces[1])}">
      <xsl:apply-templates mode="crf:jats"
        select="$pieces ! (if (node()[2]) then node() else descendant-or-self::text())"/>
    </xsl:element>
  </xsl:function>

  <xsl:function name="private:title-element" as="xs:string">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="$field ! (
      if (@label eq 'journal') then 'source'
      else if (private:is-translation(.)) then (if (../*/@label = 'article') then 'trans-title' else 'trans-source')
      else if (../@type eq 'dataset' and not(preceding-sibling::*/@label = 'article')) then 'data-title'
      else if (@label ne 'article') then 'source'
      else if ($private:jats-types(../@type) eq 'book') then 'chapter-title'
      else 'article-title')"/>
  </xsl:function>

  <xsl:function name="private:iso-date" as="attribute()?">
    <xsl:param name="field" as="element()"/>
    <xsl:for-each select="if ($field/@when[private:is-date(.)]) then $field/@when
      else private:date-values($field)[name() eq 'when']">
      <xsl:attribute name="iso-8601-date" select="."/>
    </xsl:for-each>
  </xsl:function>

  <!-- A citation has one year. The value of the date tells its day from its month. -->
  <xsl:function name="private:jats-date" as="node()*">
    <xsl:param name="field" as="element()"/>
    <xsl:variable name="is-first" as="xs:boolean"
      select="empty($field/preceding-sibling::*[@label eq 'date'][matches(., '[0-9]{4}')])"/>
    <xsl:choose>
      <!-- The month and day of a second date, such as "Epub 2001/09/07", are not the citation's. -->
      <xsl:when test="not($is-first) and matches($field, '[0-9]{4}')"><xsl:value-of select="$field"/></xsl:when>
      <xsl:when test="$is-first and string-length($field) eq 4 and $field eq $field/@when">
        <year iso-8601-date="{$field}"><xsl:value-of select="$field"/></year>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="pieces" as="element()*" select="analyze-string($field, '[0-9]+|\p{L}{3,}')/*"/>
        <xsl:variable name="when" as="attribute()?" select="private:iso-date($field)"/>
        <xsl:variable name="values" as="xs:double*"
          select="tokenize(replace(($when, $field/@when)[1], '^--', '0-'), '-') ! number()"/>
        <xsl:variable name="found" as="element()*" select="$pieces[self::*:match]"/>
        <xsl:variable name="words" as="element()*" select="$found[not(matches(., '[0-9]'))]"/>
        <xsl:variable name="day" as="element()?" select="$found[number() eq $values[3]][1]"/>
        <xsl:variable name="month" as="element()?" select="
          (($found except $day)[number() eq $values[2]], $words[last() eq 1][exists($values[2])])[1]"/>
        <xsl:variable name="year" as="element()?" select="$found[$is-first][matches(., '^' || $crf:year || '$')][1]"/>
        <xsl:for-each select="$pieces">
          <xsl:choose>
            <xsl:when test=". is $year"><year><xsl:sequence select="$when, text()"/></year></xsl:when>
            <xsl:when test=". is $month"><month><xsl:value-of select="."/></month></xsl:when>
            <xsl:when test=". is $day"><day><xsl:value-of select="."/></day></xsl:when>
            <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
          </xsl:choose>
        </xsl:for-each>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="private:jats-pages" as="node()*">
    <xsl:param name="field" as="element()"/>
    <xsl:variable name="dash" as="xs:string" select="translate($field, '0123456789', '')"/>
    <xsl:variable name="numbers" as="xs:double*" select="tokenize($field, '[^0-9]+')[.] ! number()"/>
    <xsl:choose>
      <!-- JATS4R takes an lpage below the fpage, as in "211-9", for an error. -->
      <xsl:when test="$numbers[2] lt $numbers[1]"><xsl:sequence select="private:tagged($field, '^\p{L}+[. ]+', 'page-range')"/></xsl:when>
      <xsl:when test="$dash = ('-', '–') and substring-before($field, $dash) and substring-after($field, $dash)">
        <fpage><xsl:value-of select="substring-before($field, $dash)"/></fpage>
        <xsl:value-of select="$dash"/>
        <lpage><xsl:value-of select="substring-after($field, $dash)"/></lpage>
      </xsl:when>
      <xsl:when test="not($dash) and string($field)"><fpage><xsl:value-of select="$field"/></fpage></xsl:when>
      <xsl:otherwise><xsl:sequence select="private:jats-worded-pages($field)"/></xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="private:jats-worded-pages" as="node()*">
    <xsl:param name="field" as="element()"/>
    <xsl:analyze-string select="$field" flags="x" regex="^(\p{{L}}+[.\s]+|\s*) ([A-Za-z]*[0-9]+[a-z]?|[ivxlcIVXLC]+)
      (?:(\s*[\-&#x2010;-&#x2015;&#x2212;]+\s*) ([A-Za-z]*[0-9]+[a-z]?|[ivxlcIVXLC]+))? ([^0-9]*)$">
      <xsl:matching-substring>
        <xsl:value-of select="regex-group(1)"/>
        <xsl:element name="{if (starts-with(regex-group(2), 'e') and not(regex-group(4))) then 'elocation-id' else 'fpage'}">
          <xsl:value-of select="regex-group(2)"/>
        </xsl:element>
        <xsl:value-of select="regex-group(3)"/>
        <xsl:if test="regex-group(4)"><lpage><xsl:value-of select="regex-group(4)"/></lpage></xsl:if>
        <xsl:value-of select="regex-group(5)"/>
      </xsl:matching-substring>
      <xsl:non-matching-substring><page-range><xsl:value-of select="."/></page-range></xsl:non-matching-substring>
    </xsl:analyze-string>
  </xsl:function>

  <xsl:function name="private:jats-identifier" as="node()*">
    <xsl:param name="field" as="element()"/>
    <xsl:variable name="value" as="element()" select="private:identifier-in($field)"/>
    <xsl:variable name="type" as="xs:string" select="lower-case($value/@type)"/>
    <xsl:variable name="seen" as="xs:string" select="translate($field, '&#x200B;&#x200C;&#x200D;&#x2060;&#xFEFF;', '')"/>
    <xsl:choose>
      <xsl:when test="$type eq 'doi' and contains($seen, $value)">
        <xsl:value-of select="substring-before($seen, $value)"/>
        <pub-id pub-id-type="doi"><xsl:value-of select="$value"/></pub-id>
        <xsl:value-of select="substring-after($seen, $value)"/>
      </xsl:when>
      <xsl:when test="$type = ('doi', 'url')"><xsl:sequence select="private:ext-link($value, $seen)"/></xsl:when>
      <xsl:when test="$type = ('isbn', 'issn')">
        <xsl:sequence select="private:tagged($field, '^[^0-9]+', $type)"/>
      </xsl:when>
      <xsl:otherwise>
        <pub-id pub-id-type="{($type[. = ('arxiv', 'pmid', 'pmcid', 'handle', 'ark')], 'other')[1]}">
          <xsl:value-of select="$field"/>
        </pub-id>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <!-- A pointer whose address is not in the text. -->
  <xsl:template mode="crf:jats" match="crf:link">
    <xsl:variable name="target" as="xs:string" select="@target"/>
    <xsl:variable name="value" as="element()" select="private:identifier($target, ())"/>
    <xsl:if test="private:is-address($target) and empty(../crf:field[@label = ('identifier', 'ref')]
      [tokenize(@target) = $target or contains(., $value)])">
      <xsl:sequence select="private:ext-link($value, '')"/>
    </xsl:if>
  </xsl:template>

  <xsl:function name="private:ext-link" as="element()">
    <xsl:param name="value" as="element()"/>
    <xsl:param name="text" as="xs:string"/>
    <ext-link ext-link-type="{if ($value/@type eq 'DOI') then 'doi' else 'uri'}">
      <xsl:attribute name="xlink:href" namespace="http://www.w3.org/1999/xlink" select="
        if ($value/@type eq 'DOI') then 'https://doi.org/' || replace(encode-for-uri($value), '%2F', '/')
        else replace($value, '^www\.', 'http://www.')"/>
      <xsl:value-of select="$text"/>
    </ext-link>
  </xsl:function>

</xsl:stylesheet>
