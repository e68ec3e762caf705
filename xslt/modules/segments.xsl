<?xml version="1.0" encoding="UTF-8"?>
<!-- Reads a labelled reference as a row of segments: its fields, and the gaps between them.
     A segment is a map:
       label     the field, or nolabel for a gap
       text      what a reader reads, with its white space
       runs      the runs that it is made of
       elements  the elements that mark it: several, where a field was written in pieces -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:import href="reading.xsl"/>
  <xsl:import href="markers.xsl"/>
  <xsl:import href="fields.xsl"/>

  <!-- The references of a document's text, in order. The header describes the document itself. -->
  <xsl:function name="crf:cited" as="element()*">
    <xsl:param name="document" as="node()"/>
    <xsl:sequence select="$document//*:bibl[crf:is-cited(.)][not(ancestor::*:teiHeader)]"/>
  </xsl:function>

  <xsl:function name="crf:segments" as="map(*)*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="
      if (private:is-flat($reference)) then $reference/node() ! private:flat-segment(.) else private:segments-of-runs($reference)"/>
  </xsl:function>

  <!-- It has only text and fields, as refcrf writes them in a plain reference. Each child is then a
       segment, and reading them so takes a quarter of the time. -->
  <xsl:function name="private:is-flat" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="empty($reference/(descendant::comment(), descendant::processing-instruction()))
      and (every $field in $reference/* satisfies $field/text() and (
        if ($field/self::*:author or $field/self::*:editor)
        then every $part in $field/* satisfies ($part/self::*:surname or $part/self::*:forename) and not($part/*)
        else not($field/*) and local-name($field) = ('title', 'date', 'biblScope', 'pubPlace', 'publisher',
          'citedRange', 'idno', 'edition', 'extent'))
        or $field[self::*:author or self::*:editor][count(*) eq 1]/*:surname[text()][not(*)])"/>
  </xsl:function>

  <xsl:function name="private:flat-segment" as="map(*)">
    <xsl:param name="node" as="node()"/>
    <xsl:variable name="field" as="element()?" select="$node/self::*"/>
    <xsl:variable name="text" as="xs:string" select="crf:as-read($node)"/>
    <xsl:sequence select="map {'label': if ($field) then crf:own-field($field) else 'nolabel', 'text': $text,
      'elements': $field,
      'runs': if ($field/*) then $field/node() ! map {'text': crf:as-read(.), 'above': ($field, self::*)}
        else map {'text': $text, 'above': $field}}"/>
  </xsl:function>

  <xsl:function name="crf:as-read" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="translate($text, '&#x2028;&#xAD;', ' ')"/>
  </xsl:function>

  <xsl:function name="private:segments-of-runs" as="map(*)*">
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="runs" as="map(*)*">
      <xsl:iterate select="crf:runs($reference)">
        <xsl:param name="previous" as="element()?" select="()"/>
        <!-- A line break inside a field does not end it. -->
        <xsl:variable name="owner" as="element()?"
          select="if (map:contains(., 'above')) then crf:field-element(?above) else $previous"/>
        <xsl:sequence select="map {'text': crf:as-read(?text), 'above': ?above,
          'owner': $owner}"/>
        <xsl:next-iteration>
          <xsl:with-param name="previous" select="$owner"/>
        </xsl:next-iteration>
      </xsl:iterate>
    </xsl:variable>
    <xsl:variable name="pieces" as="map(*)*">
      <xsl:for-each-group select="$runs" group-adjacent="generate-id(?owner)">
        <xsl:sequence select="map {'label': (?owner ! crf:own-field(.), 'nolabel')[1],
          'text': string-join(current-group() ! ?text), 'runs': current-group(), 'elements': ?owner}"/>
      </xsl:for-each-group>
    </xsl:variable>
    <xsl:variable name="starts" as="xs:integer*" select="
      for $at in 1 to count($pieces) return $at[not(private:continues($pieces, $at)
        or private:is-blank($pieces[$at]) and private:continues($pieces, $at + 1))]"/>
    <xsl:for-each select="$starts">
      <xsl:variable name="next" as="xs:integer" select="position() + 1"/>
      <xsl:variable name="group" as="map(*)+"
        select="subsequence($pieces, ., ($starts[$next], count($pieces) + 1)[1] - .)"/>
      <xsl:sequence select="map {'label': $group[1]?label, 'text': string-join($group ! ?text),
        'runs': $group ! ?runs, 'elements': $group ! ?elements}"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:is-blank" as="xs:boolean">
    <xsl:param name="piece" as="map(*)?"/>
    <xsl:sequence select="exists($piece[empty(?elements)]) and not(crf:tidy($piece?text))"/>
  </xsl:function>

  <xsl:function name="private:continues" as="xs:boolean">
    <xsl:param name="pieces" as="map(*)*"/>
    <xsl:param name="at" as="xs:integer"/>
    <xsl:variable name="this" as="element()?" select="$pieces[$at]?elements"/>
    <xsl:variable name="before" as="map(*)?"
      select="$pieces[if (private:is-blank($pieces[$at - 1])) then $at - 2 else $at - 1]"/>
    <xsl:sequence select="$this and $before?elements and $before?label eq $pieces[$at]?label
      and crf:may-continue($this, $before?elements)"/>
  </xsl:function>

  <xsl:function name="crf:tidy" as="xs:string">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="normalize-space(translate($text, '&#x85;&#xA0;&#x1680;&#x2000;&#x2001;&#x2002;&#x2003;&#x2004;'
      || '&#x2005;&#x2006;&#x2007;&#x2008;&#x2009;&#x200A;&#x2028;&#x2029;&#x202F;&#x205F;&#x3000;', '                   '))"/>
  </xsl:function>

  <!-- Where a reference stands: its line when refcrf runs the stylesheet, else its id or its rank. -->
  <xsl:function name="crf:whereabouts" as="xs:string">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="rank" as="xs:integer"/>
    <xsl:sequence select="($reference/@src:line ! concat('line ', .),
      $reference/@xml:id ! concat('#', .), concat('no. ', $rank))[1]"/>
  </xsl:function>

</xsl:stylesheet>
