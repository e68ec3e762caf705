<?xml version="1.0" encoding="UTF-8"?>
<!-- The field that each TEI element stands for. A house rule adds a template in mode crf:field.
     An element with no template is not a field: its text takes the field around it, if any. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:mode name="crf:field" on-no-match="deep-skip"/>

  <xsl:variable name="crf:name-fields" as="xs:string+" select="'author', 'editor', 'translator'"/>

  <xsl:function name="crf:field" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="(crf:field-element($above) ! crf:own-field(.), 'nolabel')[1]"/>
  </xsl:function>

  <!-- The outermost field wins, so a date inside a title is part of the title. -->
  <xsl:function name="crf:field-element" as="element()?">
    <xsl:param name="above" as="element()*"/>
    <xsl:variable name="fields" as="element()*" select="$above[crf:own-field(.)]"/>
    <xsl:sequence select="
      if ($fields[2] and crf:own-field($fields[1]) = ('edition', 'note', 'identifier'))
      then $fields[2] else $fields[1]"/>
  </xsl:function>

  <xsl:function name="crf:own-field" as="xs:string?">
    <xsl:param name="element" as="element()"/>
    <xsl:apply-templates select="$element" mode="crf:field"/>
  </xsl:function>

  <xsl:function name="crf:name-part" as="xs:string?">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="($above ! lower-case(local-name()))
      [. = ('surname', 'forename', 'namelink', 'genname', 'orgname')][last()]"/>
  </xsl:function>

  <xsl:template mode="crf:field" as="xs:string" match="*:author | *:seg[@type = 'author']
    | *:persName | *:name | *:surname | *:forename | *:foreName | *:nameLink | *:genName">
    <!-- Revues.org calls the editors of a containing book its authors. -->
    <xsl:sequence select="
      if (contains(@role || @type, 'thesis') or contains(@role, 'director')) then 'note'
      else if (@role = 'editor' or ancestor::*:relatedItem[@type = 'in']) then 'editor'
      else 'author'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:editor | *:seg[@type = 'editor']">
    <xsl:sequence select="if ((@role, @subtype) = ('translator', 'trl')) then 'translator' else 'editor'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:title">
    <xsl:variable name="titles" as="element()*"
      select="ancestor::*[crf:is-reference(.)][1]//*:title"/>
    <xsl:variable name="earlier" as="element()*" select="$titles[. &lt;&lt; current()]"/>
    <xsl:variable name="host" as="element()?" select="ancestor::*:relatedItem[@type = 'in'][1]"/>
    <xsl:choose>
      <xsl:when test="@level = 'j'">journal</xsl:when>
      <xsl:when test="@level = 's'">series</xsl:when>
      <xsl:when test="@level = 'a'">article</xsl:when>
      <!-- "Thèse de doctorat" describes the work; it is not its title. -->
      <xsl:when test="@level = 'u' and $earlier and crf:starts-as-genre(.)">note</xsl:when>
      <xsl:when test="@level = 'u'">unpublished</xsl:when>
      <xsl:when test="not(@level) and $earlier[@level]">
        <xsl:sequence select="crf:own-field($earlier[@level][last()])"/>
      </xsl:when>
      <xsl:when test="$earlier[@level = 'a'] or ($host and $earlier except $host//*)">booktitle</xsl:when>
      <xsl:when test="not($host) and $titles[. >> current()]
        [ancestor::*:relatedItem[@type = 'in'] or (@level = 'j' and not(current()/@level))]">article</xsl:when>
      <xsl:otherwise>book</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:biblScope | *:citedRange
    | *:seg[@type = 'biblScope']">
    <xsl:variable name="unit" as="xs:string" select="string((@unit, @subtype, @type)[1])"/>
    <xsl:choose>
      <xsl:when test="$unit = ('vol', 'volume')">volume</xsl:when>
      <xsl:when test="$unit = ('issue', 'number', 'no')">issue</xsl:when>
      <xsl:when test="$unit = ('p', 'pp', 'page', 'pages')">page</xsl:when>
      <xsl:when test="$unit = 'publicationDate'">date</xsl:when>
      <xsl:otherwise>note</xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- Revues.org also uses edition for the year, and for remarks such as an access date. -->
  <xsl:template mode="crf:field" as="xs:string" match="*:edition | *:seg[@type = 'edition']">
    <xsl:sequence select="if (crf:states-edition(.)) then 'edition' else 'note'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:date">
    <xsl:sequence select="if (starts-with(@type, 'access')) then 'note' else 'date'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:meeting">booktitle</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:series">series</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:extent | *:seg[@type = 'extent']">extent</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:pubPlace | *:seg[@type = 'pubPlace']
    | *:settlement | *:region | *:country">place</xsl:template>
  <xsl:template mode="crf:field" as="xs:string" match="*:publisher | *:seg[@type = 'publisher']
    | *:distributor | *:sponsor | *:authority | *:orgName">publisher</xsl:template>

  <xsl:template mode="crf:field" as="xs:string" match="*:idno">
    <xsl:sequence select="
      if (lower-case(@type) = ('doi', 'isbn', 'issn', 'arxiv', 'url', 'uri') or crf:is-link(.))
      then 'identifier' else 'note'"/>
  </xsl:template>

  <xsl:template mode="crf:field" as="xs:string?" match="*:ref | *:ptr">
    <xsl:sequence select="'identifier'[crf:is-link(current())]"/>
  </xsl:template>

</xsl:stylesheet>
