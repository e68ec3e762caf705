<?xml version="1.0" encoding="UTF-8"?>
<!-- Exparser's references, once their lines are wrapped in <exparser> and <bibl>. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:mode name="private:exparser" on-no-match="shallow-copy"/>

  <xsl:template match="given-names" mode="private:exparser">
    <forename><xsl:apply-templates mode="#current"/></forename>
  </xsl:template>

  <xsl:template match="year" mode="private:exparser">
    <date><xsl:apply-templates mode="#current"/></date>
  </xsl:template>

  <xsl:template match="title | article-title" mode="private:exparser">
    <title level="{private:title-level(., exists(../source[private:source-level(.) = ('j', 'm')]))}">
      <xsl:apply-templates mode="#current"/>
    </title>
  </xsl:template>

  <xsl:template match="source[private:source-level(.)]" mode="private:exparser" priority="1">
    <title level="{private:source-level(.)}"><xsl:apply-templates mode="#current"/></title>
  </xsl:template>

  <!-- A source is a journal, a containing book, a series or a remark; its neighbours tell which. -->
  <xsl:function name="private:source-level" as="xs:string?">
    <xsl:param name="source" as="element()"/>
    <xsl:variable name="imprint" as="element()*"
      select="$source/../(publisher | other[private:is-place(.)])"/>
    <xsl:sequence select="
      if (crf:starts-as-genre($source) or matches($source, 'manus[ck]ript|unpublished', 'i')) then ()
      else if ($source/preceding-sibling::editor[preceding-sibling::title]) then 'm'
      else if (matches($source, 'paper|papier|reihe|series|bericht|schriften', 'i')
        and not($source/../fpage)) then 's'
      else if ($source/../(volume | issue) and ($source/../fpage or not($imprint))) then 'j'
      else if ($imprint) then 'm'
      else 'j'"/>
  </xsl:function>

  <xsl:template match="volume | issue | fpage | lpage" mode="private:exparser">
    <biblScope unit="{if (self::volume or self::issue) then local-name() else 'page'}">
      <xsl:apply-templates mode="#current"/>
    </biblScope>
  </xsl:template>

  <xsl:template match="url | identifier" mode="private:exparser">
    <idno><xsl:apply-templates mode="#current"/></idno>
  </xsl:template>

  <!-- Places are filed under other, with editions and remarks. A place is a few capitalised words. -->
  <xsl:function name="private:is-place" as="xs:boolean">
    <xsl:param name="other" as="element()"/>
    <xsl:sequence select="matches(normalize-space($other), '^[A-ZÄÖÜŁ][^0-9:]+$')
      and count(tokenize($other)) le 6 and not(crf:mentions-thesis($other))
      and not(matches($other, concat('online|internet|verfügbar|zugriff|abruf|stand|paper|papier|print',
        '|manus[ck]ript|aufl|ausg|hrsg|^hg|univ|instit|verlag|bericht|erschein|druck|availab|retriev',
        '|januar|februar|märz|april|^mai$|juni|juli|august|ember|ober$|^(bd|vol|nr|no|jg|heft|in)\.?$'), 'i'))"/>
  </xsl:function>

  <xsl:template match="other[private:is-place(.)]" mode="private:exparser" priority="2">
    <pubPlace><xsl:apply-templates mode="#current"/></pubPlace>
  </xsl:template>

  <xsl:template match="other[matches(., 'aufl|edition', 'i')]" mode="private:exparser" priority="1">
    <edition><xsl:apply-templates mode="#current"/></edition>
  </xsl:template>

  <xsl:template match="other | source" mode="private:exparser">
    <xsl:apply-templates mode="#current"/>
  </xsl:template>

</xsl:stylesheet>
