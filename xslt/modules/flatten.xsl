<?xml version="1.0" encoding="UTF-8"?>
<!-- Flattens a reference or a note into runs of text. A run is a map:
       text    what a reader reads
       length  how many characters of the source it stands for
       above   the elements above it inside the reference, outermost first
     A run with no "above" is not read as it stands: an aside, a break, or the gap in a broken word. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:mode name="private:flatten" on-multiple-match="fail"/>

  <xsl:function name="crf:runs" as="map(*)*">
    <xsl:param name="unit" as="element()"/>
    <xsl:apply-templates select="$unit/node()" mode="private:flatten"/>
  </xsl:function>

  <xsl:template match="*" mode="private:flatten" as="map(*)*">
    <xsl:param name="above" as="element()*" select="()"/>
    <xsl:choose>
      <xsl:when test="@src:read-as">
        <xsl:sequence select="private:unread(@src:read-as, string-length(.))"/>
      </xsl:when>
      <xsl:when test="crf:is-aside(.)">
        <xsl:sequence select="private:unread(if (self::*:note) then ' ' else '', string-length(.))"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="break" as="map(*)?" select="
          if (private:joins(.)) then ()
          else if (local-name() = ('lb', 'p', 'ab', 'item', 'l')) then private:unread('&#x2028;', 0)
          else if (self::*:space) then private:unread(' ', 0)
          else ()"/>
        <xsl:sequence select="$break"/>
        <xsl:apply-templates mode="#current">
          <xsl:with-param name="above" select="$above, ."/>
        </xsl:apply-templates>
        <xsl:sequence select="$break[current()/node()]"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- These hold only elements, so their white space is indentation. -->
  <xsl:template mode="private:flatten" as="map(*)*" priority="1"
    match="text()[parent::*:choice or parent::*:subst or parent::*:app or parent::*:rdgGrp]
      [not(normalize-space())]">
    <xsl:sequence select="private:unread('', string-length(.))"/>
  </xsl:template>

  <xsl:template match="text()" mode="private:flatten" as="map(*)*">
    <xsl:param name="above" as="element()*" select="()"/>
    <xsl:variable name="headless" as="xs:string" select="
      if (preceding-sibling::node()[1]/self::*[private:joins(.)])
      then replace(., '^[ \t\r\n]+', '') else string()"/>
    <xsl:variable name="text" as="xs:string" select="
      if (following-sibling::node()[1]/self::*[private:joins(.)])
      then replace($headless, '[\-&#xAC;&#x2010;][ \t\r\n]*$|[ \t\r\n]+$', '') else $headless"/>
    <xsl:sequence select="
      (string-length(.) - string-length($headless))[. gt 0] ! private:unread('', .),
      map {'text': $text, 'length': string-length($text), 'above': $above}[$text],
      (string-length($headless) - string-length($text))[. gt 0] ! private:unread('', .)"/>
  </xsl:template>

  <xsl:function name="private:joins" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/@break = 'no'"/>
  </xsl:function>

  <xsl:function name="private:unread" as="map(*)">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="length" as="xs:integer"/>
    <xsl:sequence select="map {'text': $text, 'length': $length}"/>
  </xsl:function>

</xsl:stylesheet>
