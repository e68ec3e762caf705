<?xml version="1.0" encoding="UTF-8"?>
<!-- The words that refcrf knows, one file a language. The stylesheets and Python read the same
     files. To add a language, copy a file, set its code, translate the kinds that you need,
     leave out v3="yes", and list it below.

     An element holds words or phrases as they are printed, with commas between them. Case does not
     matter, nor does an abbreviation's last stop or the space after an inner one.

       see (also)       what is in brackets may be left out
       conféren*        any ending; *bericht has any beginning
       is="…"           which month, unit or genre the words name
       ambiguous="yes"  as often something else, as "v." is; used only where the context agrees
       v3="yes"         rule v3 also reads these, so they change what a model is trained on

     The lists were written by a language model. -->
<languages>
  <language href="cs.xml"/>
  <language href="de.xml"/>
  <language href="en.xml"/>
  <language href="es.xml"/>
  <language href="fr.xml"/>
  <language href="it.xml"/>
  <language href="ja.xml"/>
  <language href="la.xml"/>
  <language href="nl.xml"/>
  <language href="pl.xml"/>
  <language href="pt.xml"/>
  <language href="ru.xml"/>
  <language href="sl.xml"/>
  <language href="sv.xml"/>
  <language href="zh.xml"/>
  <language href="zxx.xml"/>

  <!-- Names -->
  <kind name="others">Ends a list of names: et al.</kind>
  <kind name="conjunction">Joins two names: and</kind>
  <kind name="particle">Stands before a surname: van</kind>
  <kind name="name-suffix">Follows a surname: Jr.</kind>
  <kind name="name-ending">What a case adds to a name, in ASCII letters: Kuhn-a</kind>
  <kind name="nominative-ending">What a name loses before such an ending</kind>
  <kind name="editor">Stands before or after editors: ed.</kind>
  <kind name="translator">Stands before translators: translated by</kind>
  <kind name="after-translator">Follows translators: trans.</kind>
  <kind name="after-author">Follows authors: 著</kind>
  <kind name="before-editor">Means "in" before editors, and something else before a title</kind>
  <kind name="by">Stands before any names: by</kind>
  <kind name="role">In a resp, says that a person is author, editor or translator</kind>
  <kind name="same-author">Stands for the previous author: idem</kind>

  <!-- Pointing to a work -->
  <kind name="in">Stands before the containing work: in</kind>
  <kind name="see">Leads up to a citation: see, cf.</kind>
  <kind name="ibidem">The work just cited: ibid.</kind>
  <kind name="op-cit">A work cited earlier: op. cit.; is="part" if it must be an article</kind>
  <kind name="note">Stands before a note's number: n.</kind>
  <kind name="above">Beside that, says that the note is an earlier one: supra, wie</kind>
  <kind name="hereafter">Declares a siglum or short title</kind>
  <kind name="quoted-in">What follows was read, and what precedes was not: apud</kind>
  <kind name="quoting">What precedes was read, and what follows was not</kind>

  <!-- Numbers and editions -->
  <kind name="page">Stands before or after pages: pp.</kind>
  <kind name="at">Stands before the page that is cited: at</kind>
  <kind name="following">Leaves a range open: ff.</kind>
  <kind name="volume">vol.</kind>
  <kind name="part">A part of a work: pt.</kind>
  <kind name="issue">no.</kind>
  <kind name="supplement">Stands before the number of a journal's supplement: suppl.</kind>
  <kind name="article-number">Stands before an article's number, which takes the place of pages</kind>
  <kind name="series">Stands before a series: coll.</kind>
  <kind name="unit">What is cited, if not pages; "is" gives the unit of the citedRange</kind>
  <kind name="edition">edn.</kind>
  <kind name="edition-alone">States an edition with no other word: revised</kind>
  <kind name="version">Stands before the version of a program</kind>
  <kind name="revised">Says that an edition is not the first: enlarged</kind>
  <kind name="other-edition">Leads up to an original, a reprint or a translation</kind>
  <kind name="ordinal">second</kind>
  <kind name="cardinal">two</kind>
  <kind name="ordinal-ending">Follows a figure: nd</kind>

  <!-- Dates and links -->
  <kind name="month">In every form that a date has</kind>
  <kind name="season">spring</kind>
  <kind name="undated">n. d.</kind>
  <kind name="calendar">Follows a year of the lunar or solar Hijri calendar</kind>
  <kind name="forthcoming">in press</kind>
  <kind name="accessed">Stands before the date on which a page was read</kind>
  <kind name="published">Stands before the date on which an article came out online: Epub</kind>
  <kind name="available">Stands before a link or an identifier</kind>

  <!-- Types of work -->
  <kind name="genre">Names a type of work; "is" gives the type</kind>
  <kind name="thesis-opening">Names a thesis only at the start of a field: mémoire</kind>
  <kind name="masters">Says that a thesis is no doctoral one</kind>
  <kind name="letter">Opens the description of a letter: letter to</kind>
  <kind name="preprint-server">Publishes only preprints: arXiv</kind>
  <kind name="meeting">In the title of proceedings</kind>
  <kind name="versus">Stands between the parties of a case</kind>
  <kind name="case-opening">Opens the name of a case with one party: in re</kind>
  <kind name="court">Opens the citation of a decision</kind>
  <kind name="statute">Names a law or a decree</kind>
  <kind name="statute-opening">Opens the title of one that has no number: Gesetz über</kind>
  <kind name="statute-ending">Ends its title, but for a year: Act</kind>

  <!-- Words that tell no two works apart -->
  <kind name="article">the</kind>
  <kind name="preposition">of</kind>
  <kind name="commonplace">In the names of many publishers and journals: press</kind>
  <kind name="abbreviation">Keeps its stop at the end of the field that "is" names</kind>

  <!-- Finding lists -->
  <kind name="heading">The heading of a bibliography needs one of these</kind>
  <kind name="heading-qualifier">and may have only these beside it, or very short words</kind>
  <kind name="subheading">Heads a part of a bibliography: articles</kind>
  <kind name="abbreviations">Heads a list of abbreviations</kind>
  <kind name="prose">Sentences need it, and titles seldom have it: which</kind>
  <kind name="prose-opening">Opens a sentence, and no reference: See</kind>
  <kind name="pronoun">The same, if a word in lower case follows: This</kind>
  <kind name="caption">Opens a paragraph that is no reference, before a colon: Keywords</kind>
  <kind name="biography">Follows the name in a note on a contributor: teaches</kind>
  <kind name="compound-start">Keeps a hyphen after it at the end of a line: self-</kind>
  <kind name="compound-end">Keeps a hyphen before it: -based</kind>
  <kind name="alternative">Like a conjunction, it may follow half a compound: Kultur- oder</kind>

  <!-- Running text -->
  <kind name="figure">Stands before the number of a figure or table</kind>
  <kind name="numbered">Stands before another number that cites nothing: equation</kind>
  <kind name="before-number">Stands before the number of a reference: ref.</kind>
  <kind name="before-year">Stands before a year, and is no author: since</kind>
  <kind name="event">With a name and a year, it is no citation: treaty</kind>
  <kind name="common">Frequent words, by which the language of a passage is told</kind>
</languages>
