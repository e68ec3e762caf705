<?xml version="1.0" encoding="UTF-8"?>
<!-- Links a short form (ibid., op. cit., a.a.O., a name and a short title) to the full reference
     that it stands for, where only one work fits. Resolving adds to a record:
       short  true for a short form
       own    the record as it was read; the rest is then that of the full reference
       full   the rank of the first full reference to its work; empty where that is not certain -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <!-- Patterns match the lower-case words of a reference, without accents, joined by spaces. -->
  <xsl:variable name="own:the-last" static="yes" as="xs:string"
    select="'ibid|ibidem|ib|ivi|ebd|ebda|ebenda'"/>
  <xsl:variable name="own:an-earlier" static="yes" as="xs:string" select="concat(
    '(?:op|loc|art|ouvr?|ouvrage|article|ed|o) cit(?:e|ee|es)?|cit|a a o|aao|supra|(?:wie|s) (?:anm|fn)',
    '|(?:above )?n(?:ote)? [0-9]+ above|above n(?:ote)?')"/>
  <xsl:variable name="own:note-number" static="yes" as="xs:string"
    select="'(?:supra|wie|above|cit)(?: (?:note|nota|n|anm|fn))+ ([0-9]+)|n(?:ote)? ([0-9]+) above'"/>
  <xsl:variable name="own:filler" as="xs:string+"
    select="tokenize('al alii in dans pp vol bd see voir vgl cf cfr'), $crf:conjunctions"/>

  <xsl:function name="own:with-short-form" as="map(*)">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="words" as="xs:string" select="string-join(('', own:words($record?text), ''), ' ')"/>
    <xsl:variable name="is-located" as="xs:boolean" select="
      exists($record?segments[?label = ('place', 'publisher', 'identifier')]) or exists($record?host)
      and exists(own:fields($record, 'date'))"/>
    <xsl:variable name="is-dated" as="xs:boolean" select="exists(own:fields($record, 'date'))"/>
    <xsl:variable name="head" as="xs:string"
      _select="replace($words, ' (?:{$own:an-earlier}) .*', ' ')"/>
    <xsl:variable name="named" as="xs:string*"
      select="own:words($record?segments[?label = ($crf:name-fields, 'article', 'book', 'booktitle',
        'journal', 'unpublished', 'date')] ! ?text)"/>
    <xsl:variable name="kind" as="xs:string?" _select="
      if (matches($words, '^ (?:{$own:the-last}) ')) then 'last'
      else if ($head ne $words and not($is-located and $is-dated)) then 'earlier'
      else if ($is-located or empty($record?source/ancestor::*:note)) then ()
      else if (empty(($record?title, $record?host))) then 'earlier'
      else 'perhaps'"/>
    <xsl:variable name="clues" as="xs:string*" select="
      (if ($head ne $words) then tokenize($head) else $named)
      [string-length(.) gt 1][not(. = $own:filler or own:stands-for-authors(.) or crf:announces-editors(.))]"/>
    <xsl:sequence _select="map:merge(($record, map {{
      'kind': if ($kind eq 'earlier' and empty($clues) and not(matches($words, '{$own:note-number}')))
        then 'last' else $kind,
      'clues': $clues,
      'is-part': $head ne $words and matches($words, ' art(?:icle)? cit'),
      'in-note': analyze-string($words, '{$own:note-number}')//*:group[1]/string()}}))"/>
  </xsl:function>

  <!-- All that a short form may quote from a full reference. -->
  <xsl:function name="own:quotable" as="xs:string*">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="distinct-values(own:words((own:creators($record) ! ?name ! string(),
      $record?title, $record?host, own:fields($record, 'date')[1]?text)))"/>
  </xsl:function>

  <xsl:function name="own:surnames" as="xs:string*">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="own:words(own:creators($record) ! ?name[not(self::*:forename)] ! string())"/>
  </xsl:function>

  <!-- Equal for two full references to one work. -->
  <xsl:function name="own:work-key" as="xs:string">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="string-join(
      if (empty($record?title)) then own:words($record?text)
      else (own:surnames($record), own:words(($record?title,
        (own:fields($record, 'date'), own:fields($record, 'volume')) ! ?text))), ' ')"/>
  </xsl:function>

  <xsl:function name="own:resolve" as="map(*)*">
    <xsl:param name="records" as="map(*)*"/>
    <xsl:iterate select="$records">
      <xsl:param name="previous" as="map(*)?" select="()"/>
      <!-- What the previous reference's note has cited so far; 0 is an unknown work. -->
      <xsl:param name="cited-in-note" as="xs:integer*" select="()"/>
      <xsl:param name="by-word" as="map(*)" select="map {}"/>
      <xsl:param name="by-key" as="map(*)" select="map {}"/>
      <xsl:variable name="record" as="map(*)"
        select="own:with-short-form(own:with-same-authors(., $previous))"/>
      <xsl:variable name="note" as="element()?" select="?source/ancestor::*:note[1]"/>
      <xsl:variable name="previous-note" as="element()?" select="$previous?source/ancestor::*:note[1]"/>
      <xsl:variable name="fitting" as="map(*)*" select="
        if ($record?kind = 'last') then $previous?work[empty(($note, $previous-note)) or $note is $previous-note
          or (count(distinct-values($cited-in-note)) eq 1 and own:rank($previous-note) + 1 eq own:rank($note))]
        else if ($record?kind) then own:fitting($record, $by-word) else ()"/>
      <xsl:variable name="short" as="xs:boolean"
        select="$record?kind = ('last', 'earlier') or exists($fitting)"/>
      <xsl:variable name="key" as="xs:string" select="own:work-key($record)"/>
      <xsl:variable name="as-full" as="map(*)?" select="$record[not($short)] ! map {
        'rank': ?rank, 'record': ., 'quotable': own:quotable(.), 'surnames': own:surnames(.)}"/>
      <xsl:variable name="work" as="map(*)?" select="
        if ($short) then $fitting[1][count(distinct-values($fitting ! ?rank)) eq 1]
        else ($by-key($key)[$key], $as-full)[1]"/>
      <xsl:sequence select="map:merge((if ($short and exists($work)) then $work?record else $record, map {
        'short': $short, 'full': $work?rank, 'own': $record}), map {'duplicates': 'use-last'})"/>
      <xsl:next-iteration>
        <xsl:with-param name="previous" select="map {'source': ?source, 'work': $work,
          'people': (if ($short and exists($work)) then $work?record else $record)?people}"/>
        <xsl:with-param name="cited-in-note"
          select="$cited-in-note[$note is $previous-note], ($work?rank, 0)[1]"/>
        <xsl:with-param name="by-word" select="if ($short) then $by-word else own:indexed($by-word,
          ($as-full?quotable, $note ! own:note-key(own:number(.))), map:put($as-full, 'rank', $work?rank))"/>
        <xsl:with-param name="by-key" select="if ($short) then $by-key else map:put($by-key, $key, $work)"/>
      </xsl:next-iteration>
    </xsl:iterate>
  </xsl:function>

  <xsl:function name="own:indexed" as="map(*)">
    <xsl:param name="index" as="map(*)"/>
    <xsl:param name="words" as="xs:string*"/>
    <xsl:param name="work" as="map(*)"/>
    <xsl:iterate select="$words">
      <xsl:param name="grown" as="map(*)" select="$index"/>
      <xsl:on-completion select="$grown"/>
      <xsl:next-iteration>
        <xsl:with-param name="grown" select="map:put($grown, ., ($grown(.), $work))"/>
      </xsl:next-iteration>
    </xsl:iterate>
  </xsl:function>

  <!-- The earlier works that have every clue of a short form. A name must be a creator's. -->
  <xsl:function name="own:fitting" as="map(*)*">
    <xsl:param name="short" as="map(*)"/>
    <xsl:param name="by-word" as="map(*)"/>
    <xsl:variable name="surnames" as="xs:string*" select="own:surnames($short)"/>
    <xsl:variable name="clues" as="xs:string*" select="$short?clues, $surnames[own:opens-with-same-author($short)]"/>
    <xsl:variable name="key" as="xs:string?" select="($short?in-note[1] ! own:note-key(.),
      $clues[string-length(.) eq max($clues ! string-length(.))])[1]"/>
    <xsl:sequence select="($key ! $by-word(.))
      [every $clue in $clues satisfies $clue = ?quotable]
      [empty($surnames) or ?surnames = $clues]
      [not($short?is-part) or exists(?record?host)]
      [$short?kind ne 'perhaps' or ?surnames = $clues]"/>
  </xsl:function>

  <xsl:function name="own:note-key" as="xs:string">
    <xsl:param name="number" as="xs:string"/>
    <xsl:sequence select="concat('note ', $number)"/>
  </xsl:function>

  <xsl:variable name="own:note-ranks" as="map(xs:string, xs:integer)" select="map:merge(
    //*:note[not(ancestor::*:teiHeader)][crf:is-footnote(.)] ! map {generate-id(): position()})"/>

  <xsl:function name="own:rank" as="xs:integer?">
    <xsl:param name="note" as="element()?"/>
    <xsl:sequence select="$own:note-ranks(generate-id($note))"/>
  </xsl:function>

  <xsl:function name="own:number" as="xs:string">
    <xsl:param name="note" as="element()"/>
    <xsl:sequence select="string((crf:words($note/@n), own:rank($note))[1])"/>
  </xsl:function>

</xsl:stylesheet>
