<?xml version="1.0" encoding="UTF-8"?>
<!-- Words that announce a field without being part of it. Patterns match lower-case words that are
     joined by single spaces, with the punctuation left out. They are static, and used through
     shadow attributes (_select), so that each is compiled once. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="own:editor-marker" static="yes" as="xs:string" select="concat(
    '(?:sous )?(?:la )?dir(?:ection)?s?(?: de)?|(?:edited|ed|eds|éd|édité|dirigé|coordonné) (?:by|par)',
    '|edited|[eé]dd?s?|editors?|editores|éditeurs?|coords?|orgs?|comps?|a cura(?: di)?|a c di|cur',
    '|(?:hrsg|hrsgg|hgg?|hrg|hgs|herausgegeben)(?: von| v)?')"/>
  <xsl:variable name="own:translator-marker" static="yes" as="xs:string" select="concat(
    '(?:translated|translation|transl?|trad|traduit|traduction|tradução|traduzione|tr|übers|übersetzt)',
    '(?: fr| it| française| de l anglais| de l allemand)?(?: by| par| von| di| de)?')"/>
  <xsl:variable name="own:in-marker" static="yes" as="xs:string" select="'in|dans'"/>
  <xsl:variable name="own:others-marker" static="yes" as="xs:string"
    select="'et al|et alii|et coll|u a|and others|e a'"/>
  <xsl:variable name="crf:same-author-marker" static="yes" as="xs:string"
    select="'id|idem|ead|eadem|iid|iidem|ders|dies|derselbe|dieselben?|du même(?: auteur)?'"/>
  <xsl:variable name="own:page-marker" static="yes" as="xs:string" select="'pp?|pages?|págs?|pagg?|s|seiten?|str'"/>
  <xsl:variable name="own:volume-marker" static="yes" as="xs:string"
    select="'vols?|volumes?|tomes?|tomo|t|bd|bde|band|jg|jahrgang|jahrg'"/>
  <xsl:variable name="own:issue-marker" static="yes" as="xs:string"
    select="'n|nos?|nº|nr|num|núm|numéro|numero|number|issues?|iss|heft|h|fasc'"/>
  <xsl:variable name="own:identifier-marker" static="yes" as="xs:string" select="
    'doi|url|isbn|issn|arxiv|available|retrieved|at|from|online|en ligne|disponible|sur|unter'"/>
  <xsl:variable name="crf:conjunctions" static="yes" as="xs:string+"
    select="tokenize('and et und u e y with avec')"/>

  <xsl:variable name="own:before-names" static="yes" as="xs:string" select="string-join((
    $own:in-marker, 'en|by|par', $own:editor-marker, $own:translator-marker,
    $crf:same-author-marker), '|')"/>
  <xsl:variable name="own:after-names" static="yes" as="xs:string" select="string-join((
    $own:editor-marker, 'trans|trad|translators?', replace($own:others-marker, '\|u a|\|e a', '')), '|')"/>
  <xsl:variable name="own:number-marker" static="yes" as="xs:string"
    select="string-join(($own:volume-marker, 'v', $own:issue-marker), '|')"/>

  <xsl:variable name="own:any-marker" static="yes" as="xs:string" select="string-join((
    $own:before-names, $own:others-marker, $own:page-marker, $own:number-marker,
    $own:identifier-marker, $crf:conjunctions, 'ff|sqq?|coll|collection|[a-z]|[0-9]{1,3}'), '|')"/>

  <xsl:function name="own:without-leading-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence _select="
      if ($label eq 'author')
        then replace($words, '^(?:(?:{$own:in-marker}|by|{$crf:same-author-marker}) )+', '')
      else if ($label = ('editor', 'translator'))
        then replace($words, '^(?:(?:{$own:before-names}) )+', '')
      else if ($label = ('booktitle', 'journal'))
        then replace($words, '^(?:(?:{$own:in-marker}) )+', '')
      else if ($label eq 'series')
        then replace($words, '^(?:(?:coll|collection) )+', '')
      else if ($label = ('volume', 'issue'))
        then replace($words, '^(?:(?:{$own:number-marker}) )+', '')
      else if ($label eq 'page')
        then replace($words, '^(?:(?:{$own:page-marker}) )+', '')
      else if ($label eq 'identifier')
        then replace($words, '^(?:(?:{$own:identifier-marker}) )+', '')
      else if ($label eq 'note')
        then replace($words, '^(?:(?:{$own:any-marker}) )+', '')
      else $words"/>
  </xsl:function>

  <xsl:function name="own:without-trailing-markers" as="xs:string">
    <xsl:param name="words" as="xs:string"/>
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence _select="
      if ($label = ('author', 'editor', 'translator'))
        then replace($words, '(?: (?:{$own:after-names}))+$', '')
      else if ($label eq 'volume')
        then replace($words, '(?: (?:{$own:volume-marker}))+$', '')
      else if ($label = ('page', 'extent'))
        then replace($words, '(?: (?:{$own:page-marker}|ff?|sqq?))+$', '')
      else if ($label eq 'place')
        then replace($words, '(?: (?:{$own:others-marker}))+$', '')
      else if ($label eq 'date')
        then replace($words, '(?: (?:[a-h]))+$', '')
      else if ($label eq 'note')
        then replace($words, '(?: (?:{$own:any-marker}))+$', '')
      else $words"/>
  </xsl:function>

  <xsl:function name="crf:announces-editors" as="xs:boolean">
    <xsl:param name="words" as="xs:string"/>
    <xsl:sequence _select="matches($words, '^(?:(?:{$own:others-marker}) )?(?:{$own:editor-marker})$')"/>
  </xsl:function>

  <xsl:function name="crf:is-page-marker" as="xs:boolean">
    <xsl:param name="word" as="xs:string?"/>
    <xsl:sequence _select="matches($word, '^(?:{$own:page-marker})$')"/>
  </xsl:function>

  <xsl:function name="crf:ends-with-issue-marker" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence _select="matches($text, '(^|[^a-z])({$own:issue-marker})[ .°:]*$|[#№] ?$', 'i')"/>
  </xsl:function>

  <xsl:variable name="own:thesis" static="yes" as="xs:string" select="concat(
    'th[eè]se? d|thèse|thesis|dissertation|diss\.|ph\.? ?d|doctora|habilitation|tesi di|tesis',
    '|mémoire d(e |.)(dea|d\.e\.a|ma[iî]trise|master|fin|licence|recherche)',
    '|(diplom|magister|master|bachelor|doktor)arbeit')"/>

  <xsl:function name="crf:mentions-thesis" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence _select="matches(lower-case(normalize-space($text)), '(^|[ (\[.,])({$own:thesis})')"/>
  </xsl:function>

  <xsl:function name="crf:starts-as-genre" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="crf:mentions-thesis(substring(normalize-space($text), 1, 40))
      or matches(normalize-space($text), '^mémoire', 'i')"/>
  </xsl:function>

  <xsl:function name="crf:states-edition" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches(normalize-space($text), concat(
      '(^|[^a-z])(r[eé])?[eé]d(n|iz|izione|itions?|ición|ição)?([^a-z]|$)|aufl|ausg|wyd|uppl|druk|изд',
      '|^[^ ]*[0-9][^ 0-9]*$|^(first|second|third|revised)$'), 'i')
      and not(matches($text, '^[^0-9]?[0-9]{4}[^0-9]?$'))"/>
  </xsl:function>

  <xsl:function name="crf:is-link" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '[Hh]ttps? ?:|ftp:|www\.|10\.[0-9]{4,9}/')"/>
  </xsl:function>

</xsl:stylesheet>
