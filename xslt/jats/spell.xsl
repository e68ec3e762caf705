<?xml version="1.0" encoding="UTF-8"?>
<!-- How what refcrf has found is spelt in a JATS file. The fields are those of the export, cut to what
     the file's DTD allows. refcrf finds the places for the tags, so this only says which they are.

     Each child of crf:requests gets an answer, in JSON:
       crf:reference  as in export/labelled.xsl. Its content, the attributes that it gains, and any
                      markup to put after it
       crf:wrap       a bibl or a ref, with its text and TEI's attributes. The same text, in its element
     An element is [TAG, OTHERWISE, IS-GROUP, CONTENT…], since maps would take twice the time. A tag is
     [NAME, LEAD, ATTRIBUTE, VALUE…], whose lead goes before the content. The second tag, which may be
     empty, is for where the DTD has no place for the first. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" xmlns:xlink="http://www.w3.org/1999/xlink" exclude-result-prefixes="#all">

  <xsl:import href="../jats.xsl"/>
  <xsl:include href="content-models.xsl"/>
  <xsl:include href="element-citation.xsl"/>
  <xsl:include href="marks.xsl"/>

  <xsl:output method="json"/>

  <xsl:mode name="private:fitted" on-no-match="shallow-copy"/>

  <xsl:variable name="private:tag-set" as="xs:string*" select="tokenize(/*/@tag-set)"/>
  <xsl:variable name="private:without" as="xs:string*" select="tokenize(/*/@without)"/>
  <xsl:variable name="private:is-nlm" as="xs:boolean" select="$private:tag-set = ('nlm-2', 'nlm-3')"/>
  <xsl:variable name="private:citation" as="xs:string"
    select="if ($private:tag-set = 'nlm-2') then 'citation' else 'mixed-citation'"/>

  <xsl:template match="/">
    <xsl:variable name="answers" as="map(*)*"><xsl:apply-templates select="*/*"/></xsl:variable>
    <xsl:sequence select="map {
      'models': array {private:content-models() ! [string(@of), string(@holds), exists(@is-entered)]},
      'answers': array {$answers}}"/>
  </xsl:template>

  <xsl:template match="crf:wrap" as="map(*)">
    <xsl:variable name="words" as="xs:string*" select="private:words(@*)"/>
    <xsl:variable name="targets" as="xs:string*" select="tokenize(@target)"/>
    <xsl:variable name="ends" as="xs:string*" select="tokenize(., '[^0-9]+')"/>
    <!-- SciELO's validator takes one id in an rid, and "3]-[5" would be a poor text for a link. -->
    <xsl:variable name="has-ends" as="xs:boolean" select="$targets[2] and matches(., '^[0-9]+\W+[0-9]+$')
      and ($private:tag-set = 'scielo' or matches(., '[\[(]'))"/>
    <xsl:variable name="citation" as="element()"><xsl:element name="{$private:citation}"/></xsl:variable>
    <xsl:sequence select="map {'content': array {
      if (@label eq 'bibl') then private:described($citation, $words, string())
      else if ($has-ends)
      then (private:described(private:links($targets[1]), $words, $ends[1]), replace(., '[0-9]', ''),
        private:described(private:links($targets[last()]), $words, $ends[2]))
      else private:described(private:links($targets)[1], $words, string())}}"/>
  </xsl:template>

  <xsl:template match="crf:reference" as="map(*)">
    <xsl:variable name="exported" as="element()">
      <xsl:variable name="ref"><xsl:apply-templates select="." mode="crf:jats"/></xsl:variable>
      <xsl:sequence select="$ref/*/mixed-citation"/>
    </xsl:variable>
    <xsl:variable name="fitted" as="element()"><xsl:apply-templates select="$exported" mode="private:fitted"/></xsl:variable>
    <xsl:sequence select="
      if (@structured) then map {'after': serialize(private:element-citation($fitted, @stated)[*], map {'omit-xml-declaration': true()})}
      else map {'content': array {$fitted/node() ! private:content(., current())},
        'attributes': array {$fitted/@publication-type[not(current()/@stated or $private:without = '@publication-type')]
          ! (if ($private:tag-set = 'nlm-2') then ['citation-type', private:citation-type(.)] else [name(), string()])}}"/>
  </xsl:template>

  <!-- NLM 2 has a closed list. -->
  <xsl:function name="private:citation-type" as="xs:string">
    <xsl:param name="type" as="xs:string"/>
    <xsl:sequence select="($type[. = ('book', 'commun', 'confproc', 'journal', 'patent', 'thesis')],
      'web'[$type eq 'webpage'], 'other')[1]"/>
  </xsl:function>

  <xsl:function name="private:content" as="item()*">
    <xsl:param name="node" as="node()"/>
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="content" as="item()*" select="$node/node() ! private:content(., $reference)"/>
    <xsl:variable name="words" as="xs:string*"
      select="$reference[*/@cert][$node/self::*[not(self::person-group)]] ! private:words(private:field-of($node, .)/@cert)"/>
    <xsl:sequence select="
      if ($node/self::text()) then string($node)
      else if (name($node) = $private:without) then $content
      else private:described($node, $words, $content)"/>
  </xsl:function>

  <xsl:function name="private:field-of" as="element()?">
    <xsl:param name="element" as="element()"/>
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="start" as="xs:integer" select="string-length(string-join($element/preceding::text()))"/>
    <xsl:sequence select="$reference/crf:field[string-length(string-join(preceding-sibling::node())) le $start][last()]"/>
  </xsl:function>

  <xsl:function name="private:described" as="array(*)">
    <xsl:param name="element" as="element()"/>
    <xsl:param name="words" as="xs:string*"/>
    <xsl:param name="content" as="item()*"/>
    <xsl:variable name="stands-for" as="xs:string?" select="$element ! (
      if (self::string-name or self::name or self::collab) then ../@person-group-type
      else if (self::comment) then @content-type
      else if (self::institution) then 'repository'
      else if (self::pub-id/@pub-id-type = 'archive') then 'shelfmark'
      else name()[not(. = ('person-group', 'etal', 'ext-link', 'xref', 'named-content', $private:citation))])"/>
    <xsl:sequence select="array {
      private:tag(name($element), $element/@*[not('@' || name() = $private:without)] ! (name(), string()), $words),
      private:tag('named-content'[$stands-for][not($private:without = .)], ('content-type', $stands-for), $words),
      exists($element/self::person-group), $content}"/>
  </xsl:function>

  <xsl:function name="private:tag" as="array(*)">
    <xsl:param name="name" as="xs:string?"/>
    <xsl:param name="attributes" as="xs:string*"/>
    <xsl:param name="words" as="xs:string*"/>
    <xsl:variable name="in-attribute" as="xs:boolean"
      select="exists($words) and $name and private:has-specific-use($name, $private:tag-set)"/>
    <xsl:sequence select="array {if (not($name)) then () else (
      $name, if (empty($words) or $in-attribute) then '' else private:instruction($words),
      if ($name eq 'ext-link' and not($private:tag-set = 'xlink')) then ('xmlns:xlink', 'http://www.w3.org/1999/xlink') else (),
      $attributes, if ($in-attribute) then ('specific-use', string-join($words, ' ')) else ())}"/>
  </xsl:function>

  <!-- The export's text is a whole; in place, another edition keeps its fields. -->
  <xsl:template mode="crf:jats" priority="1" match="crf:field[crf:part][not(@label = $crf:name-fields)]">
    <comment content-type="{@label}">
      <xsl:for-each select="node()">
        <xsl:variable name="name" as="xs:string?" select="map {'other-date': 'year', 'other-title': 'source',
          'other-place': 'publisher-loc', 'other-publisher': 'publisher-name'}(string(@label))"/>
        <xsl:choose>
          <xsl:when test="$name"><xsl:element name="{$name}"><xsl:value-of select="."/></xsl:element></xsl:when>
          <xsl:otherwise><xsl:value-of select="."/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </comment>
  </xsl:template>

  <!-- Indexes match a citation by its first page, and publishers tag "211-9" so. -->
  <xsl:template mode="private:fitted" match="page-range[matches(., '^\p{L}*[0-9]+\s*\p{Pd}+\s*\p{L}*[0-9]+$')]">
    <fpage><xsl:value-of select="replace(., '\s*\p{Pd}.*', '')"/></fpage>
    <xsl:value-of select="replace(., '[\p{L}0-9]', '')"/>
    <lpage><xsl:value-of select="replace(., '.*\p{Pd}\s*', '')"/></lpage>
  </xsl:template>

  <!-- The letter of "2007a" is part of the year, whose value is in its attribute. -->
  <xsl:function name="private:year-letter" as="xs:string">
    <xsl:param name="year" as="node()?"/>
    <xsl:sequence select="string($year/self::year/following-sibling::node()[1]/self::text()
      [matches(., '^[a-z](\W|$)')] ! substring(., 1, 1))"/>
  </xsl:function>

  <xsl:template mode="private:fitted" match="year">
    <year>
      <xsl:apply-templates select="@*" mode="#current"/>
      <xsl:value-of select=". || private:year-letter(.)"/>
    </year>
  </xsl:template>

  <xsl:template mode="private:fitted" match="mixed-citation/text() | comment/text()">
    <xsl:value-of select="substring(., 1 + string-length(private:year-letter(preceding-sibling::node()[1])))"/>
  </xsl:template>

  <!-- An index would mix the numbers of an erratum or a reprint with those of the work itself. -->
  <xsl:template mode="private:fitted" priority="2" match="(source | volume | issue | fpage | lpage | page-range)
    [(self::source, preceding-sibling::source[1])[1][private:is-second-source(.)]]">
    <named-content content-type="{name()}"><xsl:value-of select="."/></named-content>
  </xsl:template>

  <xsl:function name="private:is-second-source" as="xs:boolean">
    <xsl:param name="source" as="element()"/>
    <xsl:sequence select="exists($source/preceding-sibling::*[self::fpage or self::page-range or self::elocation-id]
      /preceding-sibling::source)"/>
  </xsl:function>

  <xsl:template mode="private:fitted" match="institution">
    <institution content-type="repository"><xsl:value-of select="."/></institution>
  </xsl:template>

  <!-- What older DTDs lack. -->
  <xsl:template mode="private:fitted" match="@iso-8601-date[$private:is-nlm]"/>

  <xsl:template mode="private:fitted" match="pub-id/@pub-id-type[not(. = ('doi', 'pmid', 'pmcid')
    or . = 'arxiv' and not($private:is-nlm) or . = ('handle', 'ark') and $private:tag-set = 'jats-1.1'
    or $private:tag-set = 'jats-1.3')]">
    <xsl:attribute name="pub-id-type" select="'other'"/>
  </xsl:template>

  <xsl:template mode="private:fitted" match="pub-id[@pub-id-type = 'archive'][not($private:tag-set = 'jats-1.3')]">
    <comment content-type="shelfmark"><xsl:value-of select="."/></comment>
  </xsl:template>

  <xsl:template mode="private:fitted" match="data-title[$private:is-nlm or $private:tag-set = 'jats-1.0']
    | chapter-title[$private:tag-set = 'nlm-2']">
    <xsl:element name="{if (../source) then 'article-title' else 'source'}"><xsl:value-of select="."/></xsl:element>
  </xsl:template>

  <xsl:template mode="private:fitted" priority="1" match="date-in-citation[$private:tag-set = 'nlm-2']">
    <access-date><xsl:value-of select="."/></access-date>
  </xsl:template>

  <xsl:template mode="private:fitted" priority="1" match="(size | institution)[$private:tag-set = 'nlm-2']">
    <comment content-type="{if (self::size) then 'extent' else 'repository'}"><xsl:value-of select="."/></comment>
  </xsl:template>

  <!-- NLM allows no punctuation in a group, so each person has one. -->
  <xsl:template mode="private:fitted" match="person-group[$private:is-nlm]">
    <xsl:for-each select="node()">
      <xsl:choose>
        <!-- NLM 2 has no string-name, and its etal is empty. -->
        <xsl:when test="$private:tag-set = 'nlm-2' and self::string-name and not(private:is-bare-name(.))">
          <named-content content-type="{../@person-group-type}"><xsl:sequence select="node()"/></named-content>
        </xsl:when>
        <xsl:when test="$private:tag-set = 'nlm-2' and self::etal"><xsl:value-of select="."/></xsl:when>
        <xsl:when test="self::* and not(self::etal)">
          <person-group><xsl:apply-templates select="../@*, ." mode="#current"/></person-group>
        </xsl:when>
        <xsl:otherwise><xsl:sequence select="."/></xsl:otherwise>
      </xsl:choose>
    </xsl:for-each>
  </xsl:template>

  <xsl:template mode="private:fitted" match="string-name[$private:tag-set = 'nlm-2']">
    <name><xsl:sequence select="node()"/></name>
  </xsl:template>

  <xsl:function name="private:is-bare-name" as="xs:boolean">
    <xsl:param name="name" as="element()"/>
    <xsl:sequence select="not($name/text()[normalize-space()]) and string-join($name/* ! name(), ' ')
      = ('surname', 'surname given-names', 'surname given-names suffix')"/>
  </xsl:function>

</xsl:stylesheet>
