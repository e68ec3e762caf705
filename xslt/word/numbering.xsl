<?xml version="1.0" encoding="UTF-8"?>
<!-- The numbers that Word prints before paragraphs and for notes. The file does not hold them. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:key name="private:list" match="w:num" use="@w:numId"/>
  <xsl:key name="private:definition" match="w:abstractNum" use="@w:abstractNumId"/>

  <!-- Under the generate-id of each paragraph in a list, its depth and its label, which is empty for
       a bullet. Lists with one definition count on from each other, unless they say where they start. -->
  <xsl:variable name="word:list-items" as="map(xs:string, map(*))">
    <xsl:map>
      <xsl:iterate select="/package/part//w:p[word:properties(.)/w:numPr][not(word:is-gone(.) or word:runs-on(.))]">
        <xsl:param name="counters" as="map(xs:string, map(*))" select="map {}"/>
        <xsl:param name="begun" as="map(xs:string, xs:boolean)" select="map {}"/>
        <xsl:variable name="given" as="element()*" select="word:properties(.) ! w:numPr"/>
        <xsl:variable name="list" as="element()?" select="key('private:list', ($given ! w:numId/@w:val)[1])[1]"/>
        <xsl:variable name="depth" as="xs:integer" select="($given ! w:ilvl ! word:integer(@w:val), 0)[1]"/>
        <xsl:variable name="level" as="element()?" select="$list ! private:level(., $depth)"/>
        <xsl:if test="$level">
          <xsl:variable name="name" as="xs:string" select="string($list/w:abstractNumId[1]/@w:val)"/>
          <xsl:variable name="place" as="xs:string" select="$list/@w:numId || ' ' || $depth"/>
          <xsl:variable name="before" as="map(*)" select="($counters($name), map {})[1]"/>
          <xsl:variable name="now" as="map(*)" select="map:put(map:remove($before, $depth + 1 to 8), $depth, (
            $list[not($begun($place))]/w:lvlOverride[@w:ilvl = string($depth)]/w:startOverride ! word:integer(@w:val),
            $before($depth) + 1, private:start($level))[1])"/>
          <xsl:map-entry key="generate-id()" select="map {'depth': $depth, 'label': private:label($list, $level, $now)}"/>
          <xsl:next-iteration>
            <xsl:with-param name="counters" select="map:put($counters, $name, $now)"/>
            <xsl:with-param name="begun" select="map:put($begun, $place, true())"/>
          </xsl:next-iteration>
        </xsl:if>
      </xsl:iterate>
    </xsl:map>
  </xsl:variable>

  <!-- A definition may only name the list style that another one defines. -->
  <xsl:function name="private:level" as="element()?">
    <xsl:param name="list" as="element()"/>
    <xsl:param name="depth" as="xs:integer"/>
    <xsl:variable name="definition" as="element()*"
      select="key('private:definition', $list/w:abstractNumId/@w:val, root($list))"/>
    <xsl:sequence select="($list/w:lvlOverride/w:lvl, $definition/w:lvl,
      $definition[w:numStyleLink]/../w:abstractNum[w:styleLink/@w:val = $definition/w:numStyleLink/@w:val]/w:lvl)
      [@w:ilvl = string($depth)][1]"/>
  </xsl:function>

  <xsl:function name="private:start" as="xs:integer">
    <xsl:param name="level" as="element()?"/>
    <xsl:sequence select="($level/w:start ! word:integer(@w:val), 1)[1]"/>
  </xsl:function>

  <xsl:function name="private:label" as="xs:string">
    <xsl:param name="list" as="element()"/>
    <xsl:param name="level" as="element()"/>
    <xsl:param name="counters" as="map(*)"/>
    <xsl:variable name="pieces" as="xs:string*">
      <xsl:analyze-string select="string($level[not(w:numFmt/@w:val = 'bullet')]/w:lvlText[1]/@w:val)" regex="%([1-9])">
        <xsl:matching-substring>
          <xsl:variable name="depth" as="xs:integer" select="xs:integer(regex-group(1)) - 1"/>
          <xsl:sequence select="private:level($list, $depth)
            ! private:formatted(($counters($depth), private:start(.))[1], (.//w:numFmt/@w:val)[last()])"/>
        </xsl:matching-substring>
        <xsl:non-matching-substring><xsl:sequence select="."/></xsl:non-matching-substring>
      </xsl:analyze-string>
    </xsl:variable>
    <xsl:sequence select="normalize-space(string-join($pieces))"/>
  </xsl:function>

  <xsl:function name="private:formatted" as="xs:string">
    <xsl:param name="number" as="xs:integer"/>
    <xsl:param name="format" as="xs:string?"/>
    <xsl:sequence select="
      if ($format eq 'none') then ''
      else if ($format eq 'chicago' and $number = 1 to 40)
      then string-join((0 to ($number - 1) idiv 4) ! substring('*†‡§', ($number - 1) mod 4 + 1, 1))
      else format-integer($number, (map {'lowerRoman': 'i', 'upperRoman': 'I', 'lowerLetter': 'a',
        'upperLetter': 'A', 'decimalZero': '01'}(string($format)), '1')[1])"/>
  </xsl:function>

  <!-- Under the generate-id of each call of a note. One with a mark of its own is not counted. -->
  <xsl:variable name="word:note-numbers" as="map(xs:string, xs:string)">
    <xsl:variable name="body" as="element()*" select="/package/part/w:document/w:body"/>
    <xsl:map>
      <xsl:for-each select="'footnote', 'endnote'">
        <xsl:variable name="kind" as="xs:string" select="."/>
        <xsl:variable name="general" as="element()*" select="$body/../../../part/w:settings/*[local-name() eq $kind || 'Pr']"/>
        <xsl:variable name="sections" as="array(element()*)*">
          <!-- A section's properties stand in its last paragraph, but before the runs. -->
          <xsl:for-each-group select="$body/*" group-ending-with="*[w:pPr/w:sectPr]">
            <xsl:sequence select="[(current-group()[last()]/(self::w:sectPr, w:pPr/w:sectPr)/*[local-name() eq $kind || 'Pr'], $general),
              (current-group()//(w:footnoteReference | w:endnoteReference))[starts-with(local-name(), $kind)]
                [not(word:has-custom-mark(.) or word:is-gone(.))]]"/>
          </xsl:for-each-group>
        </xsl:variable>
        <xsl:iterate select="$sections">
          <xsl:param name="next" as="xs:integer?" select="()"/>
          <xsl:variable name="first" as="xs:integer" select="($next[not((current()(1) ! w:numRestart/@w:val)[1] = 'eachSect')],
            ?1 ! w:numStart ! word:integer(@w:val), 1)[1]"/>
          <xsl:variable name="format" as="xs:string?" select="(?1 ! w:numFmt/@w:val, 'lowerRoman'[$kind eq 'endnote'])[1]"/>
          <xsl:sequence select="?2 ! map {generate-id(): private:formatted($first + position() - 1, $format)}"/>
          <xsl:next-iteration>
            <xsl:with-param name="next" select="$first + count(?2)"/>
          </xsl:next-iteration>
        </xsl:iterate>
      </xsl:for-each>
    </xsl:map>
  </xsl:variable>

  <xsl:function name="word:has-custom-mark" as="xs:boolean">
    <xsl:param name="call" as="element()"/>
    <xsl:sequence select="$call/@w:customMarkFollows = ('1', 'true', 'on')"/>
  </xsl:function>

</xsl:stylesheet>
