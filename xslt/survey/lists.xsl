<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for a bibliography that is not yet bibl: the blocks that may be its entries or its
     heading. Their lines come first, and then each is a unit.

       block  EVENT  IS-HEAD  IN-TYPED-LIST  HAS-REFERENCE  IN-TABLE  END

     As a heading, a block would hold for the elements before the event END. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="survey.xsl"/>

  <xsl:mode name="private:blocks" on-multiple-match="fail"/>

  <xsl:template match="/">
    <xsl:variable name="blocks" as="element()*">
      <xsl:apply-templates select="*" mode="private:blocks"/>
    </xsl:variable>
    <xsl:for-each select="$blocks">
      <!-- In a Word file, a heading is often a plain paragraph. It holds until the next division. -->
      <xsl:variable name="end" as="element()?" select="
        if (self::*:head) then ../following::*[1]
        else (private:first-division(..)[. >> current()], ../following::*[1])[1]"/>
      <xsl:sequence select="private:line(('block', @src:event, exists(self::*:head),
        exists(ancestor-or-self::*[private:is-typed-list(.)]),
        exists((.//*:bibl | .//*:biblStruct) except .//*:note//*), exists(ancestor::*:table),
        string($end/@src:event)))"/>
    </xsl:for-each>
    <xsl:apply-templates select="$blocks"/>
  </xsl:template>

  <xsl:template match="*" mode="private:blocks" as="element()*">
    <xsl:choose>
      <xsl:when test="local-name() = ('teiHeader', 'note', 'figure', 'lg', 'sp', 'cit', 'bibl',
        'biblStruct', 'biblFull', 'egXML')"/>
      <xsl:when test="local-name() = ('p', 'ab', 'item', 'cell', 'head') and crf:is-tei(.)
        and not(*:p | *:ab | *:list | *:listBibl)">
        <xsl:sequence select="."/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:apply-templates select="*" mode="#current"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- Word sets a numbered list as a table of two columns, with the numbers in the first. -->
  <xsl:template match="*:table" mode="private:blocks" as="element()*">
    <xsl:apply-templates select=".[not(*:row/*:cell[3])]/*:row/*:cell[last()]" mode="#current"/>
  </xsl:template>

  <xsl:key name="private:divisions" match="*[starts-with(local-name(), 'div')]" use="../@src:event"/>

  <xsl:function name="private:first-division" as="element()?">
    <xsl:param name="parent" as="node()"/>
    <xsl:sequence select="key('private:divisions', $parent/@src:event, root($parent))[1]"/>
  </xsl:function>

  <xsl:function name="private:is-typed-list" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="exists($element/(@type, @subtype, @rend)[matches(.,
      'bibl?($|[^a-z]|iogr|ist|list|entry)|references|works.?cited|literaturverz', 'i')])"/>
  </xsl:function>

</xsl:stylesheet>
