<?xml version="1.0" encoding="UTF-8"?>
<!-- For a stylesheet that runs alone: puts each field of labelled.xsl in its place in a work, the
     form that structure.xsl describes. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:title-fields" as="xs:string+" select="'article', 'book', 'unpublished'"/>

  <!-- A reference that cites another's work has that work's fields, and its own text and pages. -->
  <xsl:function name="crf:works" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="sources" as="element()*"/>
    <xsl:variable name="references" as="element()*" select="crf:labelled($sources)"/>
    <xsl:variable name="works" as="element()*" select="private:with-same-authors(
      for $rank in 1 to count($sources) return private:work-of($references[$rank], $sources[$rank]), $sources)"/>
    <xsl:for-each select="$works">
      <xsl:variable name="cited" as="element()?" select="for $rank in @same-as return $works[xs:integer($rank)]"/>
      <xsl:choose>
        <xsl:when test="$cited">
          <work>
            <xsl:sequence select="$cited/(@* except @entry), @rank, @id, @where, @same-as, @entry, @text,
              $cited/(* except (crf:cited, crf:markup)), crf:cited[not(@whole = $cited/crf:pages)]"/>
          </work>
        </xsl:when>
        <xsl:otherwise><xsl:sequence select="."/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:work-of" as="element()" xmlns="urn:refcrf:rules">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="source" as="element()"/>
    <xsl:variable name="fields" as="element()*" select="$reference/crf:field[crf:has-word(.)], private:silent($source)"/>
    <xsl:variable name="of" as="map(*)"
      select="map:merge($fields ! map {private:place-of(.): .}, map {'duplicates': 'combine'})"/>
    <xsl:variable name="title" as="element()?" select="($private:title-fields ! $of(.))/. => head()"/>
    <xsl:variable name="host" as="element()?" select="($of?journal | $of?booktitle)[1]"/>
    <xsl:variable name="is-part" as="xs:boolean" select="$host or $title/@label = 'article'"/>
    <!-- A number straight after a series is the number in that series. -->
    <xsl:variable name="in-series" as="element()?" select="$of?series[1]/following-sibling::crf:field[1]
      [@label eq 'series-number' or (@label = ('volume', 'issue') and not($of?journal))]"/>
    <!-- A footnote gives the pages that it cites, unless they are the span of an article. -->
    <xsl:variable name="pages" as="element()?" select="$of?page[1]
      [not($reference/(@same-as, @status))][$is-part or $source/self::*:biblStruct or not($reference/@note)]"/>
    <work level="{if ($is-part) then 'a' else if ($title/@label = 'unpublished') then 'u' else 'm'}"
      text="{crf:tidy(($source[self::*:biblStruct]/*:note[@type = 'source'], $reference)[1])}">
      <xsl:sequence select="$reference/(@rank, @id, @type, @where, @same-as, @status, @entry),
        private:attribute('title', $title ! private:with-subtitles(.)),
        private:attribute('host', $host ! private:with-subtitles(.)),
        private:attribute('in-journal', 'yes'[$host/@label = 'journal']),
        tokenize('short-title translated-title edition extent series genre number version shelfmark')
          ! private:attribute(., private:trimmed($of(.)[1])),
        private:attribute('number', $of?genre[1][$reference/@type = ('report', 'patent')]
          ! tokenize(private:text-after(.) || ' ', '[,;:.)]? ')[position() le 3][matches(., '[0-9]')][1]),
        ('repository', 'collection') ! private:attribute(., string-join(private:texts($of(.)), ', ')),
        $fields[@label = $crf:name-fields] ! private:names-in(., $is-part and . >> $title
          and @label eq 'author' and $of?author[1] &lt;&lt; $title),
        private:imprint($of?place, $of?publisher, $of?date),
        private:identifiers($reference/*),
        ('volume', 'issue') ! private:scope(., ($of(.)[not(private:is-in-title(.))], $of(.))[not(. is $in-series)][1]),
        private:scope('pages', $pages), private:scope('series-number', $in-series)"/>
      <xsl:for-each select="$of?accessed[1]">
        <accessed><xsl:sequence select="private:date-values(.), private:trimmed(.)"/></accessed>
      </xsl:for-each>
      <xsl:for-each select="$of?page[not(. is $pages)], $of?cited">
        <cited whole="{.[@label eq 'page'] ! private:scope('pages', .)}">
          <xsl:sequence select="private:scope('cited', .)/(@*, text())"/>
        </cited>
      </xsl:for-each>
      <xsl:for-each-group select="$fields[crf:field]" group-by="@label">
        <xsl:variable name="parts" as="element()*" select="current-group()/crf:field[crf:has-word(.)]"/>
        <edition kind="{@label}">
          <xsl:sequence select="private:attribute('title', private:trimmed($parts[@label eq 'other-title'][1])),
            private:imprint($parts[@label eq 'other-place'], $parts[@label eq 'other-publisher'],
              $parts[@label eq 'other-date'][1])"/>
        </edition>
      </xsl:for-each-group>
      <xsl:for-each select="$source[self::*:biblStruct]">
        <markup><xsl:sequence select="@subtype, @n, @status, @xml:lang, @type[not(private:type-named(.))], node()"/></markup>
      </xsl:for-each>
    </work>
  </xsl:function>

  <!-- A field's label, unless its type or the text before it says more. -->
  <xsl:function name="private:place-of" as="xs:string">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="$field ! string(
      if (@type = ('short', 'abbrev', 'abbreviated')
        and ../*[@label eq $field/@label][not(@type = ('short', 'abbrev', 'abbreviated'))])
      then (if (@label = $private:title-fields) then 'short-title' else 'short-host')
      else if (private:is-translation(.)) then 'translated-title'
      else if (private:is-article-number(.)) then 'number'
      else if (@label eq 'date' and private:text-before(.)[crf:has-word(.)][matches(lower-case(.), $private:accessed)])
      then 'accessed'
      else if (@label = ('book', 'booktitle')) then (if (preceding-sibling::*/@label = 'article') then 'booktitle' else 'book')
      else @label)"/>
  </xsl:function>

  <xsl:function name="private:is-translation" as="xs:boolean">
    <xsl:param name="field" as="element()"/>
    <xsl:sequence select="$field ! (@label eq 'translated' or (@label = preceding-sibling::crf:field[1]/@label
      and @label = $private:title-fields and contains(private:text-before(.), '[')))"/>
  </xsl:function>

  <!-- Dates and numbers that have values but no text. -->
  <xsl:function name="private:silent" as="element()*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference/self::*:bibl//(*:date | *:biblScope | *:citedRange)[not(node())]
      [not(ancestor::*[crf:is-aside(.) or crf:own-field(.)][1] >> $reference)]
      ! private:as(crf:own-field(.)[. = ('date', 'accessed', 'volume', 'issue', 'page', 'cited')], .)
      ! private:labelled(.)"/>
  </xsl:function>

  <xsl:function name="private:with-subtitles" as="xs:string">
    <xsl:param name="title" as="element()"/>
    <xsl:variable name="next" as="element()?" select="$title/following-sibling::crf:field[1]
      [crf:has-word(.)][private:is-in-title(.) or private:is-in-title($title)
        or (private:place-of(.) eq private:place-of($title) and not(crf:has-word(private:text-before(.))))]"/>
    <xsl:sequence select="private:trimmed(string-join(($title, $next ! (
      if (starts-with(@type, 'sub') and not(crf:tidy(private:text-before(.)))) then ': ' else private:text-before(.),
      private:with-subtitles(.)))))"/>
  </xsl:function>

  <!-- The number of a volume with a title of its own, as in "Works. Vol. 2: Letters". -->
  <xsl:function name="private:is-in-title" as="xs:boolean">
    <xsl:param name="field" as="element()"/>
    <xsl:variable name="around" as="xs:string*" select="$field[@label = ('volume', 'issue')]
      ! (preceding-sibling::crf:field[not(@label = ('volume', 'issue'))][1],
        following-sibling::crf:field[not(@label = ('volume', 'issue'))][1]) ! private:place-of(.)"/>
    <xsl:sequence select="$around[1] = $around[2][. = ('book', 'booktitle')]"/>
  </xsl:function>

  <xsl:function name="private:texts" as="xs:string*">
    <xsl:param name="fields" as="element()*"/>
    <xsl:sequence select="distinct-values($fields ! private:trimmed(.))"/>
  </xsl:function>

  <!-- A date may come in two pieces: "(2020) ... 17. Oktober". -->
  <xsl:function name="private:imprint" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="places" as="element()*"/>
    <xsl:param name="publishers" as="element()*"/>
    <xsl:param name="dates" as="element()*"/>
    <xsl:for-each select="private:texts($places)"><place><xsl:value-of select="."/></place></xsl:for-each>
    <xsl:for-each select="private:texts($publishers)"><publisher><xsl:value-of select="."/></publisher></xsl:for-each>
    <xsl:for-each select="($dates[private:date-values(.)], $dates)[1]">
      <xsl:variable name="year" as="xs:string?" select="private:date-values(.)[name() eq 'when'][string-length() eq 4]"/>
      <xsl:variable name="fuller" as="element()?" select="$dates[$year][starts-with(@when, $year || '-')][1]"/>
      <xsl:variable name="day" as="element()?" select="$dates[$year and not($fuller)][not(private:date-values(.))][1]"/>
      <date>
        <xsl:sequence select="private:date-values(($fuller, .)[1]),
          private:attribute('when', $day ! concat($year, substring(@when, 2))[private:is-date(.)])"/>
        <xsl:value-of select="private:texts(($day, ($fuller, .)[1]))"/>
      </date>
    </xsl:for-each>
  </xsl:function>

  <!-- A name has parts only where its surname or its body is marked. -->
  <xsl:function name="private:names-in" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="field" as="element()"/>
    <xsl:param name="of-host" as="xs:boolean?"/>
    <xsl:variable name="role" as="xs:string" select="if ($of-host) then 'container-author' else $field/@label"/>
    <xsl:variable name="parts" as="element()*" select="$field/crf:part[crf:has-word(.)]"/>
    <xsl:where-populated>
      <name role="{$role}">
        <xsl:for-each select="if ($parts/@label = ('surname', 'orgname')) then $parts else $field[not(private:is-idem(.))]">
          <xsl:variable name="text" as="xs:string" select="private:without-others(private:trimmed(.))"/>
          <xsl:where-populated>
            <part label="{self::crf:part/@label}">
              <xsl:value-of select="if (position() eq 1) then private:without-conjunction($text) else $text"/>
            </part>
          </xsl:where-populated>
        </xsl:for-each>
      </name>
    </xsl:where-populated>
    <xsl:if test="private:trimmed($field) ! (. ne private:without-others(.)) or private:others-in(private:text-after($field))">
      <name role="{$role}"><part label="">et al.</part></name>
    </xsl:if>
  </xsl:function>

  <!-- The "et al." with which a text starts. -->
  <xsl:function name="private:others-in" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:variable name="words" as="xs:string" select="lower-case(replace($text, '^[ ,;(]+', ''))"/>
    <xsl:variable name="found" as="xs:string?" select="$private:others-by-start(substring($words, 1, 1))
      [starts-with($words, .)][not(matches(substring($words, string-length(.), 2), '^\p{L}\p{Ll}'))][1]"/>
    <xsl:sequence select="string($found ! substring($text, 1, string-length($text) - string-length($words) + string-length(.)))"/>
  </xsl:function>

  <!-- With and without the last stop and the spaces after stops. It is asked after every name, and a
       look-up is much faster than a pattern that is known only when the stylesheet runs. -->
  <xsl:variable name="private:others-by-start" as="map(*)" select="map:merge(
    reverse(sort(distinct-values(crf:phrases(crf:word-lists('others'))
      ! (., replace(., '\. ', '.'), replace(., '^et ', 'et. ')) ! (., replace(., '\.$', '')))))
      ! map {substring(., 1, 1): .}, map {'duplicates': 'combine'})"/>

  <xsl:function name="private:without-others" as="xs:string">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="
      if (matches($name, '(^| )[\p{Ll}&amp;]|\p{Lo}$')) then replace($name, '(?:^|[ ,]+)' || $private:others || '$', '') else $name"/>
  </xsl:function>

  <xsl:function name="private:without-conjunction" as="xs:string">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="if (matches($name, '^\p{Lu}')) then $name else replace($name, $private:before-name, '')"/>
  </xsl:function>

  <xsl:function name="private:is-idem" as="xs:boolean">
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="matches(lower-case(crf:tidy($name)), '^' || $private:same-author || '[ .,:]*$')"/>
  </xsl:function>

  <!-- A dash or "Id." in the author's place repeats the names straight before it, as in print. In a
       row of "———, and Lee", "———, and Roy" it is the same people each time. -->
  <xsl:function name="private:with-same-authors" as="element()*" xmlns="urn:refcrf:rules">
    <xsl:param name="works" as="element()*"/>
    <xsl:param name="sources" as="element()*"/>
    <xsl:iterate select="$works">
      <xsl:param name="before" as="element()*" select="()"/>
      <xsl:param name="repeated" as="element()*" select="()"/>
      <xsl:variable name="rank" as="xs:integer" select="position()"/>
      <xsl:variable name="names" as="element()*" select="private:creators(.)"/>
      <xsl:variable name="same" as="element()*" select="
        if (not(private:opens-with-same-author(.) and private:follows($sources[$rank], $sources[$rank - 1]))) then ()
        else if ($repeated and $names) then $repeated else $before"/>
      <work>
        <xsl:sequence select="@*"/>
        <xsl:variable name="role" as="xs:string" select="
          if ($same and crf:announces-editors(string-join(crf:words(lower-case(substring-before(@text, ')'))), ' ')))
          then 'editor' else 'author'"/>
        <xsl:for-each select="$same"><name role="{$role}"><xsl:sequence select="@other-script, *"/></name></xsl:for-each>
        <xsl:sequence select="*"/>
      </work>
      <xsl:next-iteration>
        <xsl:with-param name="before" select="
          if (@same-as) then for $cited in @same-as return private:creators($works[xs:integer($cited)]) else ($same, $names)"/>
        <xsl:with-param name="repeated" select="$same"/>
      </xsl:next-iteration>
    </xsl:iterate>
  </xsl:function>

  <xsl:function name="private:creators" as="element()*">
    <xsl:param name="work" as="element()"/>
    <xsl:sequence select="$work/crf:name[@role eq (if (../crf:name/@role = 'author' or ../@host) then 'author' else 'editor')]"/>
  </xsl:function>

  <!-- "Dies irae" is a title, so a word must be followed by punctuation or a year. A lone dash
       straight before a name is a bullet. -->
  <xsl:function name="private:opens-with-same-author" as="xs:boolean">
    <xsl:param name="work" as="element()"/>
    <xsl:variable name="text" as="xs:string" select="replace($work/@text, '^[\[(]?[0-9]{1,5}([\]).:]+ ?| ?[\-–] | )', '')"/>
    <xsl:variable name="name" as="xs:string" select="string($work/crf:name[1]/*[1])"/>
    <xsl:sequence select="if (matches($text, '^\p{L}'))
      then not($name and starts-with($text, $name))
        and matches(lower-case($text), '^' || $private:same-author || '(?: ?[.,:(/&amp;]| [0-9])')
      else matches($text, '^' || $private:dash) and not($name and starts-with(normalize-space(substring($text, 2)), $name))"/>
  </xsl:function>

  <!-- Two notes do, and two entries with no heading between them. -->
  <xsl:function name="private:follows" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:param name="previous" as="element()?"/>
    <xsl:sequence select="if (private:footnote($reference)) then exists($previous ! private:footnote(.))
      else exists($reference/preceding::text()[matches(., '\p{L}')][1]/ancestor::*[. is $previous])"/>
  </xsl:function>

</xsl:stylesheet>
