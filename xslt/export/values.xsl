<?xml version="1.0" encoding="UTF-8"?>
<!-- The values of the fields of labelled.xsl: dates, numbers and identifiers. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:dash" as="xs:string" select="'[\-_&#x2010;-&#x2015;&#x2212;&#x2500;&#x2E3A;&#x2E3B;]'"/>

  <!-- What editors leave inside a field, or what stands beside it. -->
  <xsl:variable name="private:before-name" as="xs:string"
    select="concat('^(?:', $private:dash, '|[ ,.&amp;]|', crf:pattern('conjunction'), '(?: |$))+')"/>
  <xsl:variable name="private:others" as="xs:string" select="crf:pattern('others')"/>
  <xsl:variable name="private:same-author" as="xs:string" select="crf:pattern('same-author')"/>
  <xsl:variable name="private:before-number" as="xs:string"
    select="concat('^(?:', crf:pattern(('page', 'volume', 'issue', 'at')), '|v)[. °:]+')"/>
  <xsl:variable name="private:following" as="xs:string"
    select="concat('^[ &#xA0;&#x202F;]?', crf:pattern('following'), '(?:[^a-z]|$)')"/>
  <xsl:variable name="private:accessed" as="xs:string" select="private:at-end('accessed')"/>
  <xsl:variable name="private:article-number" as="xs:string" select="private:at-end('article-number')"/>

  <xsl:function name="private:at-end" as="xs:string">
    <xsl:param name="kind" as="xs:string"/>
    <xsl:sequence select="concat('(?:^|[^', $crf:letters, '])', crf:pattern($kind), '[ .:#&#xA0;]*$')"/>
  </xsl:function>

  <xsl:function name="private:text-before" as="xs:string">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="string-join($field/preceding-sibling::node()[position() le 3]
      [not(self::crf:field)][following-sibling::crf:field[1] is $field])"/>
  </xsl:function>

  <xsl:function name="private:text-after" as="xs:string">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="string-join($field/following-sibling::node()[position() le 3]
      [not(self::crf:field)][preceding-sibling::crf:field[1] is $field])"/>
  </xsl:function>

  <xsl:function name="private:is-article-number" as="xs:boolean">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="$field/@label = 'article-number'
      or $field[@label = 'page'][../@type = 'journalArticle'][matches(., '^[0-9]{6,}$')]
      or $field[@label = ('page', 'issue', 'cited')]
      [string-length(preceding-sibling::node()[1]) gt 6][../@type = 'journalArticle'][matches(., '^[A-Za-z]*[0-9]+$')]
      [matches(lower-case(private:text-before(.)), $private:article-number)]"/>
  </xsl:function>

  <!-- Editors sometimes leave a separator inside a field. The ; of an undefined entity is none. -->
  <xsl:function name="private:trimmed" as="xs:string">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="replace(crf:tidy($text), '^[,;: ]+|(&amp;[A-Za-z0-9]+;)[,;: ]*$|[,;: ]+$', '$1')"/>
  </xsl:function>

  <!-- Its @when, or @from and @to. With none of its own, a date has what can be read in any language. -->
  <xsl:function name="private:date-values" as="attribute()*">
    <xsl:param name="field" as="element()"/>
    <xsl:variable name="text" as="xs:string" select="private:trimmed($field)"/>
    <xsl:variable name="values" as="attribute()*" select="$field/(@when, @from, @to)[private:is-date(substring(., 1, 10))]"/>
    <xsl:sequence select="
      if ($values) then $values[name() eq 'when' or not($values/name() = 'when')] ! private:attribute(name(), substring(., 1, 10))
      else private:attribute('when', ($text[private:is-date(.) and not(private:is-span-of-years(.))],
        tokenize($text, '[^0-9]+')[matches(., '^' || $crf:year || '$')])[1])"/>
  </xsl:function>

  <xsl:function name="private:is-date" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '^[0-9]{4}(-[0-9]{2}){0,2}$') and not(starts-with($text, '0000'))
      and substring(concat($text, '-01-01'), 1, 10) castable as xs:date"/>
  </xsl:function>

  <!-- 1910-12 and 2001-02 are likelier years than months. -->
  <xsl:function name="private:is-span-of-years" as="xs:boolean">
    <xsl:param name="date" as="xs:string"/>
    <xsl:variable name="step" as="xs:double" select="number(substring($date, 6)) - number(substring($date, 3, 2))"/>
    <xsl:sequence select="$step eq 1 or ($step gt 1 and $date lt '2000')"/>
  </xsl:function>

  <!-- Without the "pp." that editors leave in it, and with its "ff." -->
  <xsl:function name="private:scope" as="element()?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="field" as="element()?"/>
    <xsl:for-each select="$field">
      <xsl:variable name="ends" as="attribute()*" select="(@from, @to)[matches(., '^[0-9A-Za-z]+$')]"/>
      <xsl:variable name="whole" as="xs:string" select="replace(private:trimmed(.), '([0-9])\.$', '$1')"/>
      <xsl:variable name="text" as="xs:string" select="
        if (matches($whole, '^[0-9]')) then $whole else (replace($whole, $private:before-number, '', 'i')[.], $whole)[1]"/>
      <xsl:variable name="is-open" as="xs:boolean" select="@label = ('page', 'cited') and matches($text, '^[0-9]+$')
        and exists(private:text-after(.)[crf:has-word(.)][matches(., $private:following)
          or (string-join($ends ! name()) eq 'from' and crf:has-word(substring(., 1, 2)))])"/>
      <xsl:element name="{$name}" namespace="urn:refcrf:rules">
        <xsl:attribute name="unit" select="
          if (@label eq 'series-number') then 'volume' else if (@label ne 'cited') then @label
          else (@unit[matches(., '^[A-Za-z]+$')], 'page')[1]"/>
        <xsl:sequence select="if ($is-open) then private:attribute('from', $text) else $ends"/>
        <xsl:value-of select="$text, 'ff.'[$is-open]"/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

  <!-- A link may have a title for its text, or no text at all. -->
  <xsl:function name="private:identifiers" as="element()*">
    <xsl:param name="content" as="node()*"/>
    <xsl:for-each-group group-by="string()" select="
      $content[self::crf:field][@label eq 'identifier'][crf:has-word(.)] ! private:identifier-in(.),
      $content[self::crf:link]/@target[private:is-address(.)] ! private:identifier(., ())">
      <xsl:sequence select="."/>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:identifier-in" as="element()">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="
      private:identifier(string((tokenize($field/@target)[private:is-address(.)], $field)[1]), $field/@type)"/>
  </xsl:function>

  <xsl:variable name="private:url" static="yes" as="xs:string" select="'^(?:' || $crf:url-start || ')'"/>
  <xsl:variable name="private:doi" static="yes" as="xs:string"
    select="'^(?:[Dd][Oo][Ii]:?|(?:[Hh]ttps?://)?(?:dx\.|www\.)?doi\.org/)*('
      || replace($crf:doi-start, '/', '(?:/|%2[Ff])') || '.+)$'"/>

  <xsl:function name="private:is-address" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence _select="matches($text, '{$private:url}|{$private:doi}')"/>
  </xsl:function>

  <xsl:function name="private:identifier" as="element()" xmlns="urn:refcrf:rules">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="type" as="xs:string?"/>
    <xsl:variable name="unbroken" as="xs:string"
      select="translate(private:trimmed($text), ' &#xAD;&#x200B;&#x200C;&#x200D;&#x2060;&#xFEFF;', '')"/>
    <xsl:choose>
      <xsl:when _test="matches($unbroken, '{$private:doi}')">
        <identifier type="DOI">
          <xsl:analyze-string _select="replace($unbroken, '{$private:doi}', '$1')" regex="%([2-7])([0-9A-Fa-f])">
            <xsl:matching-substring>
              <xsl:value-of select="codepoints-to-string(16 * xs:integer(regex-group(1))
                + string-length(substring-before('0123456789abcdef', lower-case(regex-group(2)))))"/>
            </xsl:matching-substring>
            <xsl:non-matching-substring><xsl:value-of select="."/></xsl:non-matching-substring>
          </xsl:analyze-string>
        </identifier>
      </xsl:when>
      <xsl:when _test="matches($unbroken, '{$private:url}')">
        <identifier type="URL"><xsl:value-of select="$unbroken"/></identifier>
      </xsl:when>
      <xsl:otherwise>
        <identifier>
          <xsl:sequence select="private:attribute('type', $type[matches(., '^[0-9A-Za-z]+$')])"/>
          <xsl:value-of select="private:trimmed($text)"/>
        </identifier>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
