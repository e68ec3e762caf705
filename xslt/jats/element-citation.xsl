<?xml version="1.0" encoding="UTF-8"?>
<!-- Part of spell.xsl: the fields of a mixed-citation without its punctuation, as SciELO asks. Each
     value stays as it is printed, since SciELO's validator looks for it in the text. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:private="urn:refcrf:private"
  exclude-result-prefixes="#all">

  <xsl:mode name="private:structured" on-no-match="shallow-copy"/>

  <xsl:function name="private:element-citation" as="element()">
    <xsl:param name="mixed" as="element()"/>
    <xsl:param name="stated" as="xs:string?"/>
    <xsl:variable name="type" as="xs:string" select="($stated, $mixed/@publication-type)[1]"/>
    <element-citation publication-type="{if ($private:tag-set = 'scielo') then private:scielo-type($type) else $type}">
      <xsl:for-each-group select="$mixed/*[not(name() = $private:without)]"
        group-adjacent="if (self::etal) then string(preceding-sibling::*[1]/@person-group-type) else string(@person-group-type)">
        <xsl:choose>
          <xsl:when test="current-grouping-key()">
            <xsl:where-populated>
              <person-group person-group-type="{current-grouping-key()}">
                <xsl:apply-templates select="current-group()/(self::etal, *)" mode="private:structured"/>
              </person-group>
            </xsl:where-populated>
          </xsl:when>
          <xsl:otherwise><xsl:apply-templates select="current-group()" mode="private:structured"/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each-group>
    </element-citation>
  </xsl:function>

  <xsl:function name="private:scielo-type" as="xs:string">
    <xsl:param name="type" as="xs:string"/>
    <xsl:sequence select="($type[. = ('journal', 'book', 'webpage', 'thesis', 'confproc', 'patent', 'report',
      'software', 'legal-doc', 'newspaper', 'database', 'data')],
      map {'legal-case': 'legal-doc', 'legislation': 'legal-doc', 'magazine': 'newspaper'}($type), 'other')[1]"/>
  </xsl:function>

  <xsl:template mode="private:structured" match="string-name[surname]">
    <name>
      <surname><xsl:value-of select="surname"/></surname>
      <xsl:where-populated><given-names><xsl:value-of select="given-names"/></given-names></xsl:where-populated>
      <xsl:sequence select="suffix[1]"/>
    </name>
  </xsl:template>

  <xsl:template mode="private:structured" match="string-name[not(surname)]">
    <name><surname><xsl:value-of select="."/></surname></name>
  </xsl:template>

  <xsl:template mode="private:structured" match="etal"><etal/></xsl:template>

  <xsl:template mode="private:structured" match="comment/*">
    <named-content content-type="{name()}"><xsl:value-of select="."/></named-content>
  </xsl:template>

  <xsl:template mode="private:structured" match="chapter-title[$private:tag-set = 'scielo'][$private:tag-set = 'jats-1.3']">
    <part-title><xsl:sequence select="node()"/></part-title>
  </xsl:template>

  <!-- SciELO takes a month only as a number. The year's attribute has the whole date. -->
  <xsl:template mode="private:structured" priority="2"
    match="(month | day)[$private:tag-set = 'scielo'][../month[matches(., '[^0-9]')]]"/>

  <!-- SciELO allows each of these once, and no pages beside an article's number. -->
  <xsl:template mode="private:structured" priority="1"
    match="(source | size | month | issue | chapter-title | volume | fpage | lpage)[preceding-sibling::*/name() = name()]
    | elocation-id[../fpage] | mixed-citation/named-content">
    <comment><xsl:value-of select="."/></comment>
  </xsl:template>

</xsl:stylesheet>
