<?xml version="1.0" encoding="UTF-8"?>
<!-- Reads a biblStruct that a document has already as segments, like those of a bibl, so that every
     export treats the two alike. The segments come in the order of a printed reference. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="crf:structured" as="element()*">
    <xsl:param name="document" as="node()"/>
    <xsl:sequence select="$document//*:biblStruct[crf:is-tei(.)][not(ancestor::*[self::*:teiHeader
      or self::*:biblStruct or self::*:relatedItem])]"/>
  </xsl:function>

  <xsl:function name="crf:exported" as="element()*">
    <xsl:param name="document" as="node()"/>
    <xsl:sequence select="crf:cited($document)[not(ancestor::*:biblStruct)] | crf:structured($document)"/>
  </xsl:function>

  <xsl:function name="crf:exported-segments" as="map(*)*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="
      if ($reference/self::*:biblStruct) then private:punctuated(private:structure-fields($reference))
      else crf:segments($reference)"/>
  </xsl:function>

  <xsl:function name="private:structure-fields" as="map(*)*">
    <xsl:param name="item" as="element()"/>
    <xsl:variable name="part" as="element()?" select="$item/*:analytic[1]"/>
    <xsl:variable name="whole" as="element()?" select="$item/*:monogr[1]"/>
    <xsl:variable name="facts" as="element()*" select="($part, $whole, $whole/*:imprint, $item)/*"/>
    <xsl:variable name="dates" as="element()*"
      select="$whole/*:imprint/*:date, $part/*:date, $facts[self::*:ref]/*:date[@type]"/>
    <xsl:variable name="series" as="element()*"
      select="$whole/*:title[@level = 's'][$whole/*:title[not(@level = 's')]]"/>
    <xsl:variable name="titles" as="element()*" select="$whole/*:title[normalize-space()] except $series"/>
    <xsl:variable name="title" as="map(*)*" select="
      if ($part) then private:titles($part/*:title, 'article')
      else private:titles($titles, if ($titles[1]/@level = 'u') then 'unpublished' else 'book')"/>
    <xsl:sequence select="
      private:names(($part, $whole)[1]),
      $title,
      $part ! (private:names($whole), private:titles(if ($titles) then $titles else $whole/*:meeting,
        if ($titles[1]/@level = 'j') then 'journal' else 'booktitle')[?label ne 'translated']),
      private:as('edition', $whole/*:edition),
      private:as('genre', $facts[self::*:note][@type = ('genre', 'thesisType', 'reportType')]),
      private:as('place', $whole/*:imprint/*:pubPlace[not(crf:is-link(.))]),
      private:as('publisher', $whole ! (*:imprint/*:publisher,
        (*:imprint/*:distributor, *:authority)[not($whole/*:imprint/*:publisher)])),
      $dates ! private:as(crf:own-field(.), .),
      $facts[self::*:biblScope] ! private:as(if (@unit = 'article') then 'article-number' else crf:own-field(.), .),
      private:as('extent', $whole/*:extent),
      private:as('series', ($item/*:series[1] ! (*:title, .)[1], $series)[1]),
      private:as('series-number', $item/*:series[1]/*:biblScope[1]),
      private:as('cited', $item/*:citedRange),
      $item/*:note[@type = 'archive']/* ! private:as(crf:own-field(.), .),
      $facts[self::*:idno] ! private:as((@type[. = ('number', 'version')], crf:own-field(.)[. eq 'shelfmark'], 'identifier')[1], .),
      private:as('identifier', $facts[self::*:note[@type = 'url'] or self::*:ref[not(@target or *)]][crf:is-link(.)]),
      private:as('accessed', $facts[self::*:note][@type = 'accessed']),
      $item/*:relatedItem[crf:other-edition(.)]//(*:title, *:pubPlace, *:publisher, *:date)
        ! private:as(private:as-other(.), .),
      $item/*:monogr[2]//(*:title, *:pubPlace, *:publisher, *:date) ! private:as(private:as-other(.), .),
      private:as('nolabel', $item/*:note[@type = 'source'][empty($title)])"/>
  </xsl:function>

  <xsl:function name="private:as-other" as="xs:string">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="'other-' || replace(local-name($element), 'pubPlace', 'place')"/>
  </xsl:function>

  <!-- Which other edition a field belongs to. A second monogr is a reprint. -->
  <xsl:function name="crf:edition-of" as="xs:string">
    <xsl:param name="field" as="map(*)"/>
    <xsl:sequence select="($field?elements[1]/ancestor::* ! (crf:other-edition(.),
      'reprint'[$field?elements[1]/ancestor::*:monogr/preceding-sibling::*:monogr]), 'original-edition')[1]"/>
  </xsl:function>

  <xsl:function name="private:names" as="map(*)*">
    <xsl:param name="level" as="element()?"/>
    <xsl:sequence select="$level/(*:author | *:editor | *:respStmt/(*:name | *:persName | *:orgName))
      ! private:as(crf:own-field(.)[. = $crf:name-fields], .)"/>
  </xsl:function>

  <!-- A title and its subtitles. One in another language is a translation. -->
  <xsl:function name="private:titles" as="map(*)*">
    <xsl:param name="titles" as="element()*"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:variable name="full" as="element()*"
      select="$titles[not(matches(@type, '^(short|abbr|alt|transl|desc|uniform)'))]"/>
    <xsl:variable name="first" as="element()?" select="($full[not(starts-with(@type, 'sub'))], $titles)[1]"/>
    <xsl:variable name="foreign" as="element()*" select="$full[@xml:lang != $first/@xml:lang]"/>
    <xsl:sequence select="private:as($label, ($first, $full except ($first, $foreign))),
      private:as('translated', ($titles[starts-with(@type, 'transl')], $foreign) except $first)"/>
  </xsl:function>

  <!-- An element with no text is read from its values. -->
  <xsl:function name="private:as" as="map(*)*">
    <xsl:param name="label" as="xs:string?"/>
    <xsl:param name="elements" as="element()*"/>
    <xsl:for-each select="$elements[$label]">
      <xsl:variable name="element" as="element()" select="."/>
      <xsl:variable name="runs" as="map(*)*" select="
        if (normalize-space()) then private:parted(crf:runs(.) ! map {'text': crf:as-read(?text), 'above': ($element, ?above)})
        else map {'text': string-join(distinct-values(if (@when) then @when else (@from, @to, @n)[position() le 2]), '-'),
          'above': .}"/>
      <xsl:sequence select="map {'label': $label, 'text': string-join($runs ! ?text), 'runs': $runs, 'elements': .}
        [crf:has-word(?text)]"/>
    </xsl:for-each>
  </xsl:function>

  <!-- The parts of a name often stand with nothing between them. -->
  <xsl:function name="private:parted" as="map(*)*">
    <xsl:param name="runs" as="map(*)*"/>
    <xsl:variable name="parts" as="element()*" select="$runs ! (?above[crf:name-part(.)][last()], ?above)[1]"/>
    <xsl:sequence select="for $at in 1 to count($runs) return (
      map {'text': ' ', 'above': $runs[$at]?above[1]}[not($parts[$at] is $parts[$at - 1])]
        [$parts[$at - 1] ! crf:name-part(.)][crf:name-part($parts[$at])],
      $runs[$at])"/>
  </xsl:function>

  <xsl:function name="private:punctuated" as="map(*)*">
    <xsl:param name="fields" as="map(*)*"/>
    <xsl:for-each select="$fields">
      <xsl:variable name="before" as="map(*)?" select="let $at := position() - 1 return $fields[$at]"/>
      <xsl:variable name="gap" as="xs:string?" select="$before ! (
        if (current()?label eq ?label and ?label = ('article', 'book', 'unpublished', 'booktitle', 'journal'))
        then (if (matches(?text, '[:.?!]\s*$')) then ' ' else ': ') else ', ')"/>
      <xsl:sequence select="$gap ! map {'label': 'nolabel', 'text': ., 'runs': map {'text': .}}, ."/>
    </xsl:for-each>
  </xsl:function>

</xsl:stylesheet>
