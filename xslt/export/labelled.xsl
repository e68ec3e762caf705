<?xml version="1.0" encoding="UTF-8"?>
<!-- Gives references in one plain form, whatever their markup. refcrf/formats/deposit.py writes the
     same form from what the model finds.

       reference  @id, @type, @n; text, with these in it
       field      @label, and the @when, @from, @to, @type and @target of its element
       part       @label; a part of a name
       style      @name; around text alone
       link       @target; any pointer of the reference -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="crf:labelled" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="document" as="node()"/>
    <xsl:variable name="references" as="element()*" select="crf:exported($document)"/>
    <xsl:variable name="types" as="xs:string*" select="crf:records($document) ! ?type"/>
    <xsl:variable name="ids" as="xs:string*" select="crf:ids($references)"/>
    <xsl:for-each select="$references">
      <xsl:variable name="rank" as="xs:integer" select="position()"/>
      <reference id="{$ids[$rank]}" type="{$types[$rank]}">
        <xsl:sequence select="@n"/>
        <xsl:for-each-group select="crf:exported-segments(.) ! (
          if (?label eq 'nolabel') then ?runs ! map {'label': 'nolabel', 'runs': .} else .)"
          group-adjacent="own:edition-around(.)">
          <xsl:choose>
            <xsl:when test="current-grouping-key()">
              <field label="{current-grouping-key()}"><xsl:sequence select="own:styled(current-group() ! ?runs)"/></field>
            </xsl:when>
            <xsl:otherwise><xsl:sequence select="current-group() ! own:labelled(.)"/></xsl:otherwise>
          </xsl:choose>
        </xsl:for-each-group>
        <xsl:for-each select="distinct-values(crf:links(.))"><link target="{.}"/></xsl:for-each>
      </reference>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="own:edition-around" as="xs:string">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:sequence select="($segment?runs[1]?above ! crf:other-edition(.),
      $segment[starts-with(?label, 'other-')] ! crf:edition-of(.), '')[1]"/>
  </xsl:function>

  <xsl:function name="own:labelled" as="node()*" xmlns="urn:refcrf:rules">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:choose>
      <xsl:when test="$segment?label eq 'nolabel'"><xsl:sequence select="own:styled($segment?runs)"/></xsl:when>
      <xsl:when test="$segment?label = $crf:name-fields">
        <field label="{$segment?label}">
          <xsl:for-each-group select="$segment?runs" group-adjacent="own:part-of(.)">
            <xsl:variable name="text" as="node()*" select="own:styled(current-group())"/>
            <xsl:choose>
              <xsl:when test="current-grouping-key()">
                <part label="{current-grouping-key()}"><xsl:sequence select="$text"/></part>
              </xsl:when>
              <xsl:otherwise><xsl:sequence select="$text"/></xsl:otherwise>
            </xsl:choose>
          </xsl:for-each-group>
        </field>
      </xsl:when>
      <xsl:otherwise>
        <field label="{$segment?label}">
          <xsl:sequence select="$segment?elements[1]/(@when, @from, @to, @type, @target), own:styled($segment?runs)"/>
        </field>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="own:styled" as="node()*" xmlns="urn:refcrf:rules">
    <xsl:param name="runs" as="map(*)*"/>
    <xsl:for-each-group select="$runs" group-adjacent="crf:typography(?above)">
      <xsl:variable name="text" as="xs:string"
        select="replace(string-join(current-group() ! ?text), '[ \t\r\n]+', ' ')"/>
      <xsl:choose>
        <xsl:when test="current-grouping-key()">
          <style name="{current-grouping-key()}"><xsl:value-of select="$text"/></style>
        </xsl:when>
        <xsl:otherwise><xsl:value-of select="$text"/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:function>

</xsl:stylesheet>
