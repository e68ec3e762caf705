<?xml version="1.0" encoding="UTF-8"?>
<!-- How labels are written as TEI, and what TEI allows around and inside the new elements. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <!-- A label with no element is not written. One that is not listed becomes <seg type="label">. -->
  <xsl:variable name="crf:written-as" as="element()+">
    <write label="translator" element="editor" attribute="role" value="translator"/>
    <write label="article" element="title" attribute="level" value="a"/>
    <write label="book" element="title" attribute="level" value="m"/>
    <write label="booktitle" element="title" attribute="level" value="m"/>
    <write label="journal" element="title" attribute="level" value="j"/>
    <write label="series" element="title" attribute="level" value="s"/>
    <write label="unpublished" element="title" attribute="level" value="u"/>
    <write label="place" element="pubPlace"/>
    <write label="volume" element="biblScope" attribute="unit" value="volume"/>
    <write label="issue" element="biblScope" attribute="unit" value="issue"/>
    <write label="page" element="biblScope" attribute="unit" value="page"/>
    <write label="identifier" element="idno"/>
    <xsl:for-each select="tokenize('author editor publisher pubPlace distributor sponsor funder meeting
      biblScope citedRange edition extent bibl'), $crf:phrase-elements">
      <write label="{lower-case(.)}" element="{.}"/>
    </xsl:for-each>
    <xsl:for-each select="tokenize('nolabel note original c pc w abbr hi emph pb ptr lb')">
      <write label="{.}" element=""/>
    </xsl:for-each>
  </xsl:variable>

  <!-- New elements that may stand inside hi or ref. The others must be children of bibl. -->
  <xsl:variable name="crf:phrase-elements" as="xs:string+" select="tokenize('
    title date idno ref name persName orgName surname forename nameLink genName roleName
    settlement region country num time seg')"/>

  <!-- Existing elements that any new element but idno may enclose. -->
  <xsl:variable name="crf:wrappable" as="xs:string+" select="$crf:phrase-elements, tokenize('
    hi emph foreign q mentioned soCalled term gloss distinct abbr expan choice add del supplied
    unclear corr sic orig reg rs placeName geogName measure ptr g c pc w s lb pb cb milestone anchor
    fw index link note gap space figure')"/>

  <!-- Existing elements that may take new ones: any field, phrases and references, or phrases
       alone. A passage takes nothing itself, but its children may. -->
  <xsl:variable name="crf:containers" as="map(xs:string, xs:string+)" select="map {
    'fields': 'bibl',
    'references': tokenize('hi emph ref seg q quote said p ab item cell l add supplied unclear corr
      sic orig reg'),
    'phrases': tokenize('foreign mentioned soCalled term gloss distinct rs s'),
    'passage': tokenize('relatedItem list cit table row lg')}"/>

  <!-- What a house schema lacks, and the only existing elements that new ones may enclose or stand
       in. It counts where the document names it and the user has asked to leave something out. -->
  <xsl:variable name="crf:house-schemas" as="element()+">
    <schema location="tei.openedition"
      without="idno seg genName nameLink @from @to" encloses="hi" enters="bibl p"/>
  </xsl:variable>

  <xsl:function name="crf:house-schema" as="element()?">
    <xsl:param name="document" as="document-node()"/>
    <xsl:sequence select="$crf:house-schemas[contains($document/*/@*:schemaLocation, @location)][1]"/>
  </xsl:function>

</xsl:stylesheet>
