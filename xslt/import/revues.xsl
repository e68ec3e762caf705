<?xml version="1.0" encoding="UTF-8"?>
<!-- How the Revues.org corpus departs from the Guidelines. Its files are plain TEI, so a rule for
     training imports this after fields.xsl. Exports never do. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <!-- It calls the editors of a containing book its authors. -->
  <xsl:template mode="crf:field" as="xs:string?" match="*:relatedItem[@type = 'in']//*">
    <xsl:variable name="field" as="xs:string?">
      <xsl:next-match/>
    </xsl:variable>
    <xsl:sequence select="if ($field eq 'author') then 'editor' else $field"/>
  </xsl:template>

  <!-- It uses edition for the year too, and for remarks such as an access date. -->
  <xsl:template mode="crf:field" as="xs:string" priority="1"
    match="*:edition[not(crf:states-edition(.))]">note</xsl:template>

  <xsl:template mode="crf:field" as="xs:string" priority="1"
    match="*:biblScope[(@unit, @type)[1] = 'publicationDate']">date</xsl:template>

  <!-- It and GROBID put report numbers and the like in idno. Models learn only those identifiers
       that have a syntax. -->
  <xsl:template mode="crf:field" as="xs:string" priority="1" match="*:idno[not(crf:is-link(.) or
    lower-case(@type) = ('doi', 'isbn', 'issn', 'arxiv', 'url', 'uri', 'shelfmark', 'callnumber')
    or parent::*:msIdentifier)]">note</xsl:template>

</xsl:stylesheet>
