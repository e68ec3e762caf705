<?xml version="1.0" encoding="UTF-8"?>
<!-- Adds comments to a Word file. The result is JSON: under its role, the XML of each part that
     changes. A run is cut where a comment starts or ends in it, and all else is copied. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="read.xsl"/>

  <xsl:output method="json"/>
  <xsl:mode name="private:copy" on-no-match="shallow-copy"/>

  <!-- JSON: a list of {"text", "start", "end"}. A place is the number of a w:t and an offset in it. -->
  <xsl:param name="comments" as="xs:string" required="yes"/>

  <xsl:variable name="private:texts" as="element()*" select="//w:t"/>

  <!-- Comments share their ids with bookmarks and tracked changes. -->
  <xsl:variable name="private:comments" as="map(*)*" select="
    let $taken := max((0, //@w:id ! word:integer(.)[. lt 1000000000]))
    return parse-json($comments)?* ! map:put(., 'id', $taken + position())"/>

  <!-- Under the generate-id of a w:t or of a run, what goes into it or around it. -->
  <xsl:variable name="private:marks" as="map(xs:string, map(*)+)">
    <xsl:variable name="marks" as="map(*)*">
      <xsl:for-each select="$private:comments">
        <xsl:variable name="id" as="xs:integer" select="?id"/>
        <xsl:variable name="start" as="element()" select="private:holder(?start?1)"/>
        <xsl:variable name="end" as="element()" select="private:holder(?end?1)"/>
        <xsl:variable name="after" as="element()" select="(private:end-of-field($end), $end)[1]"/>
        <xsl:variable name="call" as="element()?" select="$end/(ancestor::w:footnote | ancestor::w:endnote)
          ! key('private:call', local-name() || 'Reference' || @w:id)[not(word:is-gone(.))][1]"/>
        <xsl:variable name="usual" as="element()+">
          <w:commentRangeStart w:id="{$id}"/>
          <w:commentRangeEnd w:id="{$id}"/>
          <w:r><w:commentReference w:id="{$id}"/></w:r>
        </xsl:variable>
        <xsl:variable name="elements" as="element()+" select="if ($call) then $usual ! private:either(., ()) else $usual"/>
        <xsl:sequence select="map {generate-id($start): map {'at': ?start?2, 'element': $elements[1], 'opens': true()}},
          map {generate-id($end): map {'at': ?end?2, 'element': $elements[2]}},
          map {generate-id($after): map {'at': ?end?2, 'element': $elements[3]}},
          $call ! map {generate-id(..): map {'element': private:either((), $usual[3])}}"/>
      </xsl:for-each>
    </xsl:variable>
    <xsl:sequence select="map:merge($marks, map {'duplicates': 'combine'})"/>
  </xsl:variable>

  <xsl:key name="private:call" match="w:footnoteReference | w:endnoteReference" use="local-name() || @w:id"/>

  <!-- With a comment in a note, LibreOffice 7.4 refuses the file or empties the notes that follow, also
       where their part has a relationship to the comments. So Word, which knows the namespace of its
       version 2013, gets the comment there, and other programs at the note's call. -->
  <xsl:function name="private:either" as="element()">
    <xsl:param name="for-word" as="element()?"/>
    <xsl:param name="for-others" as="element()?"/>
    <mc:AlternateContent>
      <xsl:namespace name="w15" select="'http://schemas.microsoft.com/office/word/2012/wordml'"/>
      <mc:Choice Requires="w15"><xsl:sequence select="$for-word"/></mc:Choice>
      <mc:Fallback><xsl:sequence select="$for-others"/></mc:Fallback>
    </mc:AlternateContent>
  </xsl:function>

  <!-- Word has no comments inside a text box, so they go on the run that anchors it. -->
  <xsl:function name="private:holder" as="element()">
    <xsl:param name="number" as="xs:double"/>
    <xsl:sequence select="$private:texts[$number] ! (ancestor::w:txbxContent/ancestor::w:r, .)[1]"/>
  </xsl:function>

  <!-- A reference manager would take a comment's mark inside its field for a change by the author. -->
  <xsl:function name="private:end-of-field" as="element()?">
    <xsl:param name="text" as="element()"/>
    <xsl:variable name="begin" as="element()?" select="$text/accumulator-before('word:open')[self::w:fldChar][last()]"/>
    <xsl:sequence select="$text[$begin]/ancestor::w:p[1]/descendant::w:r[w:fldChar][. >> $text]
      [not(accumulator-after('word:open') intersect $begin)][1]"/>
  </xsl:function>

  <xsl:template match="/">
    <xsl:variable name="old" as="element()?" select="package/part/w:comments"/>
    <xsl:variable name="list" as="element()">
      <w:comments>
        <xsl:sequence select="$old/(namespace::*[name() ne 'w'], @*, node()), $private:comments ! private:comment(.)"/>
      </w:comments>
    </xsl:variable>
    <xsl:map>
      <xsl:map-entry key="'comments'" select="private:serialised($list)"/>
      <xsl:for-each select="package/part[w:document] | ($private:comments?start?1 ! private:holder(.))/ancestor::part">
        <xsl:variable name="copy" as="element()">
          <xsl:apply-templates select="*[1]" mode="private:copy"/>
        </xsl:variable>
        <xsl:map-entry key="string(@role)" select="private:serialised($copy)"/>
      </xsl:for-each>
    </xsl:map>
  </xsl:template>

  <xsl:function name="private:serialised" as="xs:string">
    <xsl:param name="root" as="element()"/>
    <xsl:sequence select="serialize($root, map {'omit-xml-declaration': true()})"/>
  </xsl:function>

  <xsl:function name="private:comment" as="element()">
    <xsl:param name="comment" as="map(*)"/>
    <w:comment w:id="{$comment?id}" w:author="refcrf" w:initials="R">
      <w:p>
        <w:r><w:annotationRef/></w:r>
        <w:r><w:t xml:space="preserve"><xsl:value-of select="$comment?text"/></w:t></w:r>
      </w:p>
    </w:comment>
  </xsl:function>

  <xsl:template match="w:r[(., w:t) ! map:contains($private:marks, generate-id()) = true()]" mode="private:copy">
    <xsl:variable name="run" as="element()" select="."/>
    <xsl:variable name="around" as="map(*)*" select="$private:marks(generate-id())"/>
    <xsl:sequence select="$around[?opens]?element"/>
    <xsl:for-each-group select="*[not(self::w:rPr)] ! private:cut(.)" group-starting-with="*[private:is-mark(.)]">
      <xsl:variable name="mark" as="element()?" select=".[private:is-mark(.)]"/>
      <xsl:variable name="content" as="element()*" select="current-group()[not(. is $mark)]"/>
      <xsl:sequence select="$mark"/>
      <xsl:copy select="$run[$content]">
        <xsl:sequence select="@*"/>
        <xsl:apply-templates select="w:rPr" mode="private:copy">
          <xsl:with-param name="after" select="$mark" tunnel="yes"/>
        </xsl:apply-templates>
        <xsl:sequence select="$content"/>
      </xsl:copy>
    </xsl:for-each-group>
    <xsl:sequence select="$around[not(?opens)]?element"/>
  </xsl:template>

  <!-- Each piece of a run has its tracked change of format, under an id of its own. -->
  <xsl:template match="w:rPrChange/@w:id" mode="private:copy">
    <xsl:param name="after" as="element()?" tunnel="yes"/>
    <xsl:attribute name="w:id" select="($after ! (xs:integer(.//@w:id)
      + count($private:comments) * (if (descendant-or-self::w:commentRangeStart) then 1 else 2)), .)[1]"/>
  </xsl:template>

  <xsl:function name="private:is-mark" as="xs:boolean">
    <xsl:param name="piece" as="element()"/>
    <xsl:sequence select="empty($piece/(.. | self::w:t))"/>
  </xsl:function>

  <xsl:function name="private:cut" as="element()*">
    <xsl:param name="child" as="element()"/>
    <xsl:variable name="marks" as="map(*)*" select="$private:marks(generate-id($child))"/>
    <xsl:variable name="cuts" as="xs:double*" select="sort(distinct-values((0, $marks?at, string-length($child))))"/>
    <xsl:sequence select="$child[empty($marks)]"/>
    <xsl:for-each select="$cuts[exists($marks)]">
      <xsl:variable name="at" as="xs:double" select="."/>
      <xsl:sequence select="$marks[?at eq $at]?element"/>
      <xsl:for-each select="$cuts[. gt $at][1]">
        <w:t xml:space="preserve"><xsl:value-of select="substring($child, $at + 1, . - $at)"/></w:t>
      </xsl:for-each>
    </xsl:for-each>
  </xsl:function>

</xsl:stylesheet>
