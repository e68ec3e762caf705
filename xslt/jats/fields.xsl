<?xml version="1.0" encoding="UTF-8"?>
<!-- Part of as-tei.xsl: the field that each element of a citation stands for. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:crf="urn:refcrf:rules" xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source"
  xmlns="http://www.tei-c.org/ns/1.0" exclude-result-prefixes="xs map crf private">

  <xsl:mode name="private:field"/>

  <!-- Where the DTD does not allow a field's element, as in italics, a named-content stands for it. -->
  <xsl:function name="private:name" as="xs:string">
    <xsl:param name="node" as="node()?"/>
    <xsl:sequence select="string(($node/(self::*:named-content, self::*:comment)/@content-type,
      $node/self::*/local-name())[1])"/>
  </xsl:function>

  <!-- Some houses put all that stands between two fields in an x. -->
  <xsl:function name="private:is-text" as="xs:boolean">
    <xsl:param name="node" as="node()"/>
    <xsl:sequence select="$node/self::text() or $node/self::*:x"/>
  </xsl:function>

  <xsl:variable name="private:roles" as="xs:string+" select="'author', 'editor', 'translator'"/>
  <xsl:variable name="private:persons" as="xs:string+" select="'name', 'string-name', 'collab',
    'name-alternatives', 'collab-alternatives', $private:roles"/>
  <xsl:variable name="private:date-parts" as="xs:string+" select="'year', 'month', 'day', 'season'"/>
  <xsl:variable name="private:part-titles" as="xs:string+"
    select="'article-title', 'chapter-title', 'part-title', 'data-title'"/>

  <!-- The content of an element of a citation. The parts of a date, or of a range of pages, are one
       field. Where nothing is printed between two fields, a separator is read. -->
  <xsl:template name="private:fields">
    <xsl:choose>
      <!-- Most are names, whose parts have a space between them. Grouping would double the time. -->
      <xsl:when test="not(*[not(self::*:surname or self::*:given-names or self::*:string-name)
        or preceding-sibling::node()[1]/self::*]) and not(self::*:person-group and not(text()[normalize-space()]))
        and not(private:is-citation(.))">
        <xsl:apply-templates mode="private:field"/>
      </xsl:when>
      <xsl:otherwise><xsl:call-template name="private:grouped-fields"/></xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template name="private:grouped-fields">
    <xsl:variable name="separator" as="xs:string" select="
      if ((self::*:person-group or private:is-citation(.)) and not(text()[normalize-space()])
        and private:is-structured(ancestor-or-self::*[private:is-citation(.)][1])) then ', ' else ' '"/>
    <xsl:for-each-group select="node()[self::* or self::text()]" group-adjacent="private:whole-of(.)">
      <xsl:if test="private:are-apart(preceding-sibling::node()[1]/self::*, self::*)">
        <seg src:read-as="{$separator}"/>
      </xsl:if>
      <xsl:choose>
        <xsl:when test="self::text() and $separator eq ', ' and private:are-apart(preceding-sibling::*[1], following-sibling::*[1])">
          <seg src:read-as="{$separator}"><xsl:value-of select="."/></seg>
        </xsl:when>
        <xsl:when test="private:name(.) = ($private:date-parts, 'fpage')
          and not(parent::*[private:name(.) = ('date', 'string-date', 'date-in-citation', 'conf-date')])">
          <xsl:call-template name="private:joined"/>
        </xsl:when>
        <xsl:otherwise><xsl:apply-templates select="current-group()" mode="private:field"/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:template>

  <xsl:variable name="private:is-field" as="map(*)" select="map:merge((map:keys($private:field-meanings), $private:persons,
    $private:date-parts, $private:part-titles, tokenize('person-group etal prefix source fpage lpage pub-id object-id
      date-in-citation institution comment conf-name conf-loc conf-date patent std supplement role')) ! map {.: true()})"/>

  <!-- A field is no part of the word that it touches, if that is another field or a link. -->
  <xsl:function name="private:are-apart" as="xs:boolean">
    <xsl:param name="first" as="element()?"/>
    <xsl:param name="second" as="element()?"/>
    <xsl:variable name="names" as="xs:string*" select="($first, $second)[node() or self::*:etal] ! private:name(.)"/>
    <xsl:sequence select="$first and $second and exists($names[$private:is-field(.)])
      and count($names[$private:is-field(.) or . = ('ext-link', 'uri')]) eq 2"/>
  </xsl:function>

  <xsl:function name="private:whole-of" as="xs:string">
    <xsl:param name="node" as="node()"/>
    <xsl:variable name="next" as="element()?"
      select="$node/(self::*[not(self::*:x)], following-sibling::*[not(self::*:x)][1])[1]"/>
    <xsl:variable name="before" as="element()?" select="$next/preceding-sibling::*[not(self::*:x)][1]"/>
    <xsl:sequence select="
      if (not(private:name($next) = ('lpage', $private:date-parts))) then generate-id($node)
      else if ((private:name($next) eq 'lpage' and private:name($before) eq 'fpage'
          or private:name($next) = $private:date-parts and private:name($before) = $private:date-parts
          and private:name($next) ne private:name($before))
        and not(matches(string-join($next/preceding-sibling::node()[. >> $before][private:is-text(.)]), '[0-9;()]|\w{4}'))
        and not($node/../private:name(.) = ('date', 'string-date', 'date-in-citation', 'conf-date')))
      then private:whole-of($before) else generate-id($node)"/>
  </xsl:function>

  <xsl:template name="private:joined">
    <xsl:variable name="parts" as="element()+" select="current-group()[not(private:is-text(.))]"/>
    <xsl:variable name="is-pages" as="xs:boolean" select="private:name(.) eq 'fpage'"/>
    <!-- A month alone is no date. -->
    <xsl:element name="{if ($is-pages) then 'biblScope' else if ($parts ! private:name(.) = 'year') then 'date' else 'seg'}">
      <xsl:call-template name="private:field-place"/>
      <xsl:if test="$parts[2]">
        <xsl:attribute name="src:last" select="$parts[last()]/@src:event"/>
        <xsl:attribute name="src:also" select="tail($parts)/@src:event"/>
      </xsl:if>
      <xsl:sequence select="if ($is-pages) then () else private:when($parts)"/>
      <xsl:if test="$is-pages"><xsl:attribute name="unit" select="'page'"/></xsl:if>
      <xsl:apply-templates/>
      <xsl:for-each select="tail(current-group())">
        <xsl:if test="not(private:is-text(.)) and (let $between := preceding-sibling::node()
          [. >> current()/preceding-sibling::*[not(self::*:x)][1]][private:is-text(.)]
          return if ($is-pages) then not($between[normalize-space()]) else empty($between))">
          <seg src:read-as="{if ($is-pages) then '–' else ' '}"/>
        </xsl:if>
        <xsl:choose>
          <xsl:when test="self::*"><seg><xsl:call-template name="private:field-place"/><xsl:apply-templates/></seg></xsl:when>
          <xsl:when test="$is-pages and not(normalize-space())"><seg src:read-as=""><xsl:value-of select="."/></seg></xsl:when>
          <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:element>
  </xsl:template>

  <!-- A date in numbers cannot be read from its text, where a day may stand before a month or after. -->
  <xsl:function name="private:when" as="attribute()?">
    <xsl:param name="parts" as="element()*"/>
    <xsl:variable name="numbers" as="xs:string*" select="for $name in ('year', 'month', 'day')
      return normalize-space($parts[private:name(.) eq $name][1])[matches(., '^[0-9]+$')] || ''"/>
    <xsl:variable name="built" as="xs:string?" select="$numbers[1][string-length() eq 4][$numbers[2]]
      ! string-join((., tail($numbers)[.] ! format-integer(xs:integer(.), '00')), '-')
      [. castable as xs:date or . castable as xs:gYearMonth]"/>
    <xsl:for-each select="($built, $parts/@iso-8601-date[string-length() gt 4 or not($parts[2])]
      [matches(., '^[0-9]{4}(-[0-9]{2}){0,2}$')])[1]">
      <xsl:attribute name="when" select="."/>
    </xsl:for-each>
  </xsl:function>

  <xsl:template name="private:field-place" as="attribute()*">
    <xsl:call-template name="private:place"/>
    <xsl:sequence select="private:marks(.)"/>
  </xsl:template>

  <xsl:variable name="private:field-meanings" as="map(xs:string, xs:string+)" select="map {
    'surname': 'surname', 'given-names': 'forename', 'suffix': 'genName',
    'trans-title': ('title', 'type', 'translated'), 'trans-source': ('title', 'type', 'translated'),
    'series': ('title', 'level', 's'), 'publisher-name': 'publisher', 'publisher-loc': 'pubPlace',
    'edition': 'edition', 'version': 'edition', 'size': 'extent', 'extent': 'extent',
    'volume': ('biblScope', 'unit', 'volume'), 'issue': ('biblScope', 'unit', 'issue'),
    'page-range': ('biblScope', 'unit', 'page'), 'elocation-id': ('biblScope', 'unit', 'page'),
    'cited': ('citedRange', 'unit', 'page'), 'genre': ('term', 'type', 'genre'),
    'collection': ('name', 'type', 'collection'), 'repository': ('name', 'type', 'repository'),
    'isbn': ('idno', 'type', 'ISBN'), 'issn': ('idno', 'type', 'ISSN'), 'shelfmark': ('idno', 'type', 'shelfmark'),
    'date': 'date', 'string-date': 'date', 'access-date': ('date', 'type', 'accessed'), 'annotation': 'note'}"/>

  <xsl:variable name="private:edition-types" as="map(xs:string, xs:string)" select="map {
    'original-edition': 'original', 'reprint': 'reprint', 'translation': 'translation', 'other-edition': 'otherEdition'}"/>

  <!-- The TEI element, and one attribute with its value. Nothing for an element that is no field. -->
  <xsl:function name="private:field-meaning" as="xs:string*">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="name" as="xs:string" select="private:name($element)"/>
    <xsl:variable name="citation" as="element()" select="$element/ancestor::*[private:is-citation(.)][1]"/>
    <xsl:sequence select="$element ! (
      if (map:contains($private:field-meanings, $name)) then $private:field-meanings($name)
      else if ($name = $private:persons) then private:role(.)
      else let $beside := $citation//*[not(ancestor-or-self::*:person-group)] ! private:name(.),
        $type := private:publication-type($citation) return
      if ($name = $private:part-titles) then ('title', 'level',
        if ($type eq 'thesis') then 'u'
        else if ($beside = ('source', 'conf-name') or $name ne 'data-title'
          and not(private:is-structured($citation))) then 'a' else 'm')
      else if ($name eq 'source') then ('title', 'level', private:level(., $type, $beside))
      else if ($name = ('pub-id', 'object-id')) then private:identifier(.)
      else if ($name eq 'date-in-citation') then
        ('date', 'type', 'accessed')[not($element/@content-type) or matches($element/@content-type, 'access|cited|retriev')
          or $element/self::*:named-content]
      else if ($name eq 'institution') then
        (if (@content-type = 'repository') then $private:field-meanings?repository
        else 'publisher'[not($beside = 'publisher-name')])
      else if ($name eq 'conf-name') then 'meeting'[not($beside = 'source')]
      else if ($name eq 'conf-loc') then 'pubPlace'[not($beside = 'publisher-loc')]
      else if ($name eq 'conf-date') then 'date'[not($beside = ('year', 'date'))]
      else if (map:contains($private:edition-types, $name)) then ('seg', 'subtype', $private:edition-types($name))
      else ())"/>
  </xsl:function>

  <xsl:function name="private:level" as="xs:string">
    <xsl:param name="source" as="element()"/>
    <xsl:param name="type" as="xs:string"/>
    <xsl:param name="beside" as="xs:string*"/>
    <xsl:sequence select="
      if ($source/ancestor::*[map:contains($private:edition-types, private:name(.))]) then 'm'
      else if ($type eq 'thesis' and not($beside = $private:part-titles)) then 'u'
      else if ($beside = 'chapter-title') then 'm'
      else if ($type = ('newspaper', 'magazine', 'periodical')) then 'j'
      else if ($beside = ('volume', 'issue') and not($beside = 'publisher-name') and $type ne 'book') then 'j'
      else if ($type eq 'journal' and ($beside = 'article-title' or not($beside = 'publisher-name'))) then 'j'
      else if ($type = ('', 'other') and not($beside = ('publisher-name', 'publisher-loc'))
        and matches(string-join($source/following-sibling::node()),
          '^\W*([0-9]{4}\W+)?[0-9]{1,3}\s*(\(|[:,]\s*[0-9])')) then 'j'
      else 'm'"/>
  </xsl:function>

  <xsl:function name="private:identifier" as="xs:string*">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="type" as="xs:string" select="lower-case($element/@pub-id-type)"/>
    <xsl:sequence select="
      if ($type eq 'archive') then $private:field-meanings?shelfmark
      else if ($type = ('doi', 'pmid', 'pmcid', 'isbn')) then ('idno', 'type', upper-case($type))
      else if ($type eq 'arxiv') then ('idno', 'type', 'arXiv')
      else if ($type = ('', 'other')) then 'idno'
      else ('idno', 'type', $type)"/>
  </xsl:function>

  <!-- The words for a role, at the end of a text and not in brackets. -->
  <xsl:variable name="private:leads" as="map(*)" select="map:merge(('editor', 'translator') ! map {.:
    '(^|[^\w(])' || crf:pattern(.) || '[\s:]*$'})"/>

  <!-- A name outside any group is an author's, unless "editors" follows or "edited by" leads up to it. -->
  <xsl:function name="private:role" as="xs:string+">
    <xsl:param name="name" as="element()"/>
    <xsl:variable name="said" as="xs:string?" select="(private:name($name)[. = $private:roles],
      $name/ancestor-or-self::*:person-group[1]/@person-group-type ! lower-case(.))[1]"/>
    <xsl:variable name="after" as="xs:string" select="string($name[not($said)]
      /(ancestor::*:person-group, .)[1]/following-sibling::node()[not(private:name(.) = ($private:persons, 'etal'))]
      [not(private:is-text(.)) or matches(., '\w\w') and not(lower-case(replace(., '\W', '')) = $crf:conjunctions)][1])"/>
    <xsl:variable name="before" as="xs:string" select="lower-case($name[not($said)]
      /(ancestor::*:person-group, .)[1]/preceding-sibling::node()[not(private:name(.) = ($private:persons, 'etal'))]
      [not(private:is-text(.)) or matches(., '\w\w') and not(lower-case(replace(., '\W', '')) = $crf:conjunctions)][1][private:is-text(.)])"/>
    <xsl:sequence select="
      if ($said eq 'translator' or $before and matches($before, $private:leads?translator)) then ('editor', 'role', 'translator')
      else if (matches($said, 'editor|compiler|transed') or $before and matches($before, $private:leads?editor)
        or crf:announces-editors(lower-case(tokenize($after, '\W+')[.][1]))) then 'editor'
      else if (not($said) or matches($said, 'author|inventor|curator|director')) then 'author'
      else ('author', 'role', 'director')"/>
  </xsl:function>

  <xsl:template match="*" mode="private:field">
    <xsl:variable name="meaning" as="xs:string*" select="private:field-meaning(.)"/>
    <xsl:choose>
      <xsl:when test="empty($meaning)">
        <xsl:variable name="face" as="xs:string*" select="$private:meanings(local-name())[2][. eq 'rend']"/>
        <xsl:element name="{if ($face) then 'hi' else if (self::*:break) then 'lb' else 'seg'}">
          <xsl:call-template name="private:field-place"/>
          <xsl:if test="$face"><xsl:attribute name="rend" select="$private:meanings(local-name())[3]"/></xsl:if>
          <xsl:if test="self::*:etal and not(node())"><xsl:attribute name="src:read-as" select="'et al.'"/></xsl:if>
          <xsl:call-template name="private:fields"/>
        </xsl:element>
      </xsl:when>
      <xsl:otherwise>
        <xsl:element name="{$meaning[1]}">
          <xsl:call-template name="private:field-place"/>
          <xsl:if test="$meaning[2]"><xsl:attribute name="{$meaning[2]}" select="$meaning[3]"/></xsl:if>
          <xsl:if test="$meaning[1] eq 'seg'"><xsl:attribute name="type" select="'relatedItem'"/></xsl:if>
          <xsl:if test="$meaning[1] eq 'date'"><xsl:sequence select="private:when((., *))"/></xsl:if>
          <xsl:for-each select="parent::*:person-group">
            <xsl:attribute name="src:also" select="@src:event"/>
          </xsl:for-each>
          <xsl:choose>
            <xsl:when test="self::*:collab">
              <orgName><xsl:sequence select="@src:event"/><xsl:apply-templates/></orgName>
            </xsl:when>
            <xsl:when test="ends-with(local-name(), '-alternatives')">
              <xsl:for-each select="node()">
                <xsl:choose>
                  <xsl:when test=". is ../*[1]"><xsl:call-template name="private:fields"/></xsl:when>
                  <xsl:otherwise><seg src:read-as=""><xsl:value-of select="."/></seg></xsl:otherwise>
                </xsl:choose>
              </xsl:for-each>
            </xsl:when>
            <xsl:when test="$meaning[1] = ('author', 'editor', 'date', 'seg')"><xsl:call-template name="private:fields"/></xsl:when>
            <xsl:otherwise><xsl:apply-templates/></xsl:otherwise>
          </xsl:choose>
        </xsl:element>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- A file's indentation is no space before a comma. -->
  <xsl:template mode="private:field" match="text()[parent::*:name or parent::*:person-group][not(following-sibling::node())]
    [not(normalize-space())][ancestor::*:element-citation or ancestor::*:nlm-citation]">
    <seg src:read-as=""><xsl:value-of select="."/></seg>
  </xsl:template>

  <xsl:template mode="private:field" match="*:person-group">
    <xsl:choose>
      <xsl:when test="*[private:name(.) = $private:persons] or not(normalize-space())">
        <xsl:call-template name="private:fields"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="role" as="xs:string+" select="private:role(.)"/>
        <xsl:element name="{$role[1]}">
          <xsl:call-template name="private:field-place"/>
          <xsl:if test="$role[2]"><xsl:attribute name="{$role[2]}" select="$role[3]"/></xsl:if>
          <xsl:call-template name="private:fields"/>
        </xsl:element>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template mode="private:field" match="*:xref | *:ext-link | *:uri | *:label | *:fn | *:inline-formula
    | *:inline-graphic | *:index-term">
    <xsl:apply-templates select="."/>
  </xsl:template>

  <xsl:template mode="private:field" priority="1" match="*[private:is-pointer(.)]"/>

</xsl:stylesheet>
