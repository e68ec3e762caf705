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

  <!-- Adds its kind: last (ibid.), earlier, perhaps (it may be a short title), or none. -->
  <xsl:function name="own:with-short-form" as="map(*)">
    <xsl:param name="record" as="map(*)"/>
    <xsl:variable name="words" as="xs:string"
      select="own:spaced(replace($record?text, $crf:patterns?bracketed-note, 'supra note $1'))"/>
    <xsl:variable name="is-located" as="xs:boolean" select="exists($record?date) and exists($record?host)
      or $record?fields?label = ('place', 'publisher', 'identifier', 'repository', 'shelfmark')"/>
    <xsl:variable name="head" as="xs:string" select="replace($words, $crf:patterns?an-earlier, ' ')"/>
    <xsl:variable name="pointers" as="xs:string*" select="crf:links($record?source)[not(own:is-address(.))]"/>
    <xsl:variable name="kind" as="xs:string?" select="
      if ($record?source/self::*:biblStruct) then ()
      else if (own:is($words, 'the-last')) then 'last'
      else if ($head ne $words and not($is-located and $record?date)) then 'earlier'
      else if ($is-located or not($record?source/(ancestor::*:note or @corresp)
        or (exists($pointers) and empty(($record?title, $record?host, $record?people))))) then ()
      else if (empty(($record?title, $record?host))) then 'earlier'
      else 'perhaps'"/>
    <xsl:variable name="named" as="xs:string*" select="
      if (empty($kind)) then () else if ($head ne $words) then tokenize($head)
      else own:words($record?fields[?label = ($crf:name-fields, $own:own-titles, 'booktitle', 'journal', 'date')]?text)"/>
    <xsl:variable name="clues" as="xs:string*" select="$named[not(some $pattern in ('filler', 'themselves', 'editors')
      satisfies own:is(concat(' ', ., ' '), $pattern))]"/>
    <xsl:variable name="in-note" as="xs:string?" select="$kind ! own:found($words, 'note-number')"/>
    <xsl:sequence select="map:merge(($record, map {
      'kind': if ($kind eq 'earlier' and empty(($clues, $in-note))
          and ($head ne $words or (own:is($words, 'only-pages') and empty($pointers))))
        then 'last' else $kind,
      'clues': $clues,
      'pointers': $pointers[$kind = ('last', 'earlier')],
      'wants-part': $head ne $words and own:is($words, 'an-earlier-part'),
      'in-note': $in-note}))"/>
  </xsl:function>

  <!-- A full reference, with all that a short form may quote from it. -->
  <xsl:function name="own:as-work" as="map(*)">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="map {'rank': $record?rank, 'record': $record, 'surnames': own:surnames($record),
      'quotable': distinct-values(own:words((own:creators($record) ! ?name ! string(),
        $record?title, $record?host, $record?date)))}"/>
  </xsl:function>

  <!-- Equal for two full references to one work. A word such as "Preface" is not title enough. -->
  <xsl:function name="own:work-key" as="xs:string">
    <xsl:param name="record" as="map(*)"/>
    <xsl:sequence select="string-join(
      if (empty($record?title)) then (own:surnames($record), own:words($record?text))
      else (own:surnames($record), own:words(($record?title,
        $record?host[empty($record?people) or not(contains($record?title, ' '))], $record?date,
        own:scope('biblScope', own:volume($record)), own:texts($record, 'edition')[1],
        own:texts($record, 'shelfmark')[1]))), ' ')"/>
  </xsl:function>

  <!-- The full references outside notes, which a note may cite before they come. -->
  <xsl:function name="own:listed" as="map(*)*">
    <xsl:param name="records" as="map(*)*"/>
    <xsl:iterate select="$records[empty(?source/ancestor::*:note)][empty(?kind)]">
      <xsl:param name="previous" as="map(*)?" select="()"/>
      <xsl:variable name="record" as="map(*)" select="own:with-same-authors(., $previous)"/>
      <xsl:sequence select="own:as-work($record)"/>
      <xsl:next-iteration><xsl:with-param name="previous" select="$record"/></xsl:next-iteration>
    </xsl:iterate>
  </xsl:function>

  <xsl:function name="own:resolve" as="map(*)*">
    <xsl:param name="read" as="map(*)*"/>
    <xsl:variable name="records" as="map(*)*" select="$read ! own:with-short-form(.)"/>
    <xsl:variable name="listed" as="map(*)*" select="own:listed($records[exists($records?kind)])"/>
    <xsl:variable name="listed-by-rank" as="map(*)" select="map:merge($listed ! map {?rank: .})"/>
    <xsl:variable name="listed-by-word" as="map(*)" select="map:merge(
      for $work in $listed return $work?quotable ! map {.: $work}, map {'duplicates': 'combine'})"/>
    <xsl:variable name="by-id" as="map(*)" select="map:merge($records[?source/@xml:id] ! map {'#' || ?source/@xml:id: .})"/>
    <xsl:iterate select="$records">
      <xsl:param name="previous" as="map(*)?" select="()"/>
      <!-- What the previous reference's note has cited so far; 0 is an unknown work. -->
      <xsl:param name="cited-in-note" as="xs:integer*" select="()"/>
      <xsl:param name="by-word" as="map(*)" select="map {}"/>
      <!-- Works, under their keys and under the rank of each reference to them. -->
      <xsl:param name="works" as="map(*)" select="map {}"/>
      <xsl:variable name="record" as="map(*)" select="own:with-same-authors(., $previous?record)"/>
      <xsl:variable name="note" as="element()?" select="?source/ancestor::*:note[1]"/>
      <!-- Between two entries of a list, corresp may mean anything. -->
      <xsl:variable name="target" as="map(*)?" select="
        ((tokenize(?source/@corresp), ?pointers) ! $by-id(.))[?rank ne $record?rank][1]
        [$record?kind = ('last', 'earlier') or $note][?rank lt $record?rank or not(?kind = ('last', 'earlier'))]"/>
      <xsl:variable name="earlier" as="map(*)*" select="own:fitting($record[?kind = ('earlier', 'perhaps')], $by-word)"/>
      <xsl:variable name="fitting" as="map(*)*" select="
        if (exists($target)) then $target ! (
          if (?rank lt $record?rank) then $works(?rank) else ($listed-by-rank(?rank), own:as-work(.))[1])
        else if (?kind = 'last') then $previous?work[empty(($note, $previous?note)) or $note is $previous?note
          or (count($cited-in-note) eq 1 and own:rank($previous?note) + 1 eq own:rank($note))]
        else if (?kind = 'perhaps' and empty($note)) then ()
        else if (exists($earlier) or empty($note)) then $earlier
        else own:fitting($record[?kind], $listed-by-word)"/>
      <xsl:variable name="short" as="xs:boolean" select="?kind = ('last', 'earlier') or (?kind and exists($fitting))"/>
      <xsl:variable name="key" as="xs:string?" select="$record[not($short)] ! own:work-key(.)[.]"/>
      <xsl:variable name="work" as="map(*)?" select="
        if ($short) then $fitting[1][count(distinct-values($fitting ! ?rank)) eq 1]
        else ($fitting, $key ! $works(.), own:as-work($record))[1]"/>
      <xsl:variable name="whole" as="map(*)" select="if ($short and exists($work)) then $work?record else $record"/>
      <xsl:sequence select="map:merge((map {'short': $short, 'full': $work?rank, 'own': $record}, $whole))"/>
      <xsl:next-iteration>
        <xsl:with-param name="previous" select="map {'note': $note, 'work': $work, 'record': $whole}"/>
        <xsl:with-param name="cited-in-note"
          select="distinct-values(($cited-in-note[$note is $previous?note], ($work?rank, 0)[1]))[position() le 2]"/>
        <xsl:with-param name="by-word" select="if ($short) then $by-word else own:indexed($by-word,
          ($work[?rank eq $record?rank]?quotable, $note ! own:note-key(own:number(.))), $work)"/>
        <xsl:with-param name="works" select="
          if ($key) then map:put(map:put($works, ?rank, $work), $key, $work) else map:put($works, ?rank, $work)"/>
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

  <!-- The works that have every clue of a short form. A name must be a creator's. -->
  <xsl:function name="own:fitting" as="map(*)*">
    <xsl:param name="short" as="map(*)?"/>
    <xsl:param name="by-word" as="map(*)"/>
    <xsl:variable name="surnames" as="xs:string*" select="$short ! own:surnames(.)"/>
    <xsl:variable name="clues" as="xs:string*" select="$short?clues, $surnames[exists($short?inherited)]"/>
    <xsl:variable name="counts" as="xs:integer*" select="$clues ! count($by-word(.))"/>
    <xsl:variable name="key" as="xs:string?"
      select="($short?in-note ! own:note-key(.), min($counts) ! subsequence($clues, index-of($counts, .)[1], 1))[1]"/>
    <xsl:sequence select="($key ! $by-word(.))
      [every $clue in $clues satisfies $clue = ?quotable]
      [(empty($surnames) and $short?kind ne 'perhaps') or ?surnames = $clues]
      [not($short?wants-part) or exists(?record?host)]"/>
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
