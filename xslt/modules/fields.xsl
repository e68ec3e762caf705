<?xml version="1.0" encoding="UTF-8"?>
<!-- The field that each TEI element stands for. A house rule adds a template in mode crf:field.
     An element with no template is not a field: its text takes the field around it, if any. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="languages.xsl"/>

  <xsl:mode name="crf:field" on-no-match="deep-skip"/>

  <xsl:variable name="crf:name-fields" as="xs:string+" select="'author', 'editor', 'translator'"/>

  <xsl:function name="crf:field" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="(crf:field-element($above) ! crf:own-field(.), 'nolabel')[1]"/>
  </xsl:function>

  <!-- The outermost field wins, so a date inside a title is part of the title. These give way. -->
  <xsl:variable name="crf:weak-fields" as="xs:string+" select="'edition', 'note', 'identifier'"/>

  <xsl:function name="crf:field-element" as="element()?">
    <xsl:param name="above" as="element()*"/>
    <xsl:variable name="fields" as="element()*" select="$above[crf:own-field(.)]"/>
    <xsl:sequence select="
      if ($fields[2] and crf:own-field($fields[1]) = $crf:weak-fields)
      then $fields[2] else $fields[1]"/>
  </xsl:function>

  <!-- The fields of a related work are not those of the reference, unless that work contains it. -->
  <xsl:function name="crf:own-field" as="xs:string?">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="field" as="xs:string?">
      <xsl:apply-templates select="$element" mode="crf:field"/>
    </xsl:variable>
    <xsl:variable name="related" as="element()?" select="
      $element[$field and (ancestor::*:relatedItem or ancestor::*:seg)]
      /ancestor::*[self::*:note or self::*:relatedItem/@type or self::*:seg/@type = 'relatedItem']
      [not(crf:is-container(.))][1][not(self::*:note)]"/>
    <xsl:sequence select="
      if (empty($related)) then $field
      else ($private:field-of-other-edition($field)[crf:other-edition($related)], 'note')[1]"/>
  </xsl:function>

  <xsl:variable name="private:field-of-other-edition" as="map(xs:string, xs:string)" select="map {
    'date': 'other-date', 'other-date': 'other-date', 'place': 'other-place',
    'publisher': 'other-publisher', 'book': 'other-title', 'booktitle': 'other-title',
    'article': 'other-title', 'unpublished': 'other-title'}"/>

  <xsl:function name="crf:is-container" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:relatedItem and lower-case($element/@type)
      = ('in', 'host', 'container', 'containedin', 'includedin', 'publishedin', 'partof', 'ispartof',
        'parent', 'monogr', 'journal', 'series')"/>
  </xsl:function>

  <!-- A link in a note, or to another work, is not the reference's own. -->
  <xsl:function name="crf:links" as="xs:string*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference//(*:ref | *:ptr)
      [not(ancestor::*[self::*:note or self::*:relatedItem[not(crf:is-container(.))]][1] >> $reference)]
      /@target ! tokenize(.)[not(crf:is-manager-link(.))]"/>
  </xsl:function>

  <!-- The kind of edition that a relatedItem gives, if it is one of the same work. -->
  <xsl:function name="crf:other-edition" as="xs:string?">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element ! (self::*:relatedItem/@type, self::*:seg[@type = 'relatedItem']/@subtype)
      ! $private:edition-of-type(lower-case(translate(., '-_', '')))"/>
  </xsl:function>

  <xsl:variable name="private:edition-of-type" as="map(xs:string, xs:string)" select="map {
    'original': 'original-edition', 'originaledition': 'original-edition',
    'firstedition': 'original-edition', 'translatedfrom': 'original-edition',
    'translationof': 'original-edition', 'reprintof': 'original-edition',
    'reprint': 'reprint', 'reproduction': 'reprint', 'translation': 'translation',
    'otheredition': 'other-edition', 'otherform': 'other-edition', 'otherversion': 'other-edition'}"/>

  <!-- The label of an element that is a field only in one house's convention, such as a siglum. -->
  <xsl:function name="crf:house-label" as="xs:string">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="kind" as="attribute()?"
      select="($element/@type, $element/@unit)[matches(., '^[0-9A-Za-z._\-]+$')][1]"/>
    <xsl:sequence select="concat(local-name($element), ':', local-name($kind), ':', $kind)"/>
  </xsl:function>

  <xsl:function name="crf:name-part" as="xs:string?">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="($above ! lower-case(local-name()))
      [. = ('surname', 'forename', 'namelink', 'genname', 'orgname')][last()]"/>
  </xsl:function>

  <!-- Whether two elements of one field, with no word between them, are pieces of one whole: an
       element's edge keeps them apart, or they are different parts of a name outside any author. -->
  <xsl:function name="crf:may-continue" as="xs:boolean">
    <xsl:param name="this" as="element()"/>
    <xsl:param name="before" as="element()"/>
    <xsl:sequence select="not($before/.. is $this/..)
      or (crf:name-part($this) and crf:name-part($this) != crf:name-part($before))"/>
  </xsl:function>

  <xsl:template mode="crf:field" as="xs:string" match="*:author | *:seg[@type = 'author']
    | *:persName | *:name | *:surname | *:forename | *:foreName | *:nameLink | *:genName">
    <xsl:sequence select="
      if (contains(@role || @type, 'thesis') or contains(@role, 'director')) then 'note'
      else if (@role = ('translator', 'trl')) then 'translator'
      else if (@role = ('editor', 'edt')) then 'editor'
      else 'author'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:editor | *:seg[@type = 'editor']">
    <xsl:sequence select="if ((@role, @subtype) = ('translator', 'trl')) then 'translator' else 'editor'"/>
  </xsl:template>

  <xsl:variable name="private:roles" as="map(xs:string, xs:string)" select="map {
    'translator': private:role('translator'), 'editor': private:role('editor'), 'author': private:role('author')}"/>

  <xsl:function name="private:role" as="xs:string">
    <xsl:param name="role" as="xs:string"/>
    <xsl:sequence select="crf:whole(crf:pattern('role:' || $role))"/>
  </xsl:function>

  <!-- The nearest resp says what each name did. An illustrator, say, is not a field. -->
  <xsl:template mode="crf:field" as="xs:string" priority="1"
    match="*:respStmt//*[self::*:name or self::*:persName or self::*:orgName or crf:name-part(.)]">
    <xsl:variable name="name" as="element()" select="ancestor-or-self::*[parent::*:respStmt][1]"/>
    <xsl:variable name="task" as="xs:string" select="lower-case(string-join(($name/@role,
      ($name/preceding-sibling::*:resp[1], $name/following-sibling::*:resp)[1] ! (., @key, @ref)), ' '))"/>
    <xsl:sequence select="
      (('translator', 'editor', 'author')[matches($task, $private:roles(.))], 'note')[1]"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:title">
    <xsl:variable name="host" as="element()?" select="ancestor::*:relatedItem[crf:is-container(.)][1]"/>
    <xsl:variable name="titles" as="element()*" select="private:titles-around(.)"/>
    <xsl:variable name="earlier" as="element()*" select="$titles[. &lt;&lt; current()]"/>
    <xsl:choose>
      <xsl:when test="@type = ('translated', 'translation')">translated</xsl:when>
      <xsl:when test="@level = 'j'">journal</xsl:when>
      <xsl:when test="@level = 's' or parent::*:series or lower-case($host/@type) eq 'series'">series</xsl:when>
      <xsl:when test="@level = 'a'">article</xsl:when>
      <!-- "Thèse de doctorat" describes the work; it is not its title. -->
      <xsl:when test="@level = 'u' and $earlier and crf:starts-as-genre(.)">genre</xsl:when>
      <xsl:when test="@level = 'u'">unpublished</xsl:when>
      <xsl:when test="not(@level) and $earlier[@level][not($host) or . intersect $host//*]">
        <xsl:apply-templates select="$earlier[@level][last()]" mode="#current"/>
      </xsl:when>
      <xsl:when test="$earlier[@level = 'a'] or ($host and $earlier except $host//*)">booktitle</xsl:when>
      <xsl:when test="not($host) and $titles[. >> current()]
        [ancestor::*:relatedItem[crf:is-container(.)][lower-case(@type) ne 'series']
          or (@level = 'j' and not(current()/@level))]">article</xsl:when>
      <xsl:otherwise>book</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- The titles of the same work and of what contains it, translations apart. -->
  <xsl:function name="private:titles-around" as="element()*">
    <xsl:param name="title" as="element()"/>
    <xsl:variable name="work" as="element()?" select="private:work($title)"/>
    <xsl:sequence select="$work//*:title[not(@type = ('translated', 'translation'))]
      [.. is $work or private:work(.) is $work]"/>
  </xsl:function>

  <xsl:function name="private:work" as="element()?">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/ancestor::*[self::*:note or self::*:bibl[crf:is-cited(.)]
      or self::*:relatedItem[@type][not(crf:is-container(.))] or self::*:seg/@type = 'relatedItem'][1]"/>
  </xsl:function>

  <xsl:template mode="crf:field" as="xs:string" match="*:biblScope | *:citedRange
    | *:seg[@type = ('biblScope', 'citedRange')]">
    <xsl:variable name="unit" as="xs:string" select="string((@unit, @subtype, @type)[1])"/>
    <xsl:choose>
      <xsl:when test="$unit = ('vol', 'volume')">volume</xsl:when>
      <xsl:when test="$unit = ('issue', 'number', 'no')">issue</xsl:when>
      <xsl:when test="self::*:citedRange or @type = 'citedRange'">cited</xsl:when>
      <xsl:when test="$unit = ('p', 'pp', 'page', 'pages')">page</xsl:when>
      <xsl:otherwise>note</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:edition | *:seg[@type = 'edition']">edition</xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:date">
    <xsl:sequence select="
      if (not(@type)) then 'date'
      else if (matches(@type, 'access|retriev|consult', 'i')) then 'accessed'
      else if (starts-with(@type, 'orig')) then 'other-date'
      else 'date'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:term[@type = 'genre']">genre</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" priority="2"
    match="*:name[@type = ('repository', 'collection')] | *:orgName[@type = 'repository']">
    <xsl:sequence select="string(@type)"/>
  </xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:repository | *:institution">repository</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:collection">collection</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:meeting">booktitle</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:series[not(*:title)]">series</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:extent | *:seg[@type = 'extent']">extent</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:pubPlace | *:seg[@type = 'pubPlace']
    | *:settlement | *:region | *:country">place</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:publisher | *:seg[@type = 'publisher']
    | *:distributor | *:sponsor | *:authority | *:orgName">publisher</xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:idno">
    <xsl:sequence select="
      if (not(crf:is-link(.)) and (lower-case(@type) = ('shelfmark', 'callnumber') or parent::*:msIdentifier))
      then 'shelfmark' else 'identifier'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string?" match="*:ref | *:ptr">
    <xsl:sequence select="'identifier'[crf:is-link(current())]"/>
  </xsl:template>

</xsl:stylesheet>
