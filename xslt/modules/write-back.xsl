<?xml version="1.0" encoding="UTF-8"?>
<!-- How labels are written as TEI, and what TEI allows around and inside the new elements. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <!-- A label with no element is not written. One that is not listed becomes <seg type="label">.
         vital      without its attribute it would say something false, so it is then not written
         otherwise  the label to write where its element is left out
         inner      an element that goes between it and its parts
         alone      it is enough to tell a reference from a heading
         never      an element that it may not enclose, or * for all -->
  <xsl:variable name="crf:written-as" as="element()+">
    <write label="translator" element="editor" attribute="role" value="translator"/>
    <write label="article" element="title" attribute="level" value="a"/>
    <write label="book" element="title" attribute="level" value="m"/>
    <write label="booktitle" element="title" attribute="level" value="m"/>
    <write label="journal" element="title" attribute="level" value="j"/>
    <write label="series" element="title" attribute="level" value="s"/>
    <write label="unpublished" element="title" attribute="level" value="u"/>
    <write label="date" element="date" never="quote"/>
    <write label="time" element="time" never="quote"/>
    <write label="place" element="pubPlace"/>
    <write label="volume" element="biblScope" attribute="unit" value="volume"/>
    <write label="issue" element="biblScope" attribute="unit" value="issue"/>
    <write label="page" element="biblScope" attribute="unit" value="page" alone="yes"/>
    <write label="cited" element="citedRange" attribute="unit" value="page" alone="yes" otherwise="page"/>
    <write label="identifier" element="idno" alone="yes" never="*"/>
    <write label="ref" element="ref" alone="yes"/>
    <write label="accessed" element="date" attribute="type" value="accessed" vital="yes" never="quote"/>
    <write label="genre" element="term" attribute="type" value="genre" vital="yes"/>
    <write label="translated" element="title" attribute="type" value="translated" vital="yes"/>
    <write label="repository" element="name" attribute="type" value="repository" vital="yes"/>
    <write label="collection" element="name" attribute="type" value="collection" vital="yes"/>
    <write label="shelfmark" element="idno" attribute="type" value="shelfmark" alone="yes" never="*"/>
    <write label="original-edition" element="relatedItem" attribute="type" value="original" vital="yes" inner="bibl"/>
    <write label="reprint" element="relatedItem" attribute="type" value="reprint" vital="yes" inner="bibl"/>
    <write label="translation" element="relatedItem" attribute="type" value="translation" vital="yes" inner="bibl"/>
    <write label="other-edition" element="relatedItem" attribute="type" value="otherEdition" vital="yes" inner="bibl"/>
    <write label="other-date" element="date" never="quote"/>
    <write label="other-title" element="title" attribute="level" value="m"/>
    <write label="other-place" element="pubPlace"/>
    <write label="other-publisher" element="publisher"/>
    <xsl:for-each select="tokenize('author editor publisher pubPlace distributor sponsor funder meeting
      biblScope citedRange edition extent bibl'), $crf:phrase-elements[not(. = ('ref', 'date', 'time'))]">
      <write label="{lower-case(.)}" element="{.}"/>
    </xsl:for-each>
    <!-- A house's own label is ELEMENT:ATTRIBUTE:VALUE. Any element not given here is no phrase. -->
    <xsl:for-each select="tokenize('abbr rs term num title seg')">
      <write label="{.}:" element="{.}" phrase="yes"/>
    </xsl:for-each>
    <write label="idno:" element="idno" never="*"/>
    <write label="ident:" element="ident" never="*" phrase="yes"/>
    <xsl:for-each select="tokenize('nolabel note original c pc w abbr hi emph pb ptr lb')">
      <write label="{.}" element=""/>
    </xsl:for-each>
  </xsl:variable>

  <!-- The attributes that a user may ask to leave out. -->
  <xsl:variable name="crf:optional-attributes" as="xs:string+"
    select="distinct-values(($crf:written-as/@attribute, tokenize('when from to subtype target')))"/>

  <!-- Attributes that any element may have, and that stay when a field gets another label. -->
  <xsl:variable name="crf:lasting-attributes" as="xs:string+"
    select="tokenize('xml:id xml:lang n rend rendition style corresp ana facs resp source cert change
      sameAs copyOf next prev synch exclude select xml:base xml:space')"/>

  <!-- A new bibl takes in an element that sticks out of it by this many words, such as "See also". -->
  <xsl:variable name="crf:cue-words" as="xs:integer" select="3"/>

  <!-- New elements that may stand inside hi or ref. The others must be children of bibl. -->
  <xsl:variable name="crf:phrase-elements" as="xs:string+" select="tokenize('
    title date idno ref name persName orgName surname forename nameLink genName roleName
    settlement region country num time term seg')"/>

  <!-- Existing elements that new ones may enclose. -->
  <xsl:variable name="crf:wrappable" as="xs:string+" select="$crf:phrase-elements, tokenize('
    hi emph foreign q quote mentioned soCalled gloss distinct abbr expan ex am choice subst app add del supplied surplus
    unclear corr sic orig reg rs placeName geogName measure ptr g c pc w s lb pb cb milestone anchor
    fw index link note gap space figure')"/>

  <!-- Existing elements that may take new ones: any field, phrases and references, or phrases
       alone. A passage takes nothing itself, but its children may. Among phrases, a reference
       stands in a seg, which TEI allows to hold one. -->
  <xsl:variable name="crf:containers" as="map(xs:string, xs:string+)" select="map {
    'fields': 'bibl',
    'references': tokenize('hi emph ref seg q quote said p ab item cell l add supplied unclear corr
      sic orig reg lem rdg'),
    'phrases': tokenize('foreign mentioned soCalled term gloss distinct rs s expan persName'),
    'passage': tokenize('relatedItem list cit table row lg choice subst app rdgGrp')}"/>

  <!-- What a house schema lacks, and the only existing elements that new ones may enclose or stand
       in. It counts where a schemaLocation or an xml-model has its location. If its ref must have a
       target, "unlinked" is the element for words that a person has linked to nothing. -->
  <xsl:variable name="crf:house-schemas" as="element()+">
    <schema location="tei.openedition"
      without="idno seg genName nameLink citedRange term name @from @to @status @ana @corresp
        date/@cert orgName/@cert"
      encloses="hi" enters="bibl p" unlinked="s"/>
  </xsl:variable>

</xsl:stylesheet>
