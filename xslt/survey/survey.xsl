<?xml version="1.0" encoding="UTF-8"?>
<!-- Tells refcrf's annotator what to label and how, as lines of tab-separated values. It needs the
     src: attributes that refcrf adds, so it is not for use on its own.

       pattern  TOKEN-PATTERN
       limits   LONGEST  CUE-WORDS  LIMITED-ELEMENTS  OPTIONAL-ATTRIBUTES
       editing  CHECKED  LASTING-ATTRIBUTES  FIELD-ELEMENTS
       write    LABEL  ELEMENT  ATTRIBUTE  VALUE  OTHERWISE  INNER  NEVER  IN-PHRASE  VITAL  ALONE
       element  NAME  MAY-BE-WRAPPED  MAY-HOLD
       markup   NAME  FOLDER  NAMESPACE  ROOTS  TELLTALES  OPTIONAL
       schema   LOCATION  WITHOUT  ENCLOSES  ENTERS
       unit     EVENT  LINE  IN-HEADER  HAS-FIELDS  IS-INNER  IS-SETTLED
       run      LENGTH  READ-AS  STYLE  GIVEN-FIELD -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="../modules/reading.xsl"/>
  <xsl:import href="../modules/vocabularies.xsl"/>
  <xsl:import href="../modules/write-back.xsl"/>

  <xsl:output method="text"/>

  <!-- references, marked, notes, or settings for what holds in every document. -->
  <xsl:param name="survey" as="xs:string" select="'references'"/>

  <xsl:template match="/">
    <xsl:choose>
      <xsl:when test="$survey eq 'settings'">
        <xsl:sequence select="private:line(('pattern', $crf:token-pattern))"/>
        <xsl:sequence select="private:line(('limits', $crf:longest, $crf:cue-words,
          string-join($crf:limited, ' '), string-join($crf:optional-attributes, ' ')))"/>
        <xsl:sequence select="private:line(('editing', 'urn:refcrf:checked', string-join($crf:lasting-attributes, ' '),
          string-join(map:keys($private:field-elements), ' ')))"/>
        <xsl:for-each select="$crf:written-as">
          <xsl:sequence select="private:line(('write', @label, @element, string(@attribute),
            string(@value), string(@otherwise), string(@inner), string(@never),
            @phrase or @element = $crf:phrase-elements, exists(@vital), exists(@alone)))"/>
        </xsl:for-each>
        <xsl:for-each select="distinct-values(($crf:wrappable, $crf:containers?*))">
          <xsl:variable name="name" as="xs:string" select="."/>
          <xsl:sequence select="private:line(('element', ., . = $crf:wrappable,
            string(map:keys($crf:containers)[$crf:containers(.) = $name])))"/>
        </xsl:for-each>
        <xsl:sequence select="$crf:vocabularies
          ! private:line(('markup', @name, string(@folder), @namespace, string(@roots), string(@telltales),
            string(@optional)))"/>
        <xsl:sequence select="$crf:house-schemas
          ! private:line(('schema', @location, @without, @encloses, @enters, string(@unlinked)))"/>
      </xsl:when>
      <xsl:when test="$survey eq 'notes'">
        <xsl:apply-templates select="//*:note[crf:is-footnote(.)]"/>
      </xsl:when>
      <xsl:otherwise>
        <!-- A bibl that is only a level of another is a unit too, until it has fields. -->
        <xsl:apply-templates select="//*:bibl[crf:is-cited(.) or private:is-plain-level(.)]"/>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:function name="private:is-plain-level" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:bibl and crf:is-tei($element) and not(crf:has-fields($element))
      and not(crf:is-cited($element))"/>
  </xsl:function>

  <!-- All of it is given, so the model adds nothing, even where a person took every label off. -->
  <xsl:template priority="1" match="*:bibl[@status or @ana or @resp][$survey = ('references', 'marked', 'fields')]
    [private:is-settled(.)] | *:note[$survey eq 'notes'][crf:is-confirmed(.)]">
    <xsl:sequence select="private:unit(., exists(self::*:bibl))"/>
    <xsl:sequence select="crf:runs(.) ! private:run(., if ($survey eq 'notes') then 'bibl' else 'note')"/>
  </xsl:template>

  <!-- Most references are plain text, which needs no runs. -->
  <xsl:template match="*[not(*)]">
    <xsl:sequence select="private:unit(., false())"/>
  </xsl:template>

  <!-- Most of the rest have only italics and the like. This gives what the next template would. -->
  <xsl:template priority="0.75" match="*:bibl[*:hi][not(*[not(self::*:hi) or * or @break])]">
    <xsl:sequence select="private:unit(., false())"/>
    <xsl:value-of separator="" select="(* | text()) ! (
      if (self::*) then text() ! concat('run&#9;', string-length(), '&#9;source&#9;', crf:typography(..), '&#9;&#10;')
      else concat('run&#9;', string-length(), '&#9;source&#9;&#9;&#10;'))"/>
  </xsl:template>

  <xsl:template match="*">
    <xsl:variable name="marked" as="xs:boolean" select="self::*:bibl and private:is-marked(.)"/>
    <xsl:variable name="has-levels" as="xs:boolean" select="exists(descendant::*:bibl)"/>
    <xsl:sequence select="private:unit(., $marked)"/>
    <!-- Unless it is to be completed, a marked reference is only counted. -->
    <xsl:for-each select="if ($marked and $survey eq 'references') then () else crf:runs(.)">
      <xsl:sequence select="private:run(.,
        if ($survey eq 'notes')
        then 'bibl'[current()?above[self::*:bibl or self::*:biblStruct or self::*:biblFull or @src:given]]
        else if ($marked and ?above[crf:is-field(.) and not(self::*:bibl or self::*:relatedItem)])
        then crf:field(?above)
        else if ($has-levels and ?above[self::*:bibl]
          [not($marked) or private:is-plain-level(.) or parent::*:relatedItem[@type][not(crf:is-container(.))]])
        then 'note' else ())"/>
    </xsl:for-each>
  </xsl:template>

  <!-- A bibl straight inside a plain reference does not make that a marked one. -->
  <xsl:function name="private:is-marked" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="crf:has-fields($reference) and (some $child in $reference/* satisfies
      not(crf:is-aside($child) or private:is-plain-level($child))
      and (crf:is-field($child) or crf:has-fields($child)))"/>
  </xsl:function>

  <xsl:function name="private:unit" as="text()">
    <xsl:param name="unit" as="element()"/>
    <xsl:param name="marked" as="xs:boolean"/>
    <xsl:value-of select="$unit ! concat('unit&#9;', @src:event, '&#9;', @src:line, '&#9;',
      exists(ancestor::*:teiHeader), '&#9;', $marked, '&#9;',
      self::*:bibl and (@src:inner or ancestor::*:biblStruct or ancestor::*:bibl and not(crf:is-cited(.))), '&#9;',
      private:is-settled(.), '&#10;')"/>
  </xsl:function>

  <!-- A person has confirmed or corrected it, or its fields are given apart from any printed text. -->
  <xsl:function name="private:is-settled" as="xs:boolean">
    <xsl:param name="unit" as="element()"/>
    <xsl:sequence select="$unit ! (@src:structured or @src:printed or (@status or @ana or @resp or self::*:note)
      and (crf:is-confirmed(.) or crf:marks(.) = 'draft' or @status = 'draft' and .//@cert))"/>
  </xsl:function>

  <xsl:function name="private:run" as="text()">
    <xsl:param name="run" as="map(*)"/>
    <xsl:param name="given" as="xs:string?"/>
    <xsl:value-of select="$run ! concat('run&#9;', ?length, '&#9;',
      if (map:contains(., 'above')) then 'source' else ?text, '&#9;',
      if (?above) then crf:typography(?above) else '', '&#9;', $given, '&#10;')"/>
  </xsl:function>

  <!-- marked.xsl replaces these two. -->
  <xsl:function name="crf:is-container" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="false()"/>
  </xsl:function>

  <xsl:function name="crf:field" as="xs:string">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="''"/>
  </xsl:function>

  <xsl:function name="private:line" as="text()">
    <xsl:param name="values" as="item()*"/>
    <xsl:value-of select="string-join($values ! string(), '&#9;') || '&#10;'"/>
  </xsl:function>

</xsl:stylesheet>
