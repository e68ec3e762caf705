<?xml version="1.0" encoding="UTF-8"?>
<!-- Gives references in one plain form, whatever their markup.

       reference  text, with the elements below in it, and these attributes:
         rank, id, n, type, where   its place among the references and in its file, and its own values
         same-as                    the rank of the reference whose work it cites again
         status                     unresolved: it names no work by itself, and leads to none
         cert, confirmed            how sure its boundaries are; whether a person has checked it
         note, entry                the number of its footnote; whether it stands in a list
       field      @label, and the @when, @from, @to, @unit, @type, @target and @cert of its element.
                  Another edition is a field with fields in it.
       part       @label; a part of a name
       style      @name; around text alone
       link       @target; any pointer of the reference -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:key name="private:identified" match="*:bibl[@xml:id] | *:biblStruct[@xml:id]" use="'#' || @xml:id"/>

  <!-- One for each of the bibl and biblStruct elements. -->
  <xsl:function name="crf:labelled" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="sources" as="element()*"/>
    <xsl:variable name="ranks" as="map(*)" select="map:merge($sources ! map {generate-id(): position()})"/>
    <xsl:for-each select="$sources">
      <xsl:variable name="content" as="node()*" select="private:content-of(.)"/>
      <xsl:variable name="same-as" as="xs:integer?" select="$ranks(generate-id(private:cited-by(., ())))"/>
      <reference rank="{position()}" id="{@xml:id}" where="{crf:whereabouts(., position())}"
        type="{(crf:stated-type(.), private:marked-type($content))[1]}">
        <xsl:sequence select="@n, @cert, private:attribute('same-as', $same-as),
          private:attribute('status', 'unresolved'[empty($same-as) and current()[@type = ('short', 'fragment')
            or crf:marks(.) = 'no-citation']]),
          private:attribute('confirmed', 'yes'[crf:is-confirmed(current())]),
          private:attribute('entry', 'yes'[current()[ancestor::*:listBibl][not(private:footnote(.))]]),
          private:attribute('note', private:footnote(.) ! private:number(.)), $content"/>
      </reference>
    </xsl:for-each>
  </xsl:function>

  <!-- The end of a chain of links. Between two entries of a list, a link may mean anything. -->
  <xsl:function name="private:cited-by" as="element()?">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="passed" as="element()*"/>
    <xsl:variable name="next" as="element()?" select="$reference[self::*:bibl]
      [not(.//*:title) or ancestor::*:note or not(ancestor::*:listBibl)]
      ! (tokenize(@corresp), crf:links(.)[not($reference//*:title)])
      ! key('private:identified', ., root($reference))[1][not(. is $reference)] => head()"/>
    <xsl:sequence select="
      if (not($next)) then $reference[$passed]
      else if ($next intersect $passed or $passed[100]) then ()
      else private:cited-by($next, ($passed, $reference))"/>
  </xsl:function>

  <xsl:function name="private:content-of" as="node()*" xmlns="urn:refcrf:rules">
    <xsl:param name="reference" as="element()"/>
    <xsl:for-each-group select="crf:exported-segments($reference) ! (
      if (?label eq 'nolabel') then ?runs ! map {'label': 'nolabel', 'runs': .} else .)"
      group-adjacent="private:edition-around(.)">
      <xsl:choose>
        <xsl:when test="current-grouping-key()">
          <field label="{current-grouping-key()}"><xsl:sequence select="current-group() ! private:labelled(.)"/></field>
        </xsl:when>
        <xsl:otherwise><xsl:sequence select="current-group() ! private:labelled(.)"/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
    <xsl:for-each select="distinct-values(crf:links($reference))"><link target="{.}"/></xsl:for-each>
  </xsl:function>

  <xsl:function name="private:edition-around" as="xs:string">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:sequence select="($segment?runs[1]?above ! crf:other-edition(.),
      $segment[starts-with(?label, 'other-')] ! crf:edition-of(.), '')[1]"/>
  </xsl:function>

  <xsl:function name="private:labelled" as="node()*" xmlns="urn:refcrf:rules">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:variable name="cert" as="attribute()?"
      select="private:attribute('cert', min($segment?elements/descendant-or-self::*/@cert ! private:cert(.)))"/>
    <xsl:choose>
      <xsl:when test="$segment?label eq 'nolabel'"><xsl:sequence select="private:styled($segment?runs)"/></xsl:when>
      <xsl:when test="$segment?label = $crf:name-fields">
        <field label="{$segment?label}">
          <xsl:sequence select="$cert"/>
          <xsl:for-each-group select="$segment?runs" group-adjacent="private:part-of(.)">
            <xsl:variable name="text" as="node()*" select="private:styled(current-group())"/>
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
          <xsl:sequence select="$cert, $segment?elements[1]/(@when, @from, @to, @unit, @type, @target),
            private:styled($segment?runs)"/>
        </field>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <!-- A particle inside a surname is part of it. -->
  <xsl:function name="private:part-of" as="xs:string">
    <xsl:param name="run" as="map(*)"/>
    <xsl:sequence select="if ($run?above/self::*:surname) then 'surname' else string(crf:name-part($run?above))"/>
  </xsl:function>

  <xsl:function name="private:styled" as="node()*" xmlns="urn:refcrf:rules">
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

  <xsl:function name="private:cert" as="xs:double?">
    <xsl:param name="cert" as="xs:string"/>
    <xsl:sequence select="(map {'high': 0.9e0, 'medium': 0.6e0, 'low': 0.3e0}($cert), number($cert)[. ge 0 and . le 1])[1]"/>
  </xsl:function>

  <xsl:function name="private:footnote" as="element()?">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference/ancestor::*:note[1][crf:is-footnote(.)]"/>
  </xsl:function>

  <xsl:variable name="private:note-ranks" as="map(xs:string, xs:integer)" select="map:merge(
    //*:note[not(ancestor::*:teiHeader)][crf:is-footnote(.)] ! map {generate-id(): position()})"/>

  <xsl:function name="private:number" as="xs:string">
    <xsl:param name="note" as="element()"/>
    <xsl:sequence select="string(($note/@n[string()], $private:note-ranks(generate-id($note)))[1])"/>
  </xsl:function>

  <!-- For a value that is not empty. -->
  <xsl:function name="private:attribute" as="attribute()?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="value" as="item()?"/>
    <xsl:if test="string($value)"><xsl:attribute name="{$name}" select="$value"/></xsl:if>
  </xsl:function>

</xsl:stylesheet>
