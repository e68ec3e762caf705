<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for linking: the entries of bibliographies, and the passages that may cite them.

       naming    ID-ATTRIBUTE  POINTER-PREFIX
       division  EVENT  END
       entry     EVENT  LIST  IS-NUMBERED  LABEL
       apart     EVENT*   (references that cite nothing, such as those of a teiHeader)
       manuscript  EVENT*   (those of them in a msDesc, which may cite a library)
       kept      EVENT*   (references that have a link already, wherever it leads)
       settled   EVENT*   (the notes whose references a person has confirmed)
       pointer   EVENT  LINE  TARGETS
       siglum    EVENT  TEXT   (that the markup gives an entry)
       above     EVENT  TEXT   (a short paragraph before an entry, which may name its author)
       stands    ABBREVIATION  EXPANSION
       call      EVENT  NUMBER  ID  SERIES  CHAPTER  IN-HEADING   (one for each footnote)

     A passage in the division at EVENT may cite the entries from there up to the event END.
     The passages follow as units. A run is given as "bibl EVENT", "ref EVENT" or "opaque". -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" exclude-result-prefixes="#all">

  <xsl:import href="survey.xsl"/>
  <xsl:import href="../modules/identifiers.xsl"/>

  <xsl:param name="passages" as="xs:string" select="'true'"/>

  <xsl:mode name="private:passages" on-multiple-match="fail"/>

  <xsl:variable name="private:reference-names" as="xs:string+" select="'bibl', 'biblStruct', 'biblFull'"/>
  <xsl:variable name="private:passage-names" as="xs:string+"
    select="tokenize('p ab l item cell head cit quote q said trailer')"/>

  <xsl:template match="/">
    <xsl:variable name="entries" as="element()*"
      select="(//*:bibl[crf:is-cited(.)] | //*:biblStruct)[private:is-entry(.)]"/>
    <!-- TEI P4 has plain ids, and points without a "#". -->
    <xsl:sequence select="private:line(('naming',
      if (*:TEI.2 or *:teiCorpus.2) then ('id', '') else ('xml:id', '#')))"/>
    <xsl:for-each select="* | $entries/ancestor::*[matches(local-name(), '^(div|text$|TEI|teiCorpus)')]">
      <!-- The texts of a corpus share its header, but not each other's lists. -->
      <xsl:sequence select="private:line(('division', @src:event,
        string((*[matches(local-name(), '^(TEI|teiCorpus)')], following::*[1])[1]/@src:event)))"/>
    </xsl:for-each>
    <xsl:sequence select="private:chapters($entries)"/>
    <xsl:sequence select="private:line(('apart', (//*:teiHeader//*[local-name() = $private:reference-names]
      | //*:biblStruct[private:is-twin(.)] | //*:bibl[not(crf:has-word(.) or *)])/@src:event))"/>
    <xsl:sequence select="private:line(('manuscript', //*:teiHeader//*:msDesc//*:bibl[crf:has-word(.)]/@src:event))"/>
    <xsl:sequence select="private:line(('kept', //*:bibl[@corresp or @sameAs or private:only-points(.)]/@src:event))"/>
    <xsl:sequence select="private:line(('settled', //*:note[crf:is-confirmed(.)]/@src:event))"/>
    <xsl:sequence select="$entries ! private:entry(.)"/>
    <xsl:sequence select="//*[@target[not(crf:is-manager-link(.))] or @corresp or @sameAs or @source or @cRef]
      ! private:line(('pointer', @src:event, string(@src:line),
      normalize-space(string-join((@target[not(crf:is-manager-link(.))], @corresp, @sameAs, @source, @cRef), ' '))))"/>
    <xsl:for-each select="$entries">
      <xsl:variable name="event" as="xs:string" select="@src:event"/>
      <xsl:sequence select="(*:abbr, *:title[@type = ('short', 'abbrev', 'abbreviated')],
        *:idno[@type = ('siglum', 'abbr')]) ! private:line(('siglum', $event, normalize-space()))"/>
      <xsl:sequence select="(parent::*[self::*:p or self::*:item], .)[1]
        ! (preceding-sibling::*[1], parent::*:listBibl/preceding-sibling::*[1])[1]
        [local-name() = ('p', 'ab', 'label', 'head')][not(.//*:bibl)][string-length() lt 200]
        ! private:line(('above', $event, normalize-space()))"/>
    </xsl:for-each>
    <xsl:sequence select="//*:label[not(parent::*:item)][string-length() lt 30]
      ! private:stands(., following-sibling::*[1]/self::*:item),
      //*:item/*:label ! private:stands(., following-sibling::node()),
      //*:row[count(*:cell) eq 2] ! private:stands(*:cell[1], *:cell[2]),
      //*:choice[*:abbr] ! private:stands(*:abbr[1], *:expan[1])"/>
    <!-- A list of abbreviations that was typed as paragraphs. -->
    <xsl:for-each select="//(*:p | *:item)[not(*:label | *:p | *:note | *:bibl)][string-length() lt 300]">
      <xsl:analyze-string select="." flags="s"
        regex="^\s*(\p{{Lu}}[\p{{L}}.]*\p{{Lu}}[\p{{L}}.]*)( ?[=:\t]| [–—-] )\s*(\p{{Lu}}.*)$">
        <xsl:matching-substring>
          <xsl:sequence select="private:line(('stands', regex-group(1), normalize-space(regex-group(3))))"/>
        </xsl:matching-substring>
      </xsl:analyze-string>
    </xsl:for-each>
    <xsl:sequence select="//*:note[crf:is-footnote(.)][not(ancestor::*:teiHeader)] ! private:line(('call',
      @src:event, normalize-space(@n), string((@xml:id, @id)[1]), normalize-space(@place || ' ' || @type),
      string(ancestor::*[starts-with(local-name(), 'div')][last()]/@src:event),
      exists(ancestor::*[local-name() = ('front', 'byline', 'docAuthor', 'docTitle', 'head')])))"/>
    <xsl:apply-templates select="*[$passages eq 'true']" mode="private:passages"/>
  </xsl:template>

  <!-- Where text and lists take turns with no division around each pair, as in a book from Word,
       the text up to a list is its chapter. -->
  <xsl:function name="private:chapters" as="text()*">
    <xsl:param name="entries" as="element()*"/>
    <xsl:variable name="lengths" as="map(*)"
      select="map:merge($entries ! map {string(@src:event): string-length(normalize-space())})"/>
    <xsl:for-each select="$entries/ancestor::*[matches(local-name(), '^(div|body)')][*[4]]">
      <xsl:variable name="turns" as="map(*)*">
        <xsl:for-each-group select="*[descendant-or-self::*/@src:event[map:contains($lengths, string())]
            or string-length() gt 150 or matches(., '[\[(]\d') or *:p]" group-adjacent="
          let $listed := sum(descendant-or-self::*/@src:event ! $lengths(string()))
          return $listed gt 0 and string-length(normalize-space()) lt 1.25 * $listed + 60">
          <xsl:sequence select="map {'is-list': current-grouping-key(), 'start': @src:event,
            'end': current-group()[last()]/following::*[1]/@src:event}"/>
        </xsl:for-each-group>
      </xsl:variable>
      <xsl:variable name="lists" as="xs:integer*" select="(2 to count($turns))[let $at := . return $turns[$at]?is-list]"/>
      <xsl:sequence select="for $at in $lists[count($lists) gt 1]
        return private:line(('division', $turns[$at - 1]?start, string($turns[$at]?end)))"/>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:stands" as="text()?">
    <xsl:param name="short" as="element()"/>
    <xsl:param name="long" as="node()*"/>
    <xsl:sequence select="private:line(('stands', normalize-space($short),
      normalize-space(string-join($long))))[$long and matches(normalize-space($short), '^\W*\p{Lu}.{0,30}$')]"/>
  </xsl:function>

  <!-- A reference in a list, or on its own. One in a sentence, a note or a cit is a citation. -->
  <xsl:function name="private:is-entry" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference ! (crf:is-tei(.) and crf:has-word(.) and not(private:is-twin(.) or private:only-points(.))
      and (@src:entry or not(ancestor::*[local-name() = ('note', 'cit', 'epigraph', 'figure', 'biblStruct', 'biblFull')]))
      and (self::*:bibl or not(ancestor::*:bibl))
      and (ancestor::*:listBibl or not(ancestor::*:teiHeader) and private:stands-alone(.)))"/>
  </xsl:function>

  <!-- Métopes gives each entry a list of its own, in which a biblStruct repeats the bibl. -->
  <xsl:function name="private:is-twin" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="exists($reference/self::*:biblStruct[not(following-sibling::*)]
      [preceding-sibling::*[1]/self::*:bibl][not(preceding-sibling::*[2])]
      [../(preceding-sibling::*[1], following-sibling::*[1])/self::*:listBibl])"/>
  </xsl:function>

  <!-- A pointer to a bibliography elsewhere, with the pages cited. -->
  <xsl:function name="private:only-points" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference/*:ptr and not($reference/(text() | *)
      [not(self::*:citedRange or self::*:biblScope or self::*:note)][matches(., '\w\w\w')])"/>
  </xsl:function>

  <xsl:function name="private:stands-alone" as="xs:boolean">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference ! (matches(local-name(..), '^(div|body|back|front)')
      or parent::*:item and string-length() gt 30 and matches(preceding-sibling::text()[1], '[.=:]\s*$')
      or (local-name(..) = ('p', 'ab', 'item') or ../self::*:cell/../preceding-sibling::*[1]/*/*:bibl
        or ../self::*:cell/../following-sibling::*[1]/*/*:bibl)
      and not(preceding-sibling::node()[position() le 3]/self::text()[matches(., '[^\s\d\W]')])
      and (ancestor::*[contains(@type, 'bibl')]
        or not(following-sibling::node()[position() le 3]/self::text()[crf:has-word(.)])))"/>
  </xsl:function>

  <xsl:function name="private:entry" as="text()">
    <xsl:param name="entry" as="element()"/>
    <xsl:variable name="item" as="element()"
      select="($entry/(., parent::*:p)/(parent::*:item, parent::*:cell/..), $entry)[1]"/>
    <xsl:variable name="label" as="xs:string?" select="($entry/@n, $item/@n, $item/*:label,
      $item/preceding-sibling::*[1]/self::*:label, $entry/../self::*:p/@n,
      $item/self::*:row/*:cell[1][not(.//*:bibl)][string-length() lt 30])[1] ! normalize-space()"/>
    <xsl:sequence select="private:line(('entry', $entry/@src:event, string($item/../@src:event),
      matches(string-join($item/../(@type, @rend), ' '), '(^| )(ordered|numbered|decimal)'), string($label)))"/>
  </xsl:function>

  <xsl:template match="*" mode="private:passages">
    <xsl:param name="is-inside" as="xs:boolean" select="false()"/>
    <xsl:variable name="is-passage" as="xs:boolean" select="crf:is-tei(.) and (self::*:note
      or not($is-inside) and local-name() = $private:passage-names)"/>
    <xsl:if test="not(local-name() = ('teiHeader', 'egXML', 'del', $private:reference-names))">
      <xsl:if test="$is-passage">
        <xsl:sequence select="private:unit(., false()), .[*] ! crf:runs(.) ! private:run(., private:given(?above))"/>
      </xsl:if>
      <xsl:apply-templates select="*" mode="#current">
        <xsl:with-param name="is-inside" select="$is-passage or $is-inside and not(self::*:figure)"/>
      </xsl:apply-templates>
    </xsl:if>
  </xsl:template>

  <xsl:function name="private:given" as="xs:string?">
    <xsl:param name="above" as="element()*"/>
    <xsl:sequence select="(
      $above[self::*:bibl][crf:is-cited(.)] ! ('bibl ' || @src:event),
      'opaque'[$above[local-name() = ($private:reference-names, 'formula', 'code', 'eg', 'idno', 'label')
        or not(crf:is-tei(.))]],
      $above[self::*:ref or crf:marks(.) = ('no-work', 'no-citation')] ! ('ref ' || @src:event))[1]"/>
  </xsl:function>

</xsl:stylesheet>
