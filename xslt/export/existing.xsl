<?xml version="1.0" encoding="UTF-8"?>
<!-- Reads a biblStruct that a document has already as segments, like those of a bibl, so that every
     export treats the two alike. The segments come in the order of a printed reference. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:mode name="own:copy" on-no-match="text-only-copy" on-multiple-match="fail"/>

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
      if ($reference/self::*:biblStruct) then own:punctuated(own:structure-fields($reference))
      else crf:segments($reference)"/>
  </xsl:function>

  <xsl:function name="crf:stated-type" as="xs:string?">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="($reference/@type ! own:type-named(.),
      $reference[self::*:biblStruct]/*:monogr[1] ! (
        if (../*:analytic) then 'conferencePaper'[$reference/*:monogr/*:meeting]
        else 'periodical'[$reference/*:monogr[1]/*:title[1]/@level = 'j']))[1] ! string()"/>
  </xsl:function>

  <xsl:function name="own:type-named" as="xs:string?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="$crf:types[lower-case($name) = (lower-case(@name), @csl, tokenize(@also))][1]/@name"/>
  </xsl:function>

  <xsl:function name="own:structure-fields" as="map(*)*">
    <xsl:param name="item" as="element()"/>
    <xsl:variable name="part" as="element()?" select="$item/*:analytic[1]"/>
    <xsl:variable name="whole" as="element()?" select="$item/*:monogr[1]"/>
    <xsl:variable name="facts" as="element()*" select="($part, $whole, $whole/*:imprint, $item)/*"/>
    <xsl:variable name="dates" as="element()*"
      select="$whole/*:imprint/*:date, $part/*:date, $facts[self::*:ref]/*:date[@type]"/>
    <xsl:variable name="series" as="element()*"
      select="$whole/*:title[@level = 's'][$whole/*:title[not(@level = 's')]]"/>
    <xsl:variable name="titles" as="element()*" select="$whole/*:title[normalize-space()] except $series"/>
    <xsl:variable name="own-title" as="map(*)*" select="
      if ($part) then own:titles($part/*:title, 'article')
      else own:titles($titles, if ($titles[1]/@level = 'u') then 'unpublished' else 'book')"/>
    <xsl:sequence select="
      own:names(($part, $whole)[1]),
      $own-title,
      $part ! (own:names($whole), own:titles(if ($titles) then $titles else $whole/*:meeting,
        if ($titles[1]/@level = 'j') then 'journal' else 'booktitle')[?label ne 'translated']),
      own:as('edition', $whole/*:edition),
      own:as('genre', $facts[self::*:note][@type = ('genre', 'thesisType', 'reportType')]),
      own:as('place', $whole/*:imprint/*:pubPlace[not(crf:is-link(.))]),
      own:as('publisher', $whole ! (*:imprint/*:publisher,
        (*:imprint/*:distributor, *:authority)[not($whole/*:imprint/*:publisher)])),
      $dates ! own:as(crf:own-field(.), .),
      $facts[self::*:biblScope] ! own:as(crf:own-field(.), .),
      own:as('extent', $whole/*:extent),
      own:as('series', ($item/*:series[1] ! (*:title, .)[1], $series)[1]),
      own:as('series-number', $item/*:series[1]/*:biblScope[1]),
      own:as('cited', $item/*:citedRange),
      $item/*:note[@type = 'archive']/* ! own:as(crf:own-field(.), .),
      $facts[self::*:idno] ! own:as((crf:own-field(.)[. eq 'shelfmark'], 'identifier')[1], .),
      own:as('identifier', $facts[self::*:note[@type = 'url'] or self::*:ref[not(@target or *)]][crf:is-link(.)]),
      own:as('accessed', $facts[self::*:note][@type = 'accessed']),
      $item/*:relatedItem[crf:other-edition(.)]//(*:title, *:pubPlace, *:publisher, *:date)
        ! own:as(own:as-other(.), .),
      $item/*:monogr[2]//(*:title, *:pubPlace, *:publisher, *:date) ! own:as(own:as-other(.), .),
      own:as('nolabel', $item/*:note[@type = 'source'][empty($own-title)])"/>
  </xsl:function>

  <xsl:function name="own:as-other" as="xs:string">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="'other-' || replace(local-name($element), 'pubPlace', 'place')"/>
  </xsl:function>

  <!-- Which other edition a field belongs to. A second monogr is a reprint. -->
  <xsl:function name="crf:edition-of" as="xs:string">
    <xsl:param name="field" as="map(*)"/>
    <xsl:sequence select="($field?elements[1]/ancestor::* ! (crf:other-edition(.),
      'reprint'[$field?elements[1]/ancestor::*:monogr/preceding-sibling::*:monogr]), 'original-edition')[1]"/>
  </xsl:function>

  <xsl:function name="own:names" as="map(*)*">
    <xsl:param name="level" as="element()?"/>
    <xsl:sequence select="$level/(*:author | *:editor | *:respStmt/(*:name | *:persName | *:orgName))
      ! own:as(crf:own-field(.)[. = $crf:name-fields], .)"/>
  </xsl:function>

  <!-- A title and its subtitles. One in another language is a translation. -->
  <xsl:function name="own:titles" as="map(*)*">
    <xsl:param name="titles" as="element()*"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:variable name="full" as="element()*"
      select="$titles[not(matches(@type, '^(short|abbr|alt|transl|desc|uniform)'))]"/>
    <xsl:variable name="first" as="element()?" select="($full[not(starts-with(@type, 'sub'))], $titles)[1]"/>
    <xsl:variable name="foreign" as="element()*" select="$full[@xml:lang != $first/@xml:lang]"/>
    <xsl:sequence select="own:as($label, ($first, $full except ($first, $foreign))),
      own:as('translated', ($titles[starts-with(@type, 'transl')], $foreign) except $first)"/>
  </xsl:function>

  <!-- An element with no text is read from its values. -->
  <xsl:function name="own:as" as="map(*)*">
    <xsl:param name="label" as="xs:string?"/>
    <xsl:param name="elements" as="element()*"/>
    <xsl:for-each select="$elements[$label]">
      <xsl:variable name="element" as="element()" select="."/>
      <xsl:variable name="runs" as="map(*)*" select="
        if (normalize-space()) then own:parted(crf:runs(.) ! map {'text': crf:as-read(?text), 'above': ($element, ?above)})
        else map {'text': string-join(distinct-values(if (@when) then @when else (@from, @to, @n)[position() le 2]), '-'),
          'above': .}"/>
      <xsl:sequence select="map {'label': $label, 'text': string-join($runs ! ?text), 'runs': $runs, 'elements': .}
        [crf:has-word(?text)]"/>
    </xsl:for-each>
  </xsl:function>

  <!-- The parts of a name often stand with nothing between them. -->
  <xsl:function name="own:parted" as="map(*)*">
    <xsl:param name="runs" as="map(*)*"/>
    <xsl:variable name="parts" as="element()*" select="$runs ! (?above[crf:name-part(.)][last()], ?above)[1]"/>
    <xsl:sequence select="for $at in 1 to count($runs) return (
      map {'text': ' ', 'above': $runs[$at]?above[1]}[not($parts[$at] is $parts[$at - 1])]
        [$parts[$at - 1] ! crf:name-part(.)][crf:name-part($parts[$at])],
      $runs[$at])"/>
  </xsl:function>

  <xsl:function name="own:punctuated" as="map(*)*">
    <xsl:param name="fields" as="map(*)*"/>
    <xsl:for-each select="$fields">
      <xsl:variable name="before" as="map(*)?" select="let $at := position() - 1 return $fields[$at]"/>
      <xsl:variable name="gap" as="xs:string?" select="$before ! (
        if (current()?label eq ?label and ?label = ('article', 'book', 'unpublished', 'booktitle', 'journal'))
        then (if (matches(?text, '[:.?!]\s*$')) then ' ' else ': ') else ', ')"/>
      <xsl:sequence select="$gap ! map {'label': 'nolabel', 'text': ., 'runs': map {'text': .}}, ."/>
    </xsl:for-each>
  </xsl:function>

  <!-- Without ids, which could repeat, and in the TEI namespace, which P4 lacks. -->
  <xsl:template match="*" mode="own:copy">
    <xsl:element name="{local-name()}" namespace="http://www.tei-c.org/ns/1.0">
      <xsl:sequence select="@*[not(namespace-uri())], @xml:lang"/>
      <xsl:apply-templates mode="#current"/>
    </xsl:element>
  </xsl:template>

</xsl:stylesheet>
