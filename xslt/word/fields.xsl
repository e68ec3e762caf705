<?xml version="1.0" encoding="UTF-8"?>
<!-- Fields, and what does their job: content controls, hyperlinks and reference managers' bookmarks.
     They nest, and may run over many paragraphs. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- The elements that began the fields which are open here, the innermost first. -->
  <xsl:accumulator name="word:open" as="element()*" initial-value="()">
    <xsl:accumulator-rule match="w:footnote | w:endnote | w:comments" select="()"/>
    <xsl:accumulator-rule match="w:fldChar[@w:fldCharType eq 'begin'][not(word:is-gone(.))]
      | w:fldSimple | w:hyperlink | w:sdt | w:bookmarkStart[private:is-managed(.)]" select="., $value"/>
    <xsl:accumulator-rule match="w:fldChar[@w:fldCharType eq 'end'][not(word:is-gone(.))]"
      select="let $last := $value[self::w:fldChar][1] return $value[not(. is $last)]"/>
    <xsl:accumulator-rule match="w:bookmarkEnd"
      select="let $id := @w:id return $value[not(self::w:bookmarkStart/@w:id = $id)]"/>
    <xsl:accumulator-rule match="w:fldSimple | w:hyperlink | w:sdt" phase="end"
      select="let $closed := . return $value[not(. is $closed)]"/>
  </xsl:accumulator>

  <xsl:function name="private:is-managed" as="xs:boolean">
    <xsl:param name="bookmark" as="element()"/>
    <xsl:sequence select="matches($bookmark/@w:name, '^(Mendeley_Bookmark|ZOTERO_BREF|CSL_BREF)_')"/>
  </xsl:function>

  <!-- Under a bookmark's name, the properties NAME_1, NAME_2 … that hold the pieces of its code. -->
  <xsl:key name="private:pieces" match="part[@role eq 'custom-properties']/*/*" use="replace(@name, '_\d+$', '')"/>
  <xsl:key name="private:address" match="part/link" use="../@role || ' ' || @id"/>

  <!-- Under the generate-id of the element that begins it, each field that matters here. -->
  <xsl:variable name="word:fields" as="map(xs:string, element(field))">
    <xsl:map>
      <xsl:for-each-group select="//w:instrText[not(word:is-gone(.))]"
        group-by="accumulator-before('word:open')[self::w:fldChar][1] ! generate-id()">
        <xsl:sequence select="private:field(current-grouping-key(), string-join(current-group()))"/>
      </xsl:for-each-group>
      <xsl:sequence select="
        //w:fldSimple ! private:field(generate-id(), string(@w:instr)),
        //w:sdt ! private:field(generate-id(), string((w:sdtPr/w:tag/@w:val)[1])),
        //w:hyperlink ! private:field(generate-id(), concat('HYPERLINK &quot;',
          key('private:address', ancestor::part/@role || ' ' || @r:id)[1]/@target, '&quot;',
          @w:anchor ! concat(' \l &quot;', ., '&quot;'))),
        //w:bookmarkStart[private:is-managed(.)] ! private:field(generate-id(), private:stored-code(.))"/>
    </xsl:map>
  </xsl:variable>

  <xsl:function name="private:stored-code" as="xs:string">
    <xsl:param name="bookmark" as="element()"/>
    <xsl:value-of separator="">
      <xsl:perform-sort select="key('private:pieces', $bookmark/@w:name, root($bookmark))">
        <xsl:sort select="number(tokenize(@name, '_')[last()])"/>
      </xsl:perform-sort>
    </xsl:value-of>
  </xsl:function>

  <!-- EndNote's own data is left alone: its citations are read as text. -->
  <xsl:function name="private:field" as="map(xs:string, element(field))?">
    <xsl:param name="id" as="xs:string"/>
    <xsl:param name="code" as="xs:string"/>
    <xsl:variable name="opening" as="xs:string"
      select="normalize-space(replace(substring($code, 1, 100), '^\s*ADDIN\s|[{&lt;].*', '', 's'))"/>
    <xsl:variable name="field" as="element(field)?">
      <xsl:choose>
        <xsl:when test="matches($opening, '^(ZOTERO_BIBL|Mendeley.Bibliography|CSL_BIBLIOGRAPHY|EN\.(SEC\.)?REFLIST'
          || '|Citavi\.?Bibliography|BIBLIOGRAPHY( \\|$))', 'i')">
          <field kind="bibliography"/>
        </xsl:when>
        <xsl:when test="matches($opening, '^(ZOTERO_ITEM|CSL_CITATION|Mendeley Citation)')">
          <field kind="citation" id="{$id}" format="csl">
            <xsl:value-of select="'{' || substring-after($code, '{')"/>
          </field>
        </xsl:when>
        <xsl:when test="starts-with($opening, 'MENDELEY_CITATION_v3_')">
          <field kind="citation" id="{$id}" format="csl" encoding="base64">
            <xsl:value-of select="substring-after($code, '_v3_')"/>
          </field>
        </xsl:when>
        <xsl:when test="$opening eq 'CitaviPlaceholder'">
          <field kind="citation" id="{$id}" format="citavi" encoding="base64">
            <xsl:value-of select="substring-before(substring-after($code, '{'), '}')"/>
          </field>
        </xsl:when>
        <xsl:when test="starts-with($opening, 'CITAVI.PLACEHOLDER ')">
          <field kind="citation" id="{$id}" format="citavi-xml" encoding="base64">
            <xsl:value-of select="subsequence(tokenize(substring-after($code, 'PLACEHOLDER')), 2)" separator=""/>
          </field>
        </xsl:when>
        <xsl:when test="starts-with($opening, 'CITATION ')">
          <field kind="citation" id="{$id}" format="csl">
            <xsl:value-of select="word:cited-sources($code)"/>
          </field>
        </xsl:when>
        <xsl:when test="matches($opening, '^TOC( |$)')">
          <field kind="contents"/>
        </xsl:when>
        <xsl:when test="starts-with($opening, 'REF ')">
          <field kind="link" bookmark="{tokenize($opening)[2]}"/>
        </xsl:when>
        <xsl:when test="starts-with($opening, 'HYPERLINK ')">
          <xsl:sequence select="private:link(normalize-space($code))"/>
        </xsl:when>
      </xsl:choose>
    </xsl:variable>
    <xsl:sequence select="$field ! map {$id: .}"/>
  </xsl:function>

  <!-- In Google Docs, each citation and entry is a link to its reference manager, and not to the work. -->
  <xsl:function name="private:link" as="element(field)?">
    <xsl:param name="code" as="xs:string"/>
    <xsl:variable name="address" as="xs:string"
      select="replace($code, '^HYPERLINK (&quot;([^&quot;]*)&quot;|([^\\ ]*)).*', '$2$3')"/>
    <xsl:variable name="place" as="xs:string?"
      select="$code[contains(., '\l &quot;')] ! substring-before(substring-after(., '\l &quot;'), '&quot;')"/>
    <xsl:choose>
      <xsl:when test="matches($address, '^https?://(www\.)?(zotero\.org/google-docs|paperpile\.com/[bc])/')"/>
      <xsl:when test="$address">
        <field kind="link" address="{string-join(($address, $place), '#')}"/>
      </xsl:when>
      <xsl:when test="$place">
        <field kind="link" bookmark="{$place}"/>
      </xsl:when>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="word:fields-around" as="element(field)*">
    <xsl:param name="node" as="element()"/>
    <xsl:sequence select="$node/accumulator-before('word:open') ! $word:fields(generate-id())"/>
  </xsl:function>

</xsl:stylesheet>
