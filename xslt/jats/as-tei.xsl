<?xml version="1.0" encoding="UTF-8"?>
<!-- Says what the markup of JATS, BITS and NLM means, by giving the same text with TEI's elements.
     Every survey then reads that, and refcrf writes into the file itself through spell.xsl and change.xsl.

     No character may be added or lost inside a paragraph or a citation, and an element keeps its
     src:event and src:line. These attributes say what TEI cannot:
       src:tag-set     on the root; see tag-sets.xsl
       src:read-as     what a reader reads in place of the element's text
       src:structured  the reference has fields, and no printed text
       src:inner       the reference repeats another, so it makes no record
       src:printed     the event of the element-citation that has its fields
       src:last        the event of the last of several elements that make one field
       src:also        the events of elements that are removed with this one
       src:listed      the reference stands in a ref
       src:entry       it is an entry of the list, though it stands in a note
       src:under       the event of the first work of its ref, a link to which cites it too
       src:unlabelled  its house allows no field in it
       src:stated      its publication-type, as it is written
       src:given       bibl, for a link that no reference is looked for in -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:src="urn:refcrf:source"
  xmlns:xlink="http://www.w3.org/1999/xlink" xmlns="http://www.tei-c.org/ns/1.0"
  exclude-result-prefixes="xs crf private xlink">

  <xsl:import href="../modules/markers.xsl"/>
  <xsl:include href="citations.xsl"/>
  <xsl:include href="fields.xsl"/>
  <xsl:include href="marks.xsl"/>
  <xsl:include href="tag-sets.xsl"/>

  <xsl:output method="xml" omit-xml-declaration="yes"/>

  <xsl:variable name="private:tag-set" as="xs:string+" select="crf:tag-set(/)"/>

  <xsl:template match="/">
    <TEI src:tag-set="{$private:tag-set}">
      <xsl:sequence select="*/(@src:file, @src:event, @src:line)"/>
      <xsl:apply-templates/>
    </TEI>
  </xsl:template>

  <!-- Each of these is a TEI element, with one attribute at most. Any other is a mere seg. -->
  <xsl:variable name="private:meanings" as="map(xs:string, xs:string+)" select="map {
    'sub-article': 'TEI', 'response': 'TEI', 'article': 'TEI',
    'front': 'front', 'front-stub': 'front', 'front-matter': 'front', 'body': 'body', 'book-body': 'body',
    'back': 'back', 'book-back': 'back',
    'book-part': 'div', 'book-app': 'div', 'sec': 'div', 'app': 'div', 'ack': 'div', 'notes': 'div',
    'preface': 'div', 'foreword': 'div', 'abstract': 'div', 'boxed-text': 'div', 'fn-group': 'div',
    'journal-meta': 'teiHeader', 'collection-meta': 'teiHeader',
    'p': 'p', 'title': 'head', 'attrib': 'trailer', 'verse-group': 'lg', 'verse-line': 'l', 'label': 'label',
    'list': 'list', 'list-item': 'item', 'table': 'table', 'tr': 'row', 'td': 'cell', 'th': 'cell',
    'term': 'cell', 'speech': 'sp', 'break': 'lb', 'ref-list': ('listBibl', 'type', 'bibliography'),
    'fig': 'figure', 'fig-group': 'figure', 'table-wrap': 'figure', 'table-wrap-group': 'figure',
    'supplementary-material': 'figure', 'media': 'figure', 'graphic': 'figure', 'inline-graphic': 'figure',
    'index-term': 'index', 'code': 'code', 'preformat': 'code', 'email': 'code',
    'italic': ('hi', 'rend', 'italic'), 'bold': ('hi', 'rend', 'bold'), 'sc': ('hi', 'rend', 'smallcaps'),
    'sup': ('hi', 'rend', 'sup'), 'sub': ('hi', 'rend', 'sub')}"/>

  <xsl:template match="*" name="private:meant">
    <xsl:param name="meaning" as="xs:string+" select="
      let $known := $private:meanings(local-name()) return if (exists($known)) then $known else 'seg'"/>
    <xsl:element name="{$meaning[1]}">
      <xsl:call-template name="private:place"/>
      <xsl:if test="$meaning[2]"><xsl:attribute name="{$meaning[2]}" select="$meaning[3]"/></xsl:if>
      <xsl:for-each select="@sec-type, self::*:p/@content-type, @list-content">
        <xsl:attribute name="type" select="."/>
      </xsl:for-each>
      <xsl:if test="@list-type = 'order'"><xsl:attribute name="rend" select="'numbered'"/></xsl:if>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>

  <xsl:template name="private:place" as="attribute()*">
    <xsl:sequence select="@src:event, @src:line"/>
    <xsl:if test="@id"><xsl:attribute name="xml:id" select="@id"/></xsl:if>
  </xsl:template>

  <!-- So a sub-article can cite the article's list, but the article not that of a sub-article. -->
  <xsl:template match="/*:article">
    <xsl:apply-templates/>
  </xsl:template>

  <!-- Metadata cites nothing, but an abstract may. Nor does a book's index or table of contents. -->
  <xsl:template priority="1" match="(*:article-meta | *:front-stub | *:book-meta | *:book-part-meta)
    /*[not(ends-with(local-name(), 'abstract'))] | *:index-entry | *:toc-entry">
    <xsl:call-template name="private:meant">
      <xsl:with-param name="meaning" select="'teiHeader'"/>
    </xsl:call-template>
  </xsl:template>

  <xsl:template match="*:inline-formula | *:disp-formula | *:tex-math | *:math | *:chem-struct">
    <formula>
      <xsl:call-template name="private:place"/>
      <xsl:value-of select="."/>
    </formula>
  </xsl:template>

  <!-- The notes on a table, on funding and the like are not where references are given. -->
  <xsl:template match="*:fn[not(ancestor::*:table-wrap) and (not(@fn-type) or not(matches(@fn-type,
    '^(abbr|com$|con|coi|corresp|current-aff|deceased|edited|equal|financ|fund|on-leave|participat|present|previous|study|supp)', 'i')))]
    | *:ref/*:note">
    <note>
      <xsl:sequence select="@src:event, @src:line, private:marks(.)"/>
      <xsl:variable name="named" as="element()" select="(parent::*:ref[empty(private:citations(.))], .)[1]"/>
      <xsl:for-each select="$named/@id[current() is current()/../*:note[1] or current()/self::*:fn]">
        <xsl:attribute name="xml:id" select="."/>
      </xsl:for-each>
      <xsl:for-each select="($named/*:label, @symbol)[normalize-space()][1]">
        <xsl:attribute name="n" select="replace(normalize-space(), '^[\[(]|[\]).]+$', '')"/>
      </xsl:for-each>
      <xsl:apply-templates/>
    </note>
  </xsl:template>

  <xsl:template match="*:fn/*:label | *:ref/*:label | *:note/*:label | *[private:is-citation(.)]/*:label">
    <fw><xsl:sequence select="@src:event, @src:line"/><xsl:value-of select="."/></fw>
  </xsl:template>

  <xsl:template match="*:xref | *:ext-link | *:uri">
    <xsl:element name="{if (node() or not(ancestor::*[private:is-citation(.)])) then 'ref' else 'ptr'}">
      <xsl:call-template name="private:place"/>
      <xsl:sequence select="private:marks(.)"/>
      <xsl:if test="private:is-link-to-work(.)">
        <xsl:attribute name="type" select="'bibl'"/>
        <xsl:attribute name="src:given" select="'bibl'"/>
      </xsl:if>
      <xsl:variable name="targets" as="xs:string*" select="private:targets(.)"/>
      <xsl:if test="exists($targets)"><xsl:attribute name="target" select="$targets"/></xsl:if>
      <xsl:apply-templates/>
    </xsl:element>
  </xsl:template>

  <!-- It points nowhere, but it is no citation either. -->
  <xsl:template priority="1" match="*:xref[not(normalize-space(@rid))][@ref-type != 'bibr']">
    <xsl:call-template name="private:meant">
      <xsl:with-param name="meaning" select="'label'"/>
    </xsl:call-template>
  </xsl:template>

  <xsl:key name="private:named" match="*[@id]" use="@id"/>

  <xsl:function name="private:is-link-to-work" as="xs:boolean">
    <xsl:param name="link" as="element()"/>
    <xsl:sequence select="$link ! ((@ref-type, @ext-link-type) = 'bibr'
      or not(@ref-type) and exists(key('private:named', tokenize(@rid))/self::*:ref))"/>
  </xsl:function>

  <xsl:function name="private:targets" as="xs:string*">
    <xsl:param name="link" as="element()"/>
    <xsl:sequence select="$link ! (
      if (self::*:xref) then distinct-values((tokenize(@rid), private:between(.)) ! private:entry-ids(., $link)) ! ('#' || .)
      else ((@xlink:href, self::*:uri)[1] ! normalize-space())[.] ! (
        if ($link/@ext-link-type = 'doi' and starts-with(., '10.')) then 'https://doi.org/' || . else .)
        ! replace(., ' ', '%20'))"/>
  </xsl:function>

  <!-- Few publishers name each entry of "3–6". Most link the two ends, or point to the first alone.
       The first link is read as citing those too that have none. -->
  <xsl:function name="private:between" as="xs:string*">
    <xsl:param name="link" as="element()"/>
    <xsl:for-each select="$link[matches(., '^\W*[0-9]+(\W+[0-9]+)?\W*$')]">
      <xsl:variable name="first" as="element()?" select="key('private:named', @rid)[1]/self::*:ref"/>
      <xsl:variable name="line" as="element()?" select="ancestor::*[not(self::*:sup or self::*:italic or self::*:bold)][1]"/>
      <xsl:variable name="after" as="text()*" select="following::text()[position() le 6][ancestor::*[. is $line]]"/>
      <xsl:variable name="numbers" as="xs:string*" select="string-join((., $after)[$first])
        ! analyze-string(substring(., 1, 60), '^\W*([0-9]{1,4})[\])]?\s*[\p{Pd}−]+\s*[\[(]?([0-9]{1,4})')/*:match/*"/>
      <xsl:variable name="last" as="element()?" select="$after[matches($link, '^\W*[0-9]+\W*$')][matches(., '[0-9]')][1]
        /ancestor::*:xref[1] ! key('private:named', @rid)[1]/self::*:ref"/>
      <xsl:sequence select="
        if (empty($numbers)) then ()
        else if ($last) then $first/following-sibling::*:ref[. &lt;&lt; $last]/@id
        (: Years are no entries' numbers. :)
        else $first[string-length($numbers[1]) lt 4 or contains(*:label[1], $numbers[1])]
          /following-sibling::*:ref[position() le xs:integer($numbers[2]) - xs:integer($numbers[1])]/@id"/>
    </xsl:for-each>
  </xsl:function>

  <!-- A link may name a citation or its ref. Each entry is known by one of the two. -->
  <xsl:function name="private:entry-ids" as="xs:string+">
    <xsl:param name="id" as="xs:string"/>
    <xsl:param name="link" as="element()"/>
    <xsl:variable name="named" as="element()?" select="key('private:named', $id, root($link))[1]"/>
    <xsl:variable name="ids" as="xs:string*" select="($named[private:is-citation(.)],
      $named[self::*:ref or self::*:citation-alternatives] ! private:citations(.)) ! private:id-of(private:record-of(.))"/>
    <xsl:sequence select="if (exists($ids)) then $ids else $id"/>
  </xsl:function>

</xsl:stylesheet>
