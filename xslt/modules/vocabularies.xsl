<?xml version="1.0" encoding="UTF-8"?>
<!-- How refcrf tells the vocabulary of a file: the first row that fits.
       namespace  a pattern for the namespace of the elements that count; none is the empty string
       roots      the root is one of these,
       telltales  or some element is; * is any
       folder     the stylesheets that read it as TEI and spell what is written; . for TEI itself
       optional   what it writes that the option without may name
     One with no folder is refused by its name. Failing all, a root of no namespace may be TEI's. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:variable name="crf:vocabularies" as="element()+">
    <vocabulary name="TEI" folder="." namespace="http://www\.tei-c\.org/ns/1\.0" telltales="*"/>
    <vocabulary name="TEI" folder="." namespace="" roots="TEI TEI.2 teiCorpus teiCorpus.2"
      telltales="bibl biblStruct listBibl"/>
    <vocabulary name="DocBook" namespace="|http://docbook\.org/ns/docbook"
      telltales="para simpara bibliomixed biblioentry articleinfo bookinfo"/>
    <vocabulary name="Crossref's XML" namespace="https?://www\.crossref\.org/.*" telltales="*"/>
    <vocabulary name="JATS" folder="jats" namespace="|https?://(jats|dtd)\.nlm\.nih\.gov.*|https?://www\.ncbi\.nlm\.nih\.gov/JATS1"
      roots="article sub-article book book-part book-part-wrapper book-app book-back sec fn fn-group ref citation"
      telltales="ref-list mixed-citation element-citation nlm-citation article-meta book-meta book-part-meta fn-group fn"
      optional="person-group etal collab suffix article-title chapter-title data-title trans-title trans-source source series
        publisher-name publisher-loc year month day volume issue fpage lpage page-range elocation-id size pub-id isbn issn
        ext-link date-in-citation comment institution named-content @publication-type @iso-8601-date"/>
    <vocabulary name="HTML" namespace="|http://www\.w3\.org/1999/xhtml" roots="html"/>
    <vocabulary name="MODS" namespace="http://www\.loc\.gov/mods/.*" telltales="*"/>
    <vocabulary name="MARCXML" namespace="http://www\.loc\.gov/MARC21/slim" telltales="*"/>
    <vocabulary name="Word's XML" namespace="http://schemas\.(openxmlformats\.org|microsoft\.com/office)/.*" telltales="*"/>
    <vocabulary name="OpenDocument" namespace="urn:oasis:names:tc:opendocument:.*" telltales="*"/>
    <vocabulary name="Elsevier's XML" namespace="http://www\.elsevier\.com/xml/.*" telltales="*"/>
    <vocabulary name="PubMed's XML" namespace="" roots="PubmedArticleSet PubmedArticle ArticleSet"/>
    <vocabulary name="EndNote's XML" namespace="" telltales="ref-type rec-number"/>
    <vocabulary name="AnyStyle's training data" namespace="" roots="dataset"/>
  </xsl:variable>

</xsl:stylesheet>
