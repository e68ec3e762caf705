<?xml version="1.0" encoding="UTF-8"?>
<!-- AnyStyle's XML. Its fields keep their punctuation and markers, which rule v3 trims. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:mode name="private:anystyle" on-no-match="shallow-copy"/>

  <xsl:template match="sequence" mode="private:anystyle">
    <bibl>
      <xsl:copy-of select="@*"/>
      <xsl:for-each select="*">
        <xsl:apply-templates select="." mode="#current"/>
        <xsl:text> </xsl:text>
      </xsl:for-each>
    </bibl>
  </xsl:template>

  <xsl:template match="sequence/*" mode="private:anystyle" priority="-0.1">
    <xsl:apply-templates mode="#current"/>
  </xsl:template>

  <!-- Some records carry their database's italics as literal tags. -->
  <xsl:template match="sequence//text()" mode="private:anystyle">
    <xsl:value-of select="replace(., '&lt;/?italic>', '')"/>
  </xsl:template>

  <xsl:template match="author | editor | date | publisher | edition" mode="private:anystyle">
    <xsl:copy><xsl:apply-templates mode="#current"/></xsl:copy>
  </xsl:template>

  <xsl:template match="director | producer" mode="private:anystyle">
    <author><xsl:apply-templates mode="#current"/></author>
  </xsl:template>

  <xsl:template match="translator" mode="private:anystyle">
    <editor role="translator"><xsl:apply-templates mode="#current"/></editor>
  </xsl:template>

  <xsl:template match="title" mode="private:anystyle">
    <title level="{private:title-level(., exists(../(journal | container-title)))}">
      <xsl:apply-templates mode="#current"/>
    </title>
  </xsl:template>

  <!-- A container with a volume and no imprint is a journal in all but name. -->
  <xsl:template match="journal | container-title | collection-title" mode="private:anystyle">
    <title level="{
      if (self::collection-title) then 's'
      else if (self::journal or (../volume and not(../(editor | publisher | location))
        and not(matches(., 'proc|conf|sympos|workshop', 'i')))) then 'j'
      else 'm'}">
      <xsl:apply-templates mode="#current"/>
    </title>
  </xsl:template>

  <xsl:template match="location" mode="private:anystyle">
    <pubPlace><xsl:apply-templates mode="#current"/></pubPlace>
  </xsl:template>

  <xsl:template match="pages" mode="private:anystyle">
    <biblScope unit="page"><xsl:apply-templates mode="#current"/></biblScope>
  </xsl:template>

  <xsl:template match="url | doi | isbn" mode="private:anystyle">
    <idno type="{upper-case(local-name())}"><xsl:apply-templates mode="#current"/></idno>
  </xsl:template>

  <!-- AnyStyle joins volume and issue, and some records add the date before or the pages after. -->
  <xsl:template match="volume" mode="private:anystyle">
    <xsl:variable name="date" as="xs:string"
      select="string(analyze-string(., '^[^;]*(1[89]|20)[0-9]{2}[ A-Za-z0-9.\-]*;')/*:match)"/>
    <xsl:variable name="pages" as="xs:string" select="string(analyze-string(string(.[not(../pages)]),
      ': ?[A-Za-z]?[0-9]+(?: ?[\-–]+ ?[A-Za-z]?[0-9]+)?[ .,]*$')/*:match
      [matches(., '[\-–]') or contains(current(), ')')])"/>
    <date><xsl:value-of select="$date"/></date>
    <xsl:sequence select="private:volume-and-issue(substring(., string-length($date) + 1,
      string-length(.) - string-length($date) - string-length($pages)))"/>
    <biblScope unit="page"><xsl:value-of select="$pages"/></biblScope>
  </xsl:template>

  <!-- A number is the issue if it is not the first, or is so marked. -->
  <xsl:function name="private:volume-and-issue" as="node()*">
    <xsl:param name="text" as="xs:string"/>
    <xsl:for-each select="analyze-string($text,
      '[A-Z]?[0-9]+[A-Za-z]?(?: ?[\-–/] ?[0-9]+)?|[IVXLC]{2,}|[IVXLC](?:[ ,.:;()]|$)')/*">
      <xsl:variable name="marked" as="xs:boolean" select="crf:ends-with-issue-marker(preceding-sibling::*[1])"/>
      <xsl:choose>
        <xsl:when test="self::*:match">
          <biblScope unit="{if ($marked or preceding-sibling::*:match
            and not(matches(preceding-sibling::*[1], 'vol|tome|bd|jg', 'i'))) then 'issue' else 'volume'}">
            <xsl:value-of select="."/>
          </biblScope>
        </xsl:when>
        <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:function>

</xsl:stylesheet>
