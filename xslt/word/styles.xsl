<?xml version="1.0" encoding="UTF-8"?>
<!-- How a paragraph or a run is formatted, directly or by its styles. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:styles" as="element()*" select="/package/part/w:styles/w:style"/>
  <xsl:variable name="private:default-style" as="xs:string"
    select="string($private:styles[@w:type = 'paragraph'][@w:default = ('1', 'true', 'on')][1]/@w:styleId)"/>

  <!-- Under each id, the style and then those that it is based on. -->
  <xsl:variable name="private:lineages" as="map(xs:string, element()*)"
    select="map:merge($private:styles ! map {string(@w:styleId): private:lineage(., 20)})"/>

  <xsl:key name="private:style" match="w:style" use="@w:styleId"/>

  <xsl:function name="private:lineage" as="element()+">
    <xsl:param name="style" as="element()"/>
    <xsl:param name="most" as="xs:integer"/>
    <xsl:sequence select="$style, key('private:style', $style[$most gt 0]/w:basedOn/@w:val, root($style))[1]
      ! private:lineage(., $most - 1)"/>
  </xsl:function>

  <xsl:function name="word:styles" as="element()*">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:sequence select="$private:lineages(string(($paragraph/w:pPr/w:pStyle/@w:val, $private:default-style)[1]))"/>
  </xsl:function>

  <!-- A paragraph's w:pPr elements. The first that has a property decides it. -->
  <xsl:function name="word:properties" as="element()*">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:sequence select="$paragraph/w:pPr, word:styles($paragraph) ! w:pPr"/>
  </xsl:function>

  <!-- A style's id is translated with Word, but the name of a built-in style is always English. -->
  <xsl:function name="word:role" as="xs:string?">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:variable name="name" as="xs:string" select="lower-case(string(word:styles($paragraph)[1]/w:name[1]/@w:val))"/>
    <xsl:sequence select="
      if ($name = ('title', 'subtitle', 'caption')) then $name
      else if (matches($name, '^(toc|contents|index) \d|^table of figures')) then 'contents'
      else if (matches($name, 'heading|title')) then 'heading'
      else if (matches($name, 'bibliogra|references?($|[^ ]| (list|item|entry))|works.?cited')) then 'bibliography'
      else if (matches($name, 'quot|^block text')) then 'quotation'
      else ()"/>
  </xsl:function>

  <!-- From 1, for a heading. Level 9 in the file stands for body text. -->
  <xsl:function name="word:level" as="xs:integer?">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:variable name="name" as="xs:string" select="string(word:styles($paragraph)[1]/w:name[1]/@w:val)"/>
    <xsl:sequence select="(
      word:properties($paragraph) ! w:outlineLvl/@w:val ! (word:integer(.) + 1),
      $name[matches(., 'heading ?[1-9]$', 'i')] ! xs:integer(substring(., string-length())))[1][. = 1 to 9]"/>
  </xsl:function>

  <!-- How far in the first line starts, in twentieths of a point. Strict OOXML may give a unit. -->
  <xsl:function name="word:indent" as="xs:double">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:variable name="indents" as="element()*" select="word:properties($paragraph) ! w:ind"/>
    <xsl:variable name="first" as="attribute()?" select="($indents ! (@w:hanging[. ne '0'], @w:firstLine))[1]"/>
    <xsl:sequence select="private:length(($indents ! (@w:left, @w:start))[1])
      + private:length($first) * (if (local-name($first) eq 'hanging') then -1 else 1)"/>
  </xsl:function>

  <xsl:function name="private:length" as="xs:double">
    <xsl:param name="value" as="xs:string?"/>
    <xsl:sequence select="((number(replace($value, '[a-z]+$', ''))
      * (map {'pt': 20, 'mm': 56.7, 'cm': 567, 'in': 1440}(replace($value, '[^a-z]', '')), 1)[1])[. = .], 0)[1]"/>
  </xsl:function>

  <xsl:function name="word:integer" as="xs:integer?">
    <xsl:param name="value" as="xs:string?"/>
    <xsl:sequence select="$value[. castable as xs:integer] ! xs:integer(.)"/>
  </xsl:function>

  <xsl:variable name="private:renditions" as="map(xs:string, xs:string)" select="map {
    'i': 'italic', 'smallCaps': 'smallcaps', 'b': 'bold', 'caps': 'uppercase', 'strike': 'strikethrough',
    'vanish': 'hidden', 'u': 'underline', 'vertAlign': ''}"/>

  <!-- For each property that these w:rPr elements set, its word in @rend, or '' where it is off. -->
  <xsl:function name="private:settings" as="map(xs:string, xs:string)">
    <xsl:param name="properties" as="element()*"/>
    <xsl:sequence select="map:merge($properties ! *[map:contains($private:renditions, local-name())] ! map {
      local-name(): if (@w:val = ('0', 'false', 'off', 'none', 'baseline')) then ''
        else if (self::w:vertAlign) then string(@w:val) else $private:renditions(local-name())})"/>
  </xsl:function>

  <xsl:variable name="private:style-settings" as="map(xs:string, map(*))"
    select="map:merge(map:keys($private:lineages) ! map {.: private:settings($private:lineages(.) ! w:rPr)})"/>

  <xsl:function name="word:paragraph-settings" as="map(*)">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:sequence select="($private:style-settings(string(word:styles($paragraph)[1]/@w:styleId)), map {})[1]"/>
  </xsl:function>

  <!-- Italics by a character style are upright in a paragraph whose style is italic. -->
  <xsl:function name="word:rendition" as="xs:string">
    <xsl:param name="run" as="element()"/>
    <xsl:param name="of-paragraph" as="map(*)"/>
    <xsl:variable name="direct" as="map(*)" select="private:settings($run/w:rPr)"/>
    <xsl:variable name="of-style" as="map(*)"
      select="($run/w:rPr/w:rStyle/@w:val ! $private:style-settings(string()), map {})[1]"/>
    <xsl:sequence select="if (map:size($direct) + map:size($of-style) + map:size($of-paragraph) eq 0) then ''
      else string-join(('i', 'smallCaps', 'b', 'caps', 'strike', 'vanish', 'u', 'vertAlign') ! ($direct(.),
        if (not(. = ('u', 'vertAlign')) and $of-style(.) and $of-paragraph(.)) then ''
        else ($of-style(.), $of-paragraph(.)))[1][.], ' ')"/>
  </xsl:function>

</xsl:stylesheet>
