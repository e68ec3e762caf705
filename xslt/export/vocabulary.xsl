<?xml version="1.0" encoding="UTF-8"?>
<!-- The words and the types that records depend on. Python reads these tables too, so the patterns
     keep to the syntax that both languages share. Needs modules/markers.xsl and tokenise.xsl. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="own:dash" as="xs:string"
    select="'[\-_&#x2010;-&#x2015;&#x2212;&#x2500;&#x2E3A;&#x2E3B;]'"/>
  <xsl:variable name="own:et-al" static="yes" as="xs:string"
    select="'et\.? al(?:ii|\.)?|et coll\.?|and others|y otros|e outros|e altri|и др\.?|a kol\.?'"/>

  <!-- Matched against text as it is written. -->
  <xsl:variable name="own:written" as="map(*)" select="map {
    'word': concat('[^', $own:space, $own:punctuation, ']+'),
    'before-name': concat('^(?:', $own:dash, '|[ ,.&amp;]|(?:and|und|y|e) |(?:and|und|et)$|et )+'),
    'others-in-name': concat('(?:^|[ ,]+)(?:', $own:et-al, ')$'),
    'year': '(?:^|[^0-9])([12][0-9]{3})(?:[^0-9]|$)',
    'day': '(?:^|[ (])[0-9]{1,2}(?:st|nd|rd|th|er)?(?:[.,]? [^0-9]|\. ?[0-9]{1,2}\.|, [0-9]{4})',
    'following': '^[ &#xA0;&#x202F;]?(?:ff|sqq?|et seq)(?:[^a-z]|$)',
    'report-number': '^[ ,]*(?:(?:[Nn][or°º]?\.?|#) ?)?([A-Z0-9/.\-]*[0-9][A-Za-z0-9/\-]*)',
    'bracketed-note': '\((?:n|fn|Fn)\.? ?([0-9]+)\)',
    'link': '^(?:[Hh]ttps?://|ftp://|www\.)',
    'doi': '^(?:[Dd][Oo][Ii]:?|(?:[Hh]ttps?://)?(?:dx\.|www\.)?doi\.org/)*(10\.[0-9]{4,9}(?:/|%2[Ff]).+)$',
    'id': let $letter := 'A-Za-z_À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώЁ-ЌЎ-яё-ќ一-龥' return concat('^[', $letter, '][', $letter, '0-9.\-]*$'),
    'unseen': '[ &#xAD;&#x200B;-&#x200D;&#x2060;&#xFEFF;]'}"/>

  <!-- Matched against lower-case text. The name of a case stands in no quotation marks, and beside
       a date such as 27. 7. 1914 a bare "v" is the Czech or Slovene "in". -->
  <xsl:variable name="own:lower-case" as="map(*)" select="map {
    'numbering': concat('^[\[(]?[0-9]{1,5}(?:[\]).:]+ ?| ?', $own:dash, ' | )'),
    'bullet': concat('^', $own:dash, '$'),
    'same-author': concat('^(?:(?:', $own:dash, ' ?)+|', own:markers('same-author'), ')[ .,:]*$'),
    'opens-with-same-author':
      concat('^(?:', $own:dash, '|(?:', own:markers('same-author'), ')(?: ?[.,:(/&amp;]| [0-9]))'),
    'before-number': concat('^(?:', own:markers('page'), '|', $own:leading?volume, '|at)[. °:]+'),
    'genre': concat('(?:^|[ .])(?:', $own:thesis, '|tech(?:nical|\.) rep|research report',
      '|(?:working|discussion) paper|data ?set|computer (?:software|program))'),
    'meeting': concat('proceedings|(?:^| )proc\.|conference|conférence|congress|congrès|congreso',
      '|symposi|workshop|colloqu|kolloqu|kongress|tagung|convegno|konferenc|конференц',
      '|(?:^| )(?:actes|actas|atti|anais) d'),
    'parties': '[^ ] vs?\.? [^ ]|^(?:in re|ex parte|re) ',
    'no-parties': '^[&quot;“„«»‘‚]| v (?:[^ ]+ )*[0-9]{1,2}\. ?[0-9]{1,2}\. ?[0-9]{4}',
    'court': concat('^(?:bgh[zs]?t?|bverfge?|bverwge?|bage?|bfhe?|bsge?|olg|eugh|egmr|ecj|cjeu|cjue',
      '|cjce|cedh|ecthr|cass\.|corte cost\.|case [ct]-[0-9]+/[0-9]+)[ ,]'),
    'statute': concat('^(?:loi|lei|ley|legge|décret|decreto|real decreto|ordonnance|(?:council )?',
      '(?:directive|regulation)|règlement|richtlinie|verordnung|zákon|ustawa|wet van|lag \(|федеральный ',
      'закон)(?:[ \-].{0,30})?[0-9]| act(?:(?: of|,)? [0-9]{4}.*)?$|gesetz(?:buch)?$',
      '|^gesetz (?:über|zu[mr]|betreffend|gegen) |^(?:ustawa|zakon|zákon) o |^code (?:civil|pénal)')}"/>

  <!-- Matched against lower-case words without accents, with a space before and after each. -->
  <xsl:variable name="own:worded" as="map(*)" select="map {
    'others': concat('^ (?:', own:markers('others'), '|et all|y otros|e outros|e altri|и др|a kol|i in|idr|m fl|等) '),
    'editors': concat(' (?:', translate(own:markers('editor'), 'éí', 'ei'), ') '),
    'themselves': concat(' (?:', translate(own:markers('same-author'), 'ê', 'e'), ') '),
    'access': concat(' (?:access(?:ed|o)?|retrieved|viewed|visited|cited|consult(?:e|ee|ado|ato|a)|acesso',
      '|acessado|acceso|zugriff|zugegriffen|a(?:b|uf)gerufen|geraadpleegd|dostep|dostop|pridobljeno',
      '|hamtad|обращения)(?: (?:on|le|em|el|am|il|op|dne))? $'),
    'the-last': concat('^ (?:(?:see|voir|vgl|cf|cfr|siehe) )?(?:(?:ibid|ibidem|ib|ivi|ebd|ebda|ebenda',
      '|tamze|tamtez|prav tam|там же) |同[上前書书]|id(?:em)? (?:(?:at|pp?) [0-9 ]+)?$)'),
    'an-earlier': concat('前[掲揭引].*| (?:(?:op|ob|loc|art|ouvr?|ouvrage|article|ed|o) cit(?:e|ee|es)?|cit|a a o|aao|supra',
      '|(?:wie|s) (?:anm|fn)|(?:above )?n(?:ote)? [0-9]+ above|above n(?:ote)?|dz cyt|nav delo',
      '|(?:указ|цит) соч) .*'),
    'an-earlier-part': ' art(?:icle)? cit',
    'note-number': '(?:supra|wie|above|cit)(?: (?:note|nota|n|anm|fn))+ ([0-9]+)|n(?:ote)? ([0-9]+) above',
    'only-pages': let $marker := concat('at|', translate(own:markers('page'), 'á', 'a'))
      return concat('^ (?:', $marker, ') (?:(?:[0-9]+|ff?|', $marker, ') )+$'),
    'filler': concat('^ (?:.|al|alii|in|dans|pp|vol|bd|see|voir|vgl|cf|cfr|',
      string-join($crf:conjunctions, '|'), ') $')}"/>

  <!-- For telling whether two records are of one work, which only Python does. -->
  <xsl:variable name="own:compared" as="map(*)" select="map {
    'slight': '^(?:the|an?|and|of|et|und|de[rns]?|die|das|les?|la|l|d|du|el|il|y|e|van|von|fur)$',
    'commonplace': concat('^(?:univ.*|press.*|verlag|publi.*|books|ed|edit.*|ediz.*|edic.*|inc|ltd|co|new',
      '|journal|review|revue|revista|rivista|zeitschrift|international|proceedings|conference|for|on|in)$'),
    'revised': '(?:^| )(?:rev|enlarg|expand|new |nouv|augm|nuov|nuev|neu|erw|überarb|deux|trois|four|fift)',
    'volume-number': concat(' (?:', own:markers('volume'), '|part|teil|том) ([0-9]{1,3}|[ivxl]+) '),
    'edition-number': '(?:^|[ (])([0-9]{1,2}|second|third)(?:st|nd|rd|th|e|a|ª|ème|\.)? (?:rev\.? )?(?:[eé]d(?:[.n ]|i[tzcç])|aufl|wyd|изд)'}"/>

  <xsl:variable name="crf:patterns" as="map(xs:string, xs:string)"
    select="map:merge(($own:written, $own:lower-case, $own:worded, $own:compared))"/>

  <!-- The @type of the relatedItem for each kind of other edition. -->
  <xsl:variable name="crf:edition-types" as="map(xs:string, xs:string)" select="map {
    'original-edition': 'original', 'reprint': 'reprint', 'translation': 'translation',
    'other-edition': 'otherEdition'}"/>

  <!-- The types of record, named as in Zotero's TEI export, and what each format calls them. A
       reference's own @type may be the name, CSL's, or one in "also". A lower-case genre that
       matches "genre" gives the type. -->
  <xsl:variable name="crf:types" as="element()+">
    <type name="journalArticle" csl="article-journal" bibtex="article" ris="JOUR" jats="journal" also="article"/>
    <type name="newspaperArticle" csl="article-newspaper" bibtex="article" ris="NEWS" jats="newspaper"
      also="newspaper" genre="newspaper|zeitungsartikel|article de presse"/>
    <type name="magazineArticle" csl="article-magazine" bibtex="article" ris="MGZN" jats="magazine"/>
    <type name="periodical" csl="periodical" bibtex="periodical" ris="JFULL" jats="journal"/>
    <type name="book" csl="book" bibtex="book" ris="BOOK" jats="book" also="monograph"/>
    <type name="bookSection" csl="chapter" bibtex="incollection" ris="CHAP" jats="book" also="incollection inbook"/>
    <type name="encyclopediaArticle" csl="entry-encyclopedia" bibtex="incollection" ris="ENCYC" jats="book"/>
    <type name="dictionaryEntry" csl="entry-dictionary" bibtex="incollection" ris="DICT" jats="book"/>
    <type name="conferencePaper" csl="paper-conference" bibtex="inproceedings" ris="CPAPER" jats="confproc"
      also="inproceedings" genre="paper (?:presented|read)|conference (?:paper|presentation)"/>
    <type name="thesis" csl="thesis" bibtex="phdthesis" ris="THES" jats="thesis" also="phdthesis dissertation"
      genre="{$own:thesis}|^diss|^mémoire|^tes[ei]|disserta|proefschrift|avhandling|doktor|dyplom|diplom|disertac|magist|^дис|автореф|学位|博士|修士"/>
    <type name="dataset" csl="dataset" bibtex="dataset" ris="DATA" jats="data" also="data"
      genre="data ?(?:set|file|base)|^data$|données|datensatz|forschungsdaten|de da[dt]os|di dati|danych|datov|podatk|данных|数据|データ"/>
    <type name="computerProgram" csl="software" bibtex="software" ris="COMP" jats="software"
      genre="software|logiciel|computer ?program|programa de|programvara|programska|oprogramowanie|программа|source code|package|软件|ソフトウェア"/>
    <type name="report" csl="report" bibtex="techreport" ris="RPRT" jats="report" also="techreport"
      genre="report|rep\.|(?:working|discussion|white) paper|rapport|raport|bericht|arbeitspapier|informe|relat[oó]rio|document[o]? de tra|zpráva|poročilo|отч[её]т|报告|報告"/>
    <type name="manuscript" csl="manuscript" bibtex="unpublished" ris="MANSCPT" jats="manuscript" also="unpublished"
      genre="manus[ck]ri|manoscritto|typescript|unpublished|^ms\.?$|rękopis|maszynopis|rukopis|rokopis|рукопись"/>
    <type name="case" csl="legal_case" bibtex="jurisdiction" ris="CASE" jats="legal-case" also="jurisdiction"
      genre="^(?:judge?ment|urteil|urt\.|beschluss|arrêt|sentenza|sentencia|acórdão|wyrok)"/>
    <type name="statute" csl="legislation" bibtex="legislation" ris="STAT" jats="legislation"/>
    <type name="webpage" csl="webpage" bibtex="misc" ris="ELEC" jats="webpage" also="online website"
      genre="web ?(?:page|site|log)|blog|site web|página web"/>
    <type name="blogPost" csl="post-weblog" bibtex="misc" ris="BLOG" jats="webpage"/>
    <type name="preprint" csl="article" bibtex="misc" ris="UNPB" jats="preprint" genre="^preprint"/>
    <type name="patent" csl="patent" bibtex="patent" ris="PAT" jats="patent" genre="patent|brevet"/>
    <type name="standard" csl="standard" bibtex="misc" ris="STAND" jats="standard"/>
    <type name="letter" csl="personal_communication" bibtex="misc" ris="PCOMM" jats="letter"/>
    <type name="film" csl="motion_picture" bibtex="misc" ris="MPCT" jats="other"/>
    <type name="map" csl="map" bibtex="misc" ris="MAP" jats="other"/>
    <type name="document" csl="document" bibtex="misc" ris="GEN" jats="other"/>
  </xsl:variable>

</xsl:stylesheet>
