<?xml version="1.0" encoding="UTF-8"?>
<!-- Reshapes the biblStructs of biblstruct.xsl for programs that read GROBID's. The root of the
     source says what is wanted:
       citation   one biblStruct, in no namespace, as GROBID gives it
       citations  a TEI document, for the citation elements inside
       names      the people of the author elements inside, one after another
     A citation holds a biblStruct or a work in crf:references, unless it was blank, and may hold its text as raw. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules" xmlns:private="urn:refcrf:private"
  xmlns="http://www.tei-c.org/ns/1.0" xpath-default-namespace="http://www.tei-c.org/ns/1.0"
  exclude-result-prefixes="#all" expand-text="yes">

  <xsl:import href="structure.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" omit-xml-declaration="yes"/>

  <xsl:template match="/citations">
    <TEI>
      <teiHeader>
        <fileDesc>
          <titleStmt><title/></titleStmt>
          <publicationStmt><p>Unpublished.</p></publicationStmt>
          <sourceDesc><p>Converted by refcrf.</p></sourceDesc>
        </fileDesc>
      </teiHeader>
      <text>
        <body><p/></body>
        <back>
          <div type="references">
            <listBibl>
              <xsl:for-each select="citation">
                <xsl:text>&#10;</xsl:text>
                <biblStruct xml:id="b{position() - 1}"><xsl:call-template name="private:content"/></biblStruct>
              </xsl:for-each>
            </listBibl>
          </div>
        </back>
      </text>
    </TEI>
  </xsl:template>

  <xsl:template match="/citation">
    <xsl:variable name="whole" as="element()">
      <biblStruct><xsl:call-template name="private:content"/></biblStruct>
    </xsl:variable>
    <xsl:apply-templates select="$whole" mode="private:no-namespace"/>
  </xsl:template>

  <xsl:template match="*" mode="private:no-namespace">
    <xsl:element name="{local-name()}" namespace="">
      <xsl:sequence select="@*"/>
      <xsl:apply-templates mode="#current"/>
    </xsl:element>
  </xsl:template>

  <xsl:template match="/names">
    <xsl:for-each select="author">
      <xsl:call-template name="private:name"/>
      <xsl:text>&#10;</xsl:text>
    </xsl:for-each>
  </xsl:template>

  <xsl:template name="private:content">
    <xsl:variable name="item" as="element()?">
      <xsl:sequence select="biblStruct"/>
      <xsl:call-template name="crf:bibl-structs"><xsl:with-param name="works" select="crf:references/*"/></xsl:call-template>
    </xsl:variable>
    <xsl:apply-templates select="$item/*"/>
    <xsl:if test="not($item)"><monogr><title/><imprint><date/></imprint></monogr></xsl:if>
    <xsl:for-each select="raw"><note type="raw_reference">{.}</note></xsl:for-each>
    <xsl:for-each select="$item/*/idno[@type = 'URL']"><ptr target="{.}"/></xsl:for-each>
  </xsl:template>

  <xsl:template match="*"><xsl:copy-of select="."/></xsl:template>

  <xsl:template match="analytic">
    <analytic><xsl:apply-templates select="title, * except title"/></analytic>
  </xsl:template>

  <xsl:template match="monogr">
    <monogr>
      <xsl:apply-templates select="title, idno, author | editor, edition"/>
      <imprint><xsl:apply-templates select="imprint/(* except date), biblScope, imprint/date"/></imprint>
      <xsl:apply-templates select="extent"/>
    </monogr>
  </xsl:template>

  <!-- The work's own title is the main one. That of the book around it has no type. -->
  <xsl:template match="title[not(@type)]">
    <title level="{if (@level eq 'u') then 'm' else @level}">
      <xsl:if test="text() and (parent::analytic or (parent::monogr and not(../../analytic)))">
        <xsl:attribute name="type" select="'main'"/>
      </xsl:if>
      <xsl:value-of select="."/>
    </title>
  </xsl:template>

  <!-- Readers take the first title of a level, wherever it stands. -->
  <xsl:template match="relatedItem">
    <relatedItem type="{@type}">
      <bibl>
        <xsl:for-each select="bibl/title"><title>{.}</title></xsl:for-each>
        <xsl:copy-of select="bibl/(* except title)"/>
      </bibl>
    </relatedItem>
  </xsl:template>

  <xsl:template match="author">
    <author><xsl:call-template name="private:name"/></author>
  </xsl:template>

  <!-- Readers take every editor for one, whatever its role, and a body only as bare text. -->
  <xsl:template match="editor">
    <xsl:variable name="name" as="element()"><xsl:call-template name="private:name"/></xsl:variable>
    <xsl:choose>
      <xsl:when test="@role">
        <respStmt>
          <resp>{@role}</resp>
          <xsl:sequence select="$name[self::persName]"/>
          <xsl:if test="$name/self::orgName"><name type="org">{$name}</name></xsl:if>
        </respStmt>
      </xsl:when>
      <xsl:otherwise>
        <editor><xsl:sequence select="if ($name/self::orgName) then $name/text() else $name"/></editor>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- "T.J." and "TJ" are a first and a middle name, with no stops. A particle joins the surname. -->
  <xsl:template name="private:name" as="element()">
    <xsl:choose>
      <xsl:when test="surname">
        <xsl:variable name="given" as="xs:string" select="string-join(forename, ' ')"/>
        <xsl:variable name="forenames" as="xs:string*" select="
          if (string-length($given) le 3 and matches($given, '^\p{Lu}+$'))
          then string-to-codepoints($given) ! codepoints-to-string(.)
          else tokenize(translate(replace($given, '\. ?-', '-'), '.', ' '))"/>
        <persName>
          <xsl:if test="exists($forenames)"><forename type="first">{$forenames[1]}</forename></xsl:if>
          <xsl:if test="$forenames[2]"><forename type="middle">{tail($forenames)}</forename></xsl:if>
          <surname>
            <xsl:for-each select="nameLink">{.}{' '[not(matches(current(), '[''&#x2019;-]$'))]}</xsl:for-each>
            <xsl:value-of select="surname"/>
          </surname>
          <xsl:copy-of select="genName"/>
        </persName>
      </xsl:when>
      <xsl:otherwise>
        <orgName type="collaboration">{normalize-space()}</orgName>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template match="imprint/date[not(@type)][text()]">
    <date type="published">
      <xsl:for-each select="(@when, @from)[1]"><xsl:attribute name="when" select="."/></xsl:for-each>
      <xsl:value-of select="."/>
    </date>
  </xsl:template>

  <xsl:template match="biblScope">
    <biblScope unit="{if (@unit eq 'article' and not(../*/@unit = 'page')) then 'page' else @unit}">
      <xsl:if test="@unit eq 'page' and not(@from eq @to)"><xsl:sequence select="@from, @to"/></xsl:if>
      <xsl:value-of select="."/>
    </biblScope>
  </xsl:template>

  <xsl:template match="idno[@type = 'DOI']">
    <idno type="DOI">{replace(., '^(https?://)?(dx\.|www\.)?doi\.org/', '')}</idno>
  </xsl:template>

  <xsl:template match="note[@type = 'genre']"><note type="report_type">{.}</note></xsl:template>

  <xsl:template match="note[@type = 'source'] | idno[@type = 'URL']
    | (author | editor)[not(*)][. = 'et al.']"/>

</xsl:stylesheet>
