<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes the references of labelled.xsl as JATS. No text is added or left out, so a field that
     holds more than its value, as in "pp. 3-9", is tagged only in part. The commonest case
     of each template comes first, because refcrf parse runs them on lists of any length. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:mode name="crf:jats" on-no-match="text-only-copy"/>

  <xsl:variable name="private:jats-types" as="map(*)" select="map:merge($crf:types ! map {string(@name): string(@jats)})"/>

  <xsl:variable name="private:jats-titles" as="xs:string+"
    select="'article', 'journal', 'book', 'booktitle', 'unpublished', 'translated'"/>
  <xsl:variable name="private:is-grouped" as="map(*)" select="map:merge(($crf:name-fields, $private:jats-titles) ! map {.: true()})"/>

  <xsl:template mode="crf:jats" match="crf:reference">
    <xsl:param name="ids" as="map(*)" select="map {}"/>
    <xsl:text>&#10;  </xsl:text>
    <ref id="{($ids(string(@rank)), @id)[1]}">
      <xsl:for-each select="@n[.]"><label><xsl:value-of select="."/></label></xsl:for-each>
      <mixed-citation publication-type="{$private:jats-types(@type)}">
        <xsl:for-each-group select="node()" group-adjacent="private:group(.)">
          <xsl:choose>
            <xsl:when test="current-grouping-key() = $private:jats-titles">
              <xsl:sequence select="private:jats-title(current-group())"/>
            </xsl:when>
            <xsl:when test="current-grouping-key()">
              <xsl:variable name="others" as="xs:string"
                select="private:others-at(current-group()[last()]/self::crf:field/following-sibling::node()[1])"/>
              <person-group person-group-type="{current-grouping-key()}">
                <xsl:apply-templates select="current-group()" mode="private:names"/>
                <xsl:if test="$others"><xsl:sequence select="private:tagged($others, '^[ ,;]+', 'etal')"/></xsl:if>
              </person-group>
            </xsl:when>
            <xsl:otherwise><xsl:apply-templates select="current-group()" mode="#current"/></xsl:otherwise>
          </xsl:choose>
        </xsl:for-each-group>
      </mixed-citation>
    </ref>
  </xsl:template>

  <!-- The label of a name or a title, also for what joins two of one label, and for an "et al." in
       italics. Anything else is in no group. -->
  <xsl:function name="private:group" as="xs:string">
    <xsl:param name="node" as="node()"/>
    <xsl:variable name="before" as="xs:string" select="string($node/preceding-sibling::crf:field[1]/@label)"/>
    <xsl:sequence select="string(
      if ($node/self::crf:field) then $node[$private:is-grouped(string(@label))][not(@type = 'short')]/@label
      else if (not($private:is-grouped($before)) or string-length($node) gt 12) then ()
      else if ($node/following-sibling::node()[1][not(@type = 'short')]/@label = $before
        and $node/preceding-sibling::node()[1][not(@type = 'short')]/@label)
      then $before[if (. = $crf:name-fields) then not(private:others-at($node))
        else not(crf:has-word($node) or contains($node, '['))]
      else $before[$node/(self::crf:style, self::text()[string-length() le 2]/following-sibling::node()[1]/self::crf:style)
        [$before = $crf:name-fields][private:is-others(.)]])"/>
  </xsl:function>

  <xsl:function name="private:is-others" as="xs:boolean">
    <xsl:param name="style" as="element()"/>
    <xsl:sequence select="private:others-at($style) eq $style and $style/preceding-sibling::node()[1]
      /(self::crf:field or string-length() le 2 and preceding-sibling::node()[1]/self::crf:field)"/>
  </xsl:function>

  <!-- The "et al." with which the text after a name starts. -->
  <xsl:function name="private:others-at" as="xs:string">
    <xsl:param name="node" as="node()?"/>
    <xsl:sequence select="string($node[not(self::crf:field)][string-length() gt 4][not(contains(substring(., 1, 2), '('))]
      ! private:others-in(.))"/>
  </xsl:function>

  <!-- An "et al." has gone into the group of names before it. -->
  <xsl:template mode="crf:jats" match="crf:reference/text()">
    <xsl:value-of select="private:rest(.)"/>
  </xsl:template>

  <xsl:function name="private:rest" as="xs:string">
    <xsl:param name="node" as="node()"/>
    <xsl:sequence select="
      if ($node/preceding-sibling::node()[1]/@label = ('author', 'editor', 'translator'))
      then substring($node, string-length(private:others-at($node)) + 1) else string($node)"/>
  </xsl:function>

  <xsl:template mode="crf:jats" match="crf:style">
    <xsl:sequence select="private:faced(private:rest(.), tokenize(@name))"/>
  </xsl:template>

  <xsl:function name="private:faced" as="node()?">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="styles" as="xs:string*"/>
    <xsl:choose>
      <xsl:when test="exists($styles) and normalize-space($text)">
        <xsl:element name="{replace($styles[1], 'smallcaps', 'sc')}">
          <xsl:sequence select="private:faced($text, tail($styles))"/>
        </xsl:element>
      </xsl:when>
      <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:mode name="private:names" on-no-match="text-only-copy"/>

  <xsl:template mode="private:names" match="crf:field">
    <xsl:choose>
      <xsl:when test="crf:part/@label = 'surname' and not(crf:part/@label = 'namelink')
        and not(contains(., ' al')) and crf:has-word(substring(., 1, 1)) and not(starts-with(., 'and '))">
        <string-name><xsl:apply-templates mode="#current"/></string-name>
      </xsl:when>
      <xsl:when test="not(crf:has-word(.)) or private:is-idem(.)">
        <xsl:value-of select="."/>
      </xsl:when>
      <xsl:when test="not(private:without-others(private:trimmed(.)))">
        <etal><xsl:value-of select="."/></etal>
      </xsl:when>
      <xsl:when test="crf:part/@label = 'orgname' and not(crf:part/@label = 'surname')">
        <collab><xsl:value-of select="."/></collab>
      </xsl:when>
      <xsl:otherwise>
        <!-- JATS has no element for a particle: before a surname, it is part of it. -->
        <string-name>
          <xsl:for-each-group select="node()" group-adjacent="exists((., following-sibling::crf:part[1])[@label][1]
            [@label = 'surname' or (@label = 'namelink' and following-sibling::crf:part[1]/@label = 'surname')])
            and exists((., preceding-sibling::crf:part[1])[@label][1][@label = ('surname', 'namelink')])">
            <xsl:choose>
              <xsl:when test="current-grouping-key()">
                <xsl:sequence select="private:tagged(string-join(current-group()), $private:before-name, 'surname')"/>
              </xsl:when>
              <xsl:when test="self::crf:part[@label = 'forename'] and position() eq 1">
                <xsl:sequence select="private:tagged(., $private:before-name, 'given-names')"/>
                <xsl:apply-templates select="tail(current-group())" mode="#current"/>
              </xsl:when>
              <xsl:otherwise><xsl:apply-templates select="current-group()" mode="#current"/></xsl:otherwise>
            </xsl:choose>
          </xsl:for-each-group>
        </string-name>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:template>

  <xsl:template mode="private:names" match="crf:reference/crf:style[private:is-others(.)]">
    <xsl:sequence select="private:tagged(., '^[ ,;]+', 'etal')"/>
  </xsl:template>
  <xsl:template mode="private:names" match="crf:part[@label = 'surname']">
    <surname><xsl:value-of select="."/></surname>
  </xsl:template>
  <xsl:template mode="private:names" match="crf:part[@label = 'forename']">
    <given-names><xsl:value-of select="."/></given-names>
  </xsl:template>
  <xsl:template mode="private:names" match="crf:part[@label = 'genname']">
    <suffix><xsl:value-of select="."/></suffix>
  </xsl:template>

  <!-- What matches the pattern at the start of the text stays outside the element. -->
  <xsl:function name="private:tagged" as="node()*">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="before" as="xs:string"/>
    <xsl:param name="name" as="xs:string"/>
    <xsl:variable name="value" as="xs:string" select="replace($text, $before, '')"/>
    <xsl:value-of select="substring($text, 1, string-length($text) - string-length($value))"/>
    <xsl:if test="$value"><xsl:element name="{$name}"><xsl:value-of select="$value"/></xsl:element></xsl:if>
  </xsl:function>

</xsl:stylesheet>
