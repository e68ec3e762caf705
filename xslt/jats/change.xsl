<?xml version="1.0" encoding="UTF-8"?>
<!-- How TEI's attributes are set on the elements of a JATS file, so that as-tei.xsl reads them back.
     The result is a JSON array of steps, each for the element at an event:
       [set, EVENT, ATTRIBUTE, VALUE]   with no value, the attribute is removed
       [lead, EVENT, MARKUP]            in place of refcrf's instruction at its start
       [append, EVENT, MARKUP]
       [drop, EVENT] -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:crf="urn:refcrf:rules" xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source"
  exclude-result-prefixes="#all">

  <xsl:import href="as-tei.xsl"/>

  <xsl:output method="json"/>

  <!-- JSON: under each event, the attributes to set. An empty value removes one, and
       "ptr" is the target of a new pointer. -->
  <xsl:param name="changes" as="xs:string" select="'{}'"/>

  <xsl:template match="/">
    <xsl:variable name="changed" as="map(*)" select="parse-json($changes)"/>
    <xsl:sequence select="array {for $element in //*[map:contains($changed, string(@src:event))] return
      let $values := $changed(string($element/@src:event)) return (
        map:keys($values) ! private:steps($element, ., $values(.)),
        $element[map:keys($values) = ('status', 'ana', 'resp', 'cert')] ! private:marked(., $values))}"/>
  </xsl:template>

  <xsl:function name="private:steps" as="array(*)*">
    <xsl:param name="element" as="element()"/>
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="value" as="xs:string"/>
    <xsl:variable name="event" as="xs:string" select="$element/@src:event"/>
    <xsl:variable name="links" as="element()*" select="private:links(tokenize($value))[$value]"/>
    <xsl:choose>
      <xsl:when test="$name eq 'xml:id'">
        <xsl:variable name="ref" as="element()?" select="$element[private:is-citation(.)]
          ! private:ref-of(.)[private:records(.)[1] is $element][@id or not($element/@id)]"/>
        <xsl:sequence select="['set', string(($ref, $element)[1]/@src:event), 'id', $value]"/>
      </xsl:when>
      <xsl:when test="$name eq 'target' and $element/self::*:xref">
        <xsl:sequence select="['set', $event, 'rid', string($links/@rid)],
          ['set', $event, 'ref-type', 'bibr'][not($element/@ref-type)]"/>
      </xsl:when>
      <xsl:when test="$name eq 'target' and $element/self::*:ext-link">
        <xsl:sequence select="['set', $event, 'xlink:href', $value]"/>
      </xsl:when>
      <!-- SciELO looks for a DOI only in a pub-id. -->
      <xsl:when test="$name eq 'ptr' and $private:tag-set = 'scielo' and $element/self::*:element-citation
        and matches($value, '^https://doi\.org/[^% ]+$')">
        <xsl:variable name="doi" as="element()">
          <pub-id pub-id-type="doi"><xsl:value-of select="substring-after($value, 'doi.org/')"/></pub-id>
        </xsl:variable>
        <xsl:sequence select="['append', $event, serialize($doi, map {'omit-xml-declaration': true()})]"/>
      </xsl:when>
      <xsl:when test="$name eq 'ptr' and $element[not(self::*:nlm-citation)]">
        <xsl:variable name="pointer" as="element()">
          <named-content content-type="link"><xsl:sequence select="$links[self::xref]"/></named-content>
        </xsl:variable>
        <xsl:sequence select="['append', $event, serialize(($pointer[*], $links[self::ext-link]), map {'omit-xml-declaration': true()})]"/>
      </xsl:when>
      <!-- An nlm-citation has no place for a link. -->
      <xsl:when test="map:contains($private:pointer-types, $name) and $element[private:is-citation(.)][not(self::*:nlm-citation)]">
        <xsl:variable name="pointer" as="element()">
          <named-content content-type="{$private:pointer-types($name)}"><xsl:sequence select="$links"/></named-content>
        </xsl:variable>
        <xsl:sequence select="$element/*[private:is-pointer(.)][private:pointer-attribute(.) eq $name] ! ['drop', string(@src:event)],
          ['append', $event, serialize($pointer, map {'omit-xml-declaration': true()})][$value]"/>
      </xsl:when>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="private:marked" as="array(*)">
    <xsl:param name="element" as="element()"/>
    <xsl:param name="values" as="map(*)"/>
    <xsl:variable name="attributes" as="attribute()*">
      <xsl:for-each select="private:marks($element)[not(map:contains($values, name()))]">
        <!-- A draft is read as a pointer, which a new status replaces. -->
        <xsl:attribute name="{name()}" select="tokenize(.)[not(. = $private:mark-of-status?draft and map:contains($values, 'status'))]"/>
      </xsl:for-each>
      <xsl:for-each select="('status', 'ana', 'resp', 'cert')[$values(.)]">
        <xsl:attribute name="{.}" select="$values(.)"/>
      </xsl:for-each>
    </xsl:variable>
    <xsl:variable name="words" as="xs:string*" select="private:words($attributes)"/>
    <xsl:sequence select="$element ! (
      if (private:has-specific-use(local-name(), $private:tag-set))
      then ['set', string(@src:event), 'specific-use',
        string-join((tokenize(@specific-use)[not(starts-with(., 'urn:refcrf:'))], $words), ' ')]
      else ['lead', string(@src:event), private:instruction($words)])"/>
  </xsl:function>

</xsl:stylesheet>
