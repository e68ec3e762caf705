<?xml version="1.0" encoding="UTF-8"?>
<!-- Tells refcrf's annotator what to label and how, as lines of tab-separated values. It needs the
     src: attributes that refcrf adds, so it is not for use on its own.

       pattern  TOKEN-PATTERN
       write    LABEL  ELEMENT  ATTRIBUTE  VALUE  MAY-STAND-IN-A-PHRASE
       element  NAME  MAY-BE-WRAPPED  MAY-HOLD
       schema   WITHOUT  ENCLOSES  ENTERS
       unit     EVENT  LINE  IN-HEADER  HAS-FIELDS
       run      LENGTH  READ-AS  STYLE  GIVEN-FIELD -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="../modules/reading.xsl"/>
  <xsl:import href="../modules/write-back.xsl"/>

  <xsl:output method="text"/>

  <!-- references, marked, notes, schema, or settings for what holds in every document. -->
  <xsl:param name="survey" as="xs:string" select="'references'"/>

  <xsl:template match="/">
    <xsl:choose>
      <xsl:when test="$survey eq 'settings'">
        <xsl:sequence select="own:line(('pattern', $crf:token-pattern))"/>
        <xsl:for-each select="$crf:written-as">
          <xsl:sequence select="own:line(('write', @label, @element, string(@attribute),
            string(@value), @element = $crf:phrase-elements))"/>
        </xsl:for-each>
        <xsl:for-each select="distinct-values(($crf:wrappable, $crf:containers?*))">
          <xsl:variable name="name" as="xs:string" select="."/>
          <xsl:sequence select="own:line(('element', ., . = $crf:wrappable,
            string(map:keys($crf:containers)[$crf:containers(.) = $name])))"/>
        </xsl:for-each>
      </xsl:when>
      <xsl:when test="$survey eq 'schema'">
        <xsl:sequence select="crf:house-schema(.)
          ! own:line(('schema', @without, @encloses, @enters))"/>
      </xsl:when>
      <xsl:when test="$survey eq 'notes'">
        <xsl:apply-templates select="//*:note[crf:is-footnote(.)]"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:apply-templates select="//*:bibl[crf:is-reference(.)]"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <!-- Most references are plain text, which needs no runs. -->
  <xsl:template match="*[not(*)]">
    <xsl:value-of select="concat('unit&#9;', @src:event, '&#9;', @src:line, '&#9;',
      exists(ancestor::*:teiHeader), '&#9;false&#10;')"/>
  </xsl:template>

  <xsl:template match="*">
    <xsl:variable name="marked" as="xs:boolean" select="self::*:bibl and crf:has-fields(.)"/>
    <xsl:sequence select="own:line(('unit', @src:event, @src:line,
      exists(ancestor::*:teiHeader), $marked))"/>
    <xsl:for-each select="crf:runs(.)">
      <xsl:sequence select="own:line(('run', ?length,
        if (map:contains(., 'above')) then 'source' else ?text,
        if (?above) then crf:typography(?above) else '',
        if ($marked and ?above[crf:is-field(.) and not(self::*:bibl or self::*:relatedItem)])
        then crf:field(?above)
        else if ($survey eq 'notes' and ?above[self::*:bibl or self::*:biblStruct or self::*:biblFull])
        then 'bibl' else ''))"/>
    </xsl:for-each>
  </xsl:template>

  <!-- marked.xsl replaces this. -->
  <xsl:function name="crf:field" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="''"/>
  </xsl:function>

  <xsl:function name="own:line" as="text()">
    <xsl:param name="values" as="item()*"/>
    <xsl:value-of select="string-join($values ! string(), '&#9;') || '&#10;'"/>
  </xsl:function>

</xsl:stylesheet>
