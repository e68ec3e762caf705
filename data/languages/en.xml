<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="en" name="English">
  <others v3="yes">et al., and others</others>
  <others>&amp; others, &amp; al., and al., and co-workers, and coworkers, and colleagues,
    and his colleagues, and her colleagues, &amp; colleagues</others>
  <conjunction v3="yes">and, with</conjunction>
  <particle>ap, St</particle>
  <name-suffix>Jr., Jun., Junior, Sr., Sen.</name-suffix>
  <editor v3="yes">edited (by), ed. (by), eds. (by), edd., edds., editor, editors, comp.,
    comps.</editor>
  <editor>compiled by, compiler, compilers, gen. ed., edt.</editor>
  <translator v3="yes">translated (by), translation (by), trans. (by), transl. (by),
    tr. (by)</translator>
  <after-translator v3="yes">trans., translator, translators</after-translator>
  <by v3="yes">by</by>
  <role is="author">author*, written*, aut.</role>
  <role is="editor">*edit*, compil*, ed., eds., edt.</role>
  <role is="translator">transl*, tr., trl., trans.</role>
  <same-author ambiguous="yes">the same</same-author>
  <article>the, a, an</article>
  <preposition>of, for, on, in, to</preposition>
  <in v3="yes">in</in>
  <see>see (also), compare, but see, see e.g., see generally</see>
  <see ambiguous="yes">also</see>
  <ibidem ambiguous="yes">same place</ibidem>
  <op-cit>above-cited, cited above</op-cit>
  <note>note, notes, n., fn., footnote</note>
  <above>above, as in</above>
  <hereafter>hereafter (cited as), hereafter referred to as, hereafter abbreviated as,
    hereinafter (cited as), hereinafter referred to as, henceforth (cited as), henceforward,
    cited hereafter as, cited below as, abbreviated (as), subsequently cited as,
    from now on</hereafter>
  <hereafter>cited as</hereafter>
  <quoted-in>(as) quoted in, (as) quoted by, (as) cited in, (as) cited by, qtd. in, quoted from,
    cited from, reprinted in</quoted-in>
  <quoting>quoting, citing</quoting>
  <page v3="yes">p., pp., page, pages</page>
  <at>at</at>
  <following v3="yes">ff.</following>
  <following ambiguous="yes">f.</following>
  <volume v3="yes">vol., vols., volume, volumes</volume>
  <part>part, pt.</part>
  <supplement>suppl., supp., supplement</supplement>
  <issue v3="yes">no., nos., number, issue, issues, iss.</issue>
  <article-number>article (no.), article number, article ID, art. (no.), art. number, paper no.</article-number>
  <series v3="yes">collection</series>
  <unit is="chapter">ch., chs., chap., chaps., chapter, chapters</unit>
  <unit is="section">sec., secs., sect., section, sections</unit>
  <unit is="paragraph">para., paras., paragraph, paragraphs</unit>
  <unit is="column">col., cols., column, columns</unit>
  <unit is="folio">fol., fols., folio, folios</unit>
  <unit is="line">ll., line, lines</unit>
  <unit is="verse">vv., verse, verses</unit>
  <edition v3="yes">ed., edn., edition, editions</edition>
  <edition-alone v3="yes">first, second, third, revised</edition-alone>
  <version>version, ver.</version>
  <revised>rev*, enlarg*, expand*, new, updated, corrected</revised>
  <other-edition is="original">orig*, first*, 1st</other-edition>
  <other-edition is="reprint">repr*, re-pr*, rpt*, facsim*, fac-sim*</other-edition>
  <other-edition is="translation">trans., transl., translat*</other-edition>
  <ordinal is="1">first</ordinal>
  <ordinal is="2">second</ordinal>
  <ordinal is="3">third</ordinal>
  <ordinal is="4">fourth</ordinal>
  <ordinal is="5">fifth</ordinal>
  <ordinal is="6">sixth</ordinal>
  <ordinal is="7">seventh</ordinal>
  <ordinal is="8">eighth</ordinal>
  <ordinal is="9">ninth</ordinal>
  <ordinal is="10">tenth</ordinal>
  <cardinal is="1">one</cardinal>
  <cardinal is="2">two</cardinal>
  <cardinal is="3">three</cardinal>
  <ordinal-ending>st, nd, rd, th</ordinal-ending>
  <month is="1">January, Jan.</month>
  <month is="2">February, Feb.</month>
  <month is="3">March, Mar.</month>
  <month is="4">April, Apr.</month>
  <month is="5">May</month>
  <month is="6">June, Jun.</month>
  <month is="7">July, Jul.</month>
  <month is="8">August, Aug.</month>
  <month is="9">September, Sep., Sept.</month>
  <month is="10">October, Oct.</month>
  <month is="11">November, Nov.</month>
  <month is="12">December, Dec.</month>
  <season>spring, summer, autumn, fall, winter</season>
  <calendar>AH, A. H., SH, S. H., HS, H. Sh., H.</calendar>
  <undated>n. d., no date, undated</undated>
  <forthcoming>in press, forthcoming, to appear</forthcoming>
  <forthcoming>submitted, in preparation, in prep., in review, under review</forthcoming>
  <accessed>accessed (on), access, retrieved (on), viewed (on), visited (on), consulted (on),
    last accessed</accessed>
  <accessed ambiguous="yes">cited (on)</accessed>
  <published>Epub, eCollection, published (online)</published>
  <available v3="yes">available, retrieved, at, from, online</available>
  <genre is="thesis" v3="yes">thesis*, dissertation*, diss., Ph. D*, PhD*, doctora*,
    habilitation*</genre>
  <genre is="newspaperArticle">newspaper*</genre>
  <genre is="conferencePaper">paper presented, paper read, conference paper,
    conference presentation</genre>
  <genre is="dataset">dataset*, data set*, datafile*, data file*, database*, data base*</genre>
  <genre is="computerProgram">software, computer program*, source code, package</genre>
  <genre is="report">report*, rep., working paper*, discussion paper*, white paper*</genre>
  <genre is="manuscript">manuscript*, typescript*, unpublished</genre>
  <genre is="case">judgment, judgement</genre>
  <genre is="webpage">webpage*, web page*, website*, web site*, weblog*, web log*, blog*</genre>
  <genre is="preprint">preprint*</genre>
  <genre is="patent">patent*</genre>
  <genre is="letter">personal communication*, private communication*, pers. comm.,
    personal correspondence, personal interview</genre>
  <letter>letter to, letter from, e-mail (message) to, email (message) to</letter>
  <masters>master*, M. A., MA, M. Sc., MSc, M. S.</masters>
  <meeting>proceedings, proc., conference*, congress*, symposi*, workshop*, colloqu*</meeting>
  <versus>v., vs.</versus>
  <court>ECJ, CJEU, ECtHR</court>
  <statute>act, (council) directive, (council) regulation, law, decree</statute>
  <statute-ending>act</statute-ending>
  <commonplace>univ*, press*, publi*, books, ed., edit*, Inc., Ltd., Co., new, journal, review,
    international, proceedings, conference</commonplace>
  <abbreviation is="place">Mass., Calif., Conn., Ill., Mich.</abbreviation>
  <abbreviation is="publisher">Co., Inc., Ltd.</abbreviation>
  <abbreviation is="edition">repr., rev.</abbreviation>
  <abbreviation is="bibl">id., p., pp., f., ff., sq., sqq., vol., vols., ed., eds.</abbreviation>
  <abbreviation is="forename">Th., Ch., Ph., Chr., Cl., Fr., St., Wm., Yu., Joh.</abbreviation>
  <heading>bibliography, bibliographies, webography, filmography, discography, reference,
    references, reading, readings, works, literature, publications, sources</heading>
  <heading-qualifier>bibliogra*, cit*, consul*, sele*, prim*, second*, gener*, essen*, princip*,
    recom*, sugg*, print*, manus*, archi*, publi*, unpubli*, electr*, comple*, addit*, annot*,
    critic*, list, index, further, other, used, notes, online, appendix</heading-qualifier>
  <subheading>books, articles, monographs, chapters, journals, periodicals, newspapers, manuscripts,
    archives, documents, theses, dissertations, reports, websites, studies, editions, translations,
    films, interviews, legislation, cases</subheading>
  <abbreviations>abbreviations, sigla, short titles</abbreviations>
  <prose>is, are, was, were, has, have, been, will, this, these, which, that, we, see, also, below,
    above, here</prose>
  <prose-opening>In, See, For, As, On, After, Since, Unlike, Both</prose-opening>
  <pronoun>This, These, All, Only, Unless, We, It</pronoun>
  <caption>Note, Notes, Keywords, Key words, Source, Received, Accepted, Email, E-mail, Contact,
    Correspondence, Funding, Abbreviations</caption>
  <figure>Fig., Figs., Figure, Figures, Tab., Table, Tables</figure>
  <numbered>Eq., Eqs., Eqn., Eqns., equation, equations, formula, formulas, formulae, expression,
    expressions, example, step, item, compound, model, section, art.</numbered>
  <biography>is, was, has, teaches, works</biography>
  <before-year>in, since, from, until, after, before, during, of, version, year, census,
    copyright</before-year>
  <event>treaty, peace, battle, war, revolution, congress, council, conference, convention,
    declaration, agreement, accord, accords, protocol, charter, constitution, summit, games,
    exhibition, olympics, hurricane, typhoon, cyclone, earthquake</event>
  <compound-start>self, non, post, anti, neo, well, ill, socio, spatio, quasi, pseudo, cross, half,
    long, short, high, low, large, small, full, open, early, late, single, double, two, three, four,
    five, first, second, third, twenty, peer, decision, anglo, afro, franco, greco, graeco, indo,
    sino, austro, judeo, *teenth, *tieth</compound-start>
  <compound-end>based, related, oriented, driven, specific, dependent, independent, induced,
    mediated, assisted, aided, associated, controlled, centred, centered, linked, derived, guided,
    supervised, enhanced, resolved, shaped, sized, speaking, building, making, term, scale, level,
    range, century, year, time, free, friendly, aware, sensitive, resistant, dimensional, order,
    quality, income, class, language, source, world, war</compound-end>
  <alternative>or</alternative>
  <before-number>ref., refs.</before-number>
  <common>the, and, of, that, as, by, is, to, with, was</common>
</language>
