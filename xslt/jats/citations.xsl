<?xml version="1.0" encoding="UTF-8"?>
<!-- Part of as-tei.xsl: which elements are references, and which of them make a record. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source"
  xmlns="http://www.tei-c.org/ns/1.0" exclude-result-prefixes="xs crf private">

  <xsl:function name="private:is-citation" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="local-name($element) = ('mixed-citation', 'element-citation', 'citation', 'nlm-citation')"/>
  </xsl:function>

  <!-- NLM's citation serves for both kinds. -->
  <xsl:function name="private:is-structured" as="xs:boolean">
    <xsl:param name="citation" as="element()"/>
    <xsl:sequence select="$citation ! (self::*:element-citation or self::*:nlm-citation
      or self::*:citation and *:source and *[2] and not(text()[normalize-space()]))"/>
  </xsl:function>

  <!-- In a list of "References and notes", a ref may have only a note, which gives works in its prose. -->
  <xsl:function name="private:citations" as="element()*">
    <xsl:param name="ref" as="element()"/>
    <xsl:sequence select="let $direct := $ref/(* | *:citation-alternatives/*)[private:is-citation(.)]
      return if ($direct) then $direct else $ref/*:note/*:p/*[private:is-citation(.)]"/>
  </xsl:function>

  <!-- Of the forms in which one reference is given, the one with fields, or else the first. -->
  <xsl:function name="private:record-of" as="element()">
    <xsl:param name="citation" as="element()"/>
    <xsl:sequence select="$citation ! (
      if (parent::*:citation-alternatives)
      then (../*[private:is-citation(.)][private:is-structured(.)], ../*[private:is-citation(.)])[1]
      else if (private:is-structured(.) or not(parent::*:ref)) then .
      else (following-sibling::*[1][private:has-fields-of(., $citation)],
        preceding-sibling::*[1][private:has-fields-of(., $citation)]
          [not(preceding-sibling::*[private:is-citation(.)])], .)[1])"/>
  </xsl:function>

  <!-- One ref may also hold two works, of which only one has fields. -->
  <xsl:function name="private:has-fields-of" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:param name="printed" as="element()"/>
    <xsl:sequence select="private:is-citation($element) and private:is-structured($element) and (
      let $values := $element//(*:surname | *:collab | *:article-title | *:source | *:year) ! private:letters(.),
        $text := private:letters($printed)
      return 2 * count($values[contains($text, .)]) ge count($values))"/>
  </xsl:function>

  <xsl:function name="private:letters" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="lower-case(replace($text, '\W+', ''))"/>
  </xsl:function>

  <xsl:function name="private:ref-of" as="element()?">
    <xsl:param name="citation" as="element()"/>
    <xsl:sequence select="$citation/((parent::*:citation-alternatives, .)[1]/parent::*:ref,
      parent::*:p/parent::*:note/parent::*:ref[private:citations(.)[. is $citation]])"/>
  </xsl:function>

  <xsl:function name="private:records" as="element()*">
    <xsl:param name="ref" as="element()?"/>
    <xsl:sequence select="$ref ! private:citations(.)[private:record-of(.) is .]"/>
  </xsl:function>

  <!-- The first work of a ref goes by the ref's id. -->
  <xsl:function name="private:id-of" as="xs:string?">
    <xsl:param name="citation" as="element()"/>
    <xsl:sequence select="(private:ref-of($citation)[private:records(.)[1] is $citation]/@id,
      $citation/@id)[1] ! string()"/>
  </xsl:function>

  <xsl:template match="*:ref | *:citation-alternatives">
    <!-- It only keeps a new id from repeating an old one. -->
    <xsl:for-each select="(self::*:citation-alternatives, private:records(self::*:ref[@id])[1])/@id">
      <anchor xml:id="{.}" src:event="{(../self::*:citation-alternatives, private:ref-of(..))[1]/@src:event}"/>
    </xsl:for-each>
    <xsl:apply-templates/>
  </xsl:template>

  <xsl:template match="*:mixed-citation | *:element-citation | *:citation | *:nlm-citation">
    <xsl:variable name="record" as="element()" select="private:record-of(.)"/>
    <xsl:variable name="ref" as="element()?" select="private:ref-of(.)"/>
    <xsl:variable name="works" as="element()*" select="private:records($ref)"/>
    <xsl:variable name="rank" as="xs:integer?" select="index-of($works ! (. is current()), true())"/>
    <xsl:variable name="label" as="xs:string?"
      select="($ref/*:label, *:label)[1] ! replace(normalize-space(), '^[\[(]|[\]).]+$', '')[.]"/>
    <!-- What a publisher could not divide into fields stands whole in a comment. -->
    <xsl:variable name="is-unparsed" as="xs:boolean" select="private:is-structured(.) and *:comment and not(*[2])
      and not(../*[private:is-citation(.)][2])"/>
    <bibl>
      <xsl:sequence select="@src:event, @src:line, private:marks(.)"/>
      <xsl:for-each select="private:id-of(.)"><xsl:attribute name="xml:id" select="."/></xsl:for-each>
      <xsl:if test="$ref and not($is-unparsed)"><xsl:attribute name="src:{if (parent::*:p) then 'entry' else 'listed'}" select="'yes'"/></xsl:if>
      <xsl:if test="$rank gt 1"><xsl:attribute name="src:under" select="$works[1]/@src:event"/></xsl:if>
      <xsl:for-each select="(@publication-type, @citation-type)[1]"><xsl:attribute name="src:stated" select="."/></xsl:for-each>
      <xsl:if test="$label and $record is .">
        <xsl:attribute name="n" select="$label || ($rank[$works[2]][$ref/*:label] ! format-integer(., 'a'))"/>
      </xsl:if>
      <xsl:for-each select="private:stated-type(.)"><xsl:attribute name="type" select="."/></xsl:for-each>
      <xsl:for-each-group select="*[private:is-pointer(.)]" group-by="private:pointer-attribute(.)">
        <xsl:attribute name="{current-grouping-key()}"
          select="current-group()/descendant-or-self::*[self::*:xref or self::*:ext-link] ! private:targets(.)"/>
      </xsl:for-each-group>
      <xsl:if test="private:is-structured(.) and not($is-unparsed)"><xsl:attribute name="src:structured" select="'yes'"/></xsl:if>
      <xsl:if test="$ref and not(parent::*:p or private:is-structured(.)) and $private:tag-set = 'scielo'">
        <xsl:attribute name="src:unlabelled" select="'yes'"/>
      </xsl:if>
      <xsl:if test="not($record is .)">
        <xsl:attribute name="src:inner" select="'yes'"/>
        <xsl:if test="private:is-structured($record) and not(private:is-structured(.))">
          <xsl:attribute name="src:printed" select="$record/@src:event"/>
        </xsl:if>
      </xsl:if>
      <xsl:for-each select="private:opening(.)"><seg src:read-as="{.} "/></xsl:for-each>
      <xsl:call-template name="private:fields"/>
    </bibl>
  </xsl:template>

  <!-- What only the printed form says: the entry's number, and a dash for the authors above. -->
  <xsl:function name="private:opening" as="xs:string?">
    <xsl:param name="record" as="element()"/>
    <xsl:variable name="printed" as="xs:string" select="normalize-space($record[private:is-structured(.)]
      /(preceding-sibling::*[1], following-sibling::*[1])[private:is-citation(.)][not(private:is-structured(.))]
      [private:record-of(.) is $record][1])"/>
    <xsl:variable name="found" as="element()*" select="$printed[matches(., '^[^\p{L}]')] ! analyze-string(.,
      '^(\[[^\] ]{1,12}\]|\(?[0-9]{1,3}[.) ])? ?([_\p{Pd}]{2,}|[—⸺⸻])?.')/*:match/*"/>
    <xsl:variable name="number" as="xs:string?" select="$found[@nr = 1][not($record/(. | ..)/*:label)]
      [not($record/*[starts-with(normalize-space(), normalize-space($found[1]) || ' ')])]"/>
    <xsl:variable name="dash" as="xs:string?" select="$found[@nr = 2]
      [not(private:name($record/*[1]) = ('person-group', $private:persons))] ! (. || '.')"/>
    <xsl:sequence select="normalize-space($number || ' ' || $dash)[.]"/>
  </xsl:function>

  <xsl:variable name="private:types" as="element()+" select="doc('../export/types.xml')/*/*:type"/>

  <xsl:function name="private:publication-type" as="xs:string">
    <xsl:param name="citation" as="element()"/>
    <xsl:sequence select="lower-case(($citation/(@publication-type, @citation-type))[1])"/>
  </xsl:function>

  <!-- Publishers give the commonest types to nearly anything, so the fields say more than they do. -->
  <xsl:function name="private:stated-type" as="xs:string?">
    <xsl:param name="citation" as="element()"/>
    <xsl:variable name="said" as="xs:string" select="private:publication-type($citation)"/>
    <xsl:variable name="type" as="xs:string" select="(map {'web': 'webpage', 'website': 'webpage',
      'conf-proc': 'confproc', 'conf-paper': 'confproc', 'conference': 'confproc', 'database': 'data',
      'dataset': 'data', 'working-paper': 'report', 'std': 'standard'}($said), $said)[1]"/>
    <xsl:sequence select="$private:types[@jats = $type][not(@jats = ('journal', 'book', 'other'))][1]/@name"/>
  </xsl:function>

</xsl:stylesheet>
