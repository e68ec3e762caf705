<?xml version="1.0" encoding="UTF-8"?>
<!-- The types of work. The stylesheets and Python read this one table. -->
<types>
  <!-- Named as in Zotero's TEI export, with what each format calls them. A reference's own @type may
       be the name, CSL's, RIS's, the subtype or one in "also"; the first row that has it counts.

       Zotero refuses a whole CSL-JSON file for one type that it lacks, and drops such a BibTeX entry.
       So "csl-written" is written in place of "csl", and BibTeX has misc with an entrysubtype. -->
  <type name="journalArticle" csl="article-journal" bibtex="article" ris="JOUR" jats="journal" also="article"/>
  <type name="newspaperArticle" csl="article-newspaper" bibtex="article" subtype="newspaper" ris="NEWS" jats="newspaper"/>
  <type name="magazineArticle" csl="article-magazine" bibtex="article" subtype="magazine" ris="MGZN" jats="magazine"/>
  <type name="periodical" csl="periodical" csl-written="document" bibtex="misc" subtype="periodical" ris="JFULL" jats="journal"/>
  <type name="book" csl="book" bibtex="book" ris="BOOK" jats="book" also="monograph"/>
  <type name="bookSection" csl="chapter" bibtex="incollection" ris="CHAP" jats="book" also="incollection inbook"/>
  <type name="encyclopediaArticle" csl="entry-encyclopedia" bibtex="incollection" ris="ENCYC" jats="book"/>
  <type name="dictionaryEntry" csl="entry-dictionary" bibtex="incollection" ris="DICT" jats="book"/>
  <type name="conferencePaper" csl="paper-conference" bibtex="inproceedings" ris="CPAPER" jats="confproc" also="inproceedings conf"/>
  <type name="thesis" csl="thesis" bibtex="phdthesis" ris="THES" jats="thesis" also="phdthesis mastersthesis dissertation"/>
  <type name="dataset" csl="dataset" bibtex="misc" subtype="dataset" ris="DATA" jats="data"/>
  <type name="computerProgram" csl="software" csl-written="book" bibtex="misc" subtype="software" ris="COMP" jats="software"/>
  <type name="report" csl="report" bibtex="techreport" ris="RPRT" jats="report" also="techreport"/>
  <type name="preprint" csl="article" bibtex="misc" subtype="preprint" ris="UNPD" jats="preprint" also="unpb"/>
  <type name="patent" csl="patent" bibtex="patent" ris="PAT" jats="patent"/>
  <type name="letter" csl="personal_communication" bibtex="misc" subtype="letter" ris="PCOMM" jats="letter"/>
  <type name="manuscript" csl="manuscript" bibtex="unpublished" ris="MANSCPT" jats="manuscript" also="unpublished"/>
  <type name="case" csl="legal_case" bibtex="misc" subtype="jurisdiction" ris="CASE" jats="legal-case"/>
  <type name="statute" csl="legislation" bibtex="misc" subtype="legislation" ris="STAT" jats="legislation"/>
  <type name="webpage" csl="webpage" bibtex="misc" ris="ELEC" jats="webpage" also="online website"/>
  <type name="blogPost" csl="post-weblog" bibtex="misc" ris="BLOG" jats="webpage"/>
  <type name="standard" csl="standard" csl-written="report" bibtex="misc" subtype="standard" ris="STAND" jats="standard"/>
  <type name="film" csl="motion_picture" bibtex="misc" ris="MPCT" jats="other"/>
  <type name="map" csl="map" bibtex="misc" ris="MAP" jats="other"/>
  <type name="document" csl="document" bibtex="misc" ris="GEN" jats="other" also="misc"/>

  <!-- What the markup says with no @type: the first of these with one of its fields, and none that
       it excludes; or else document. A url is an identifier of that kind. -->
  <marked type="manuscript" with="repository collection shelfmark" without="journal publisher"/>
  <marked type="journalArticle" with="journal"/>
  <marked type="manuscript" with="unpublished" without="publisher place genre"/>
  <marked type="thesis" with="unpublished"/>
  <marked type="webpage" with="url" without="place publisher volume issue page editor"/>
  <marked type="bookSection" with="booktitle"/>
  <marked type="book" with="book"/>
</types>
