<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for reading references with the fields that they have. To those of survey.xsl it
     adds these lines:

       field  EVENT  LABEL  MAY-CONTINUE-THE-ONE-BEFORE
       part   EVENT  LABEL
       link   TARGET -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="marked.xsl"/>

  <xsl:mode name="private:fields" on-multiple-match="fail"/>

  <xsl:template match="*:bibl[*]">
    <xsl:variable name="marked" as="xs:boolean" select="private:is-marked(.)"/>
    <xsl:choose>
      <xsl:when test="$marked">
        <xsl:sequence select="private:unit(., true())"/>
        <!-- Runs take most of the time, and say nothing where there are only fields. -->
        <xsl:if test="descendant::*[not(crf:is-field(.)) or crf:describes-style(.)]">
          <xsl:sequence select="crf:runs(.) ! private:run(., ())"/>
        </xsl:if>
        <xsl:variable name="fields" as="map(*)*">
          <xsl:apply-templates select="*" mode="private:fields"/>
        </xsl:variable>
        <xsl:for-each select="$fields">
          <xsl:variable name="before" as="map(*)?" select="let $at := position() - 1 return $fields[$at]"/>
          <xsl:value-of select="concat('field&#9;', ?element/@src:event, '&#9;', ?label, '&#9;',
            $before?label = ?label and crf:may-continue(?element, $before?element), '&#10;')"/>
          <xsl:value-of separator=""
            select="?parts ! concat('part&#9;', ?element/@src:event, '&#9;', ?label, '&#10;')"/>
        </xsl:for-each>
      </xsl:when>
      <xsl:otherwise>
        <xsl:next-match/>
      </xsl:otherwise>
    </xsl:choose>
    <xsl:sequence select="crf:links(.) ! private:line(('link', .))"/>
  </xsl:template>

  <xsl:template match="*" mode="private:fields" as="map(*)*">
    <xsl:if test="not(crf:is-aside(.))">
      <xsl:variable name="field" as="xs:string?" select="crf:own-field(.)"/>
      <xsl:variable name="label" as="xs:string?" select="
        if (not($field ne 'note') and private:is-house-field(.)) then crf:house-label(.) else $field"/>
      <xsl:if test="$label">
        <xsl:sequence select="map {'element': .,
          'label': if ($label eq 'identifier' and self::*:ref) then 'ref' else $label,
          'parts': if ($label = $crf:name-fields) then private:name-parts(.) else ()}"/>
      </xsl:if>
      <xsl:if test="not($label) or $label = $crf:weak-fields">
        <xsl:apply-templates select="*" mode="#current"/>
      </xsl:if>
    </xsl:if>
  </xsl:template>

  <xsl:template match="*:relatedItem[crf:other-edition(.)] | *:seg[crf:other-edition(.)]"
    mode="private:fields" as="map(*)">
    <xsl:variable name="parts" as="map(*)*">
      <xsl:apply-templates select="*" mode="#current"/>
    </xsl:variable>
    <xsl:sequence select="map {'element': ., 'label': crf:other-edition(.), 'parts': $parts}"/>
  </xsl:template>

  <!-- A taught model wrote it, or a person may want to correct it. A bare abbr or term is only text. -->
  <xsl:function name="private:is-house-field" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element ! (not(crf:has-fields(.) or ancestor::*:relatedItem) and (
      self::*:seg/@type or local-name() = ('abbr', 'label', 'ident', 'rs', 'term', 'num', 'textLang',
        'funder', 'biblScope')
      and (@cert or $survey eq 'editing' and (@type or @unit or not(local-name() = $crf:wrappable)))))"/>
  </xsl:function>

  <xsl:function name="private:name-parts" as="map(*)*">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="label" as="xs:string?" select="crf:name-part($element)"/>
    <xsl:sequence select="if ($label) then map {'element': $element, 'label': $label}
      else $element/*[not(crf:is-aside(.))] ! private:name-parts(.)"/>
  </xsl:function>

</xsl:stylesheet>
