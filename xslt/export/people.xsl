<?xml version="1.0" encoding="UTF-8"?>
<!-- The persons and bodies of a record. "et al." is one of them, with that name. A dash, underscores,
     "Id." or "Ders." stand for the authors of the reference before. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:function name="own:people" as="map(*)*">
    <xsl:param name="field" as="map(*)"/>
    <xsl:param name="of-host" as="xs:boolean"/>
    <xsl:variable name="name" as="item()*" select="own:name($field)"/>
    <xsl:variable name="person" as="map(*)" select="map {'role': $field?label, 'of-host': $of-host}"/>
    <xsl:sequence select="
      map:put($person, 'name', $name)[exists($name)],
      map:put($person, 'name', 'et al.')
        [own:is(own:trimmed($field?text), 'others-in-name') or own:is(own:spaced($field?after), 'others')]"/>
  </xsl:function>

  <!-- Elements for the parts of a name, or a string where no surname or body is marked. -->
  <xsl:function name="own:name" as="item()*" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:param name="field" as="map(*)"/>
    <xsl:variable name="marked" as="map(*)*" select="own:name-parts($field)"/>
    <xsl:for-each select="if ($marked?part = ('surname', 'orgname')) then $marked else map {'text': $field?text}">
      <xsl:variable name="whole" as="xs:string" select="replace(own:trimmed(?text), $crf:patterns?others-in-name, '')"/>
      <xsl:variable name="text" as="xs:string"
        select="if (position() eq 1) then replace($whole, $crf:patterns?before-name, '') else $whole"/>
      <xsl:choose>
        <xsl:when test="$text and ?part">
          <xsl:element name="{replace(replace(?part, '(gen|org)n', '$1N'), 'link', 'Link')}">
            <xsl:value-of select="$text"/>
          </xsl:element>
        </xsl:when>
        <xsl:otherwise><xsl:sequence select="$text[.]"/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:function>

  <!-- A particle inside a surname is part of it. -->
  <xsl:function name="own:part-of" as="xs:string">
    <xsl:param name="run" as="map(*)"/>
    <xsl:sequence select="if ($run?above/self::*:surname) then 'surname' else string(crf:name-part($run?above))"/>
  </xsl:function>

  <xsl:function name="own:name-parts" as="map(*)*">
    <xsl:param name="field" as="map(*)"/>
    <xsl:for-each-group select="$field?runs[?above]" group-adjacent="own:part-of(.)">
      <xsl:sequence select="map {'part': current-grouping-key(),
        'text': string-join(current-group() ! ?text)}[?part and crf:has-word(?text)]"/>
    </xsl:for-each-group>
  </xsl:function>

  <!-- "Dies irae" is a title, so a marker must be followed by punctuation or a year. A lone dash
       straight before a name is a bullet. -->
  <xsl:function name="own:opens-with-same-author" as="xs:boolean">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="first" as="map(*)?" select="$record?fields[1][?label = $crf:name-fields]"/>
    <xsl:sequence select="own:is(own:unnumbered(string-join(($record?gaps[1], $record?fields[1] ! (?text, ?after)))), 'opens-with-same-author')
      and not($first ! own:is(own:unnumbered(?before), 'bullet'))"/>
  </xsl:function>

  <xsl:function name="own:unnumbered" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="normalize-space(replace(lower-case(crf:tidy($text)) || ' ', $crf:patterns?numbering, ''))"/>
  </xsl:function>

  <!-- The people that a reference is filed under. -->
  <xsl:function name="own:creators" as="map(*)*">
    <xsl:param name="record" as="map(*)?"/>
    <xsl:variable name="authors" as="map(*)*" select="$record?people[?role eq 'author']"/>
    <xsl:variable name="own-authors" as="map(*)*" select="$authors[not(?of-host and $record?is-part)]"/>
    <xsl:sequence select="if (exists($own-authors)) then $own-authors else if (exists($authors)) then $authors
      else $record?people[?role eq 'editor'][not(?of-host)]"/>
  </xsl:function>

  <!-- Adds "inherited", the people that a dash stood for. In a row of "———, and Lee", "———, and Roy"
       it stands for the same ones each time. -->
  <xsl:function name="own:with-same-authors" as="map(*)">
    <xsl:param name="record" as="map(*)"/>
    <xsl:param name="previous" as="map(*)?"/>
    <xsl:variable name="before" as="map(*)?" select="$previous[own:opens-with-same-author($record)]"/>
    <xsl:variable name="role" as="xs:string"
      select="if (own:is(own:spaced($record?gaps[1]), 'editors')) then 'editor' else 'author'"/>
    <xsl:variable name="inherited" as="map(*)*" select="
      (if (exists($before?inherited) and exists(own:creators($record))) then $before?inherited
       else own:creators($before)) ! map {'role': $role, 'of-host': false(), 'name': ?name}"/>
    <xsl:variable name="whole" as="map(*)"
      select="map:merge((map {'people': ($inherited, $record?people), 'inherited': $inherited}, $record))"/>
    <!-- "in: ders. (Hg.)" makes the authors the editors of the book too. -->
    <xsl:variable name="edit-their-host" as="xs:boolean" select="$record?host-level = 'booktitle' and
      exists(tail($record?gaps) ! own:spaced(.)[own:is(., 'themselves') and own:is(., 'editors')])"/>
    <xsl:sequence select="map:put($whole, 'people', ($whole?people,
      own:creators($whole[$edit-their-host]) ! map {'role': 'editor', 'of-host': true(), 'name': ?name}))"/>
  </xsl:function>

  <xsl:function name="own:surnames" as="xs:string*">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="own:words(own:creators($record) ! ?name
      [if (. instance of element()) then not(self::*:forename) else . ne 'et al.'] ! string())"/>
  </xsl:function>

</xsl:stylesheet>
