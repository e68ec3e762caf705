<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes works as biblStruct elements, in the order that TEI requires. A work has:

       @rank, @id, @n, @type, @where, @same-as, @status, @text   as a reference in labelled.xsl
       @level (a, m or u), @title, @short-title, @translated-title, @host, @in-journal, @series
       @edition, @version, @number, @extent, @genre, @repository, @collection, @shelfmark
       name        @role, @other-script; a part for each piece, with a @label unless it is undivided
       identifier  @type
       place, publisher; date and accessed, with @when or @from and @to
       volume, issue, pages, series-number and cited, with @unit, @from and @to
       edition     another one: @kind, @title, place, publisher and date
       markup      the attributes and content of the biblStruct that it was read from -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns="http://www.tei-c.org/ns/1.0" expand-text="yes"
  exclude-result-prefixes="#all">

  <xsl:mode name="private:copy" on-no-match="text-only-copy" on-multiple-match="fail"/>

  <!-- The @type of the relatedItem for each kind of other edition. -->
  <xsl:variable name="crf:edition-types" as="map(xs:string, xs:string)" select="map {
    'original-edition': 'original', 'reprint': 'reprint', 'translation': 'translation',
    'other-edition': 'otherEdition'}"/>

  <xsl:variable name="private:name-parts" as="map(xs:string, xs:string)" select="map {
    'surname': 'surname', 'forename': 'forename', 'namelink': 'nameLink', 'genname': 'genName', 'orgname': 'orgName'}"/>

  <!-- Under the rank of each work or reference: its id, where that is valid and its first use; or
       else one from its rank. -->
  <xsl:function name="crf:ids" as="map(*)">
    <xsl:param name="items" as="element()*"/>
    <xsl:variable name="owners" as="map(*)" select="map:merge($items[matches(@id,
      '^[A-Za-z_À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќ一-龥][A-Za-z_À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќ一-龥0-9.\-]*$')]
      ! map {string(@id): .})"/>
    <xsl:sequence select="map:merge($items ! map {string(@rank):
      if ($owners(string(@id)) is .) then string(@id) else private:free-id('b' || @rank, $owners)})"/>
  </xsl:function>

  <xsl:function name="private:free-id" as="xs:string">
    <xsl:param name="id" as="xs:string"/>
    <xsl:param name="taken" as="map(*)"/>
    <xsl:sequence select="if (map:contains($taken, $id)) then private:free-id($id || 'x', $taken) else $id"/>
  </xsl:function>

  <!-- A biblStruct that the document has already keeps its content. -->
  <xsl:template name="crf:bibl-structs">
    <xsl:param name="works" as="element()*"/>
    <xsl:variable name="ids" as="map(*)" select="crf:ids($works)"/>
    <xsl:for-each select="$works">
      <biblStruct type="{@type}" xml:id="{$ids(string(@rank))}">
        <xsl:copy-of select="crf:markup/@*, @status"/>
        <xsl:for-each select="@same-as ! $ids(string())"><xsl:attribute name="sameAs" select="'#' || ."/></xsl:for-each>
        <xsl:apply-templates select="crf:markup/node()" mode="private:copy"/>
        <xsl:apply-templates select=".[not(crf:markup)]" mode="crf:structure"/>
      </biblStruct>
    </xsl:for-each>
  </xsl:template>

  <!-- Without ids, which could repeat, and in the TEI namespace, which P4 lacks. -->
  <xsl:template match="*" mode="private:copy">
    <xsl:element name="{local-name()}" namespace="http://www.tei-c.org/ns/1.0">
      <xsl:sequence select="@*[not(namespace-uri())], @xml:lang"/>
      <xsl:apply-templates mode="#current"/>
    </xsl:element>
  </xsl:template>

  <xsl:template mode="crf:structure" match="crf:work">
    <xsl:variable name="is-article" as="xs:boolean" select="@type eq 'journalArticle'"/>
    <xsl:variable name="of-part" as="element()*" select=".[@level eq 'a']/(crf:name[@role = ('author', 'translator')]
      | crf:identifier[not(upper-case(@type) = ('ISBN', 'ISSN'))])"/>
    <xsl:if test="@level eq 'a'">
      <analytic>
        <xsl:apply-templates select="$of-part[self::crf:name]" mode="#current"/>
        <xsl:call-template name="private:titles"/>
        <xsl:apply-templates select="$of-part[self::crf:identifier]" mode="#current"/>
      </analytic>
    </xsl:if>
    <monogr>
      <xsl:apply-templates select="crf:name except $of-part" mode="#current"/>
      <xsl:choose>
        <xsl:when test="@level eq 'a'"><title level="{if (@in-journal) then 'j' else 'm'}">{@host}</title></xsl:when>
        <xsl:otherwise><xsl:call-template name="private:titles"/></xsl:otherwise>
      </xsl:choose>
      <xsl:apply-templates select="crf:identifier except $of-part" mode="#current"/>
      <xsl:for-each select="@shelfmark, @number[not($is-article)], @version"><idno type="{name()}">{.}</idno></xsl:for-each>
      <xsl:if test="@edition"><edition>{@edition}</edition></xsl:if>
      <imprint>
        <xsl:apply-templates select="crf:place, crf:publisher, crf:date" mode="#current"/>
        <!-- An imprint may not be empty. -->
        <xsl:if test="not(crf:date)"><date/></xsl:if>
        <xsl:for-each select="crf:accessed"><date type="accessed"><xsl:copy-of select="@*, text()"/></date></xsl:for-each>
      </imprint>
      <xsl:apply-templates select="crf:volume, crf:issue, crf:pages" mode="#current"/>
      <xsl:if test="@number and $is-article"><biblScope unit="article">{@number}</biblScope></xsl:if>
      <xsl:if test="@extent"><extent>{@extent}</extent></xsl:if>
    </monogr>
    <xsl:if test="@series">
      <series><title level="s">{@series}</title><xsl:apply-templates select="crf:series-number" mode="#current"/></series>
    </xsl:if>
    <xsl:for-each select="crf:edition[@title or *]">
      <relatedItem type="{$crf:edition-types(@kind)}">
        <bibl>
          <xsl:if test="@title"><title level="m">{@title}</title></xsl:if>
          <xsl:apply-templates mode="#current"/>
        </bibl>
      </relatedItem>
    </xsl:for-each>
    <xsl:for-each select="crf:cited"><citedRange><xsl:copy-of select="@unit, @from, @to, text()"/></citedRange></xsl:for-each>
    <xsl:if test="@genre"><note type="genre">{@genre}</note></xsl:if>
    <xsl:if test="@repository or @collection">
      <note type="archive">
        <xsl:for-each select="@repository, @collection">
          <xsl:if test="position() gt 1"><xsl:text> </xsl:text></xsl:if>
          <name type="{name()}">{.}</name>
        </xsl:for-each>
      </note>
    </xsl:if>
    <xsl:if test="@text"><note type="source" n="{@where}">{@text}</note></xsl:if>
  </xsl:template>

  <xsl:template name="private:titles">
    <title level="{@level}">{@title}</title>
    <xsl:if test="@short-title"><title type="short" level="{@level}">{@short-title}</title></xsl:if>
    <xsl:if test="@translated-title"><title type="translated" level="{@level}">{@translated-title}</title></xsl:if>
  </xsl:template>

  <xsl:template mode="crf:structure" match="crf:name">
    <xsl:element name="{if (ends-with(@role, 'author')) then 'author' else 'editor'}">
      <xsl:copy-of select="@role[. eq 'translator']"/>
      <xsl:for-each select="crf:part">
        <xsl:if test="position() gt 1"><xsl:text> </xsl:text></xsl:if>
        <xsl:choose>
          <xsl:when test="@label ne ''"><xsl:element name="{$private:name-parts(@label)}">{.}</xsl:element></xsl:when>
          <xsl:otherwise>{.}</xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
      <xsl:if test="@other-script"><xsl:text> </xsl:text><addName type="otherScript">{@other-script}</addName></xsl:if>
    </xsl:element>
  </xsl:template>

  <xsl:template mode="crf:structure" match="crf:identifier">
    <idno><xsl:copy-of select="@type, text()"/></idno>
  </xsl:template>
  <xsl:template mode="crf:structure" match="crf:place">
    <pubPlace>{.}</pubPlace>
  </xsl:template>
  <xsl:template mode="crf:structure" match="crf:publisher">
    <publisher>{.}</publisher>
  </xsl:template>
  <xsl:template mode="crf:structure" match="crf:date">
    <date><xsl:copy-of select="@*, text()"/></date>
  </xsl:template>
  <xsl:template mode="crf:structure" match="crf:volume | crf:issue | crf:pages | crf:series-number">
    <biblScope><xsl:copy-of select="@*, text()"/></biblScope>
  </xsl:template>

</xsl:stylesheet>
