<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="de" name="German">
  <others v3="yes">u. a.</others>
  <others>und andere, und anderen, und Kollegen, u. a. m.</others>
  <conjunction v3="yes">und, u.</conjunction>
  <conjunction>sowie</conjunction>
  <conjunction ambiguous="yes">mit</conjunction>
  <particle>von, vom, zu, zum, zur, der, den, dem</particle>
  <editor v3="yes">Hrsg. (von), Hrsg. v., Hrsgg. (von), Hrsgg. v., Hg. (von), Hg. v., Hgg. (von),
    Hgg. v., Hrg. (von), Hrg. v., Hgs. (von), Hgs. v., herausgegeben (von),
    herausgegeben v.</editor>
  <editor>Herausgeber, Herausgeberin, bearb. (von), bearbeitet von</editor>
  <translator v3="yes">übers. (von), übersetzt (von)</translator>
  <by>von</by>
  <role is="author">Verfass*, Autor*</role>
  <role is="editor">herausg*, Hrsg*, Hg., redak*</role>
  <role is="translator">übers*</role>
  <same-author v3="yes">ders., dies., derselbe, dieselbe, dieselben</same-author>
  <article>der, die, das, den, des, dem, ein, eine</article>
  <preposition>von, für, zu, zur, zum, im</preposition>
  <in>in</in>
  <see>siehe (auch), vgl. (auch), vergleiche, s. auch, siehe dazu, vgl. dazu, vgl. etwa</see>
  <see ambiguous="yes">s., auch</see>
  <ibidem>ebd., ebda., ebenda, ebendort</ibidem>
  <op-cit>a. a. O., aaO</op-cit>
  <op-cit ambiguous="yes">a. O.</op-cit>
  <note>Anm., Fn., Anmerkung, Fußnote</note>
  <above>wie, oben</above>
  <above ambiguous="yes">s., o.</above>
  <hereafter>im Folgenden (zitiert als), im Folgenden zit. (als), im Folgenden abgekürzt (als),
    im Weiteren, künftig (zitiert als), künftig zit., fortan, nachfolgend, zitiert als,
    abgekürzt (als)</hereafter>
  <hereafter>zit. als</hereafter>
  <quoted-in>zitiert nach, zit. nach, zit. n., zitiert in, zit. in, zitiert bei,
    zit. bei</quoted-in>
  <quoting>zitierend, unter Verweis auf, mit Verweis auf</quoting>
  <page v3="yes">S., Seite, Seiten</page>
  <following>ff.</following>
  <following ambiguous="yes">f.</following>
  <volume v3="yes">Bd., Bde., Band, Jg., Jahrgang, Jahrg.</volume>
  <part>Teil</part>
  <supplement>Beiheft, Sonderheft</supplement>
  <issue v3="yes">Nr., Heft, H.</issue>
  <unit is="chapter">Kap., Kapitel</unit>
  <unit is="section">Abschn.</unit>
  <unit is="paragraph">Rn., Rdn., Rdnr., Rz.</unit>
  <unit is="column">Sp.</unit>
  <unit is="folio">Bl.</unit>
  <edition v3="yes">*aufl*, *ausg*</edition>
  <revised>neu*, erw*, überarb*, verb., durchges*</revised>
  <other-edition is="original">urspr*, zuerst*, erst*</other-edition>
  <other-edition is="reprint">Nachdr*, Neudr*, ND, Ndr., wieder*, Faksim*</other-edition>
  <other-edition is="translation">übers*</other-edition>
  <ordinal is="1">erste(r)</ordinal>
  <ordinal is="2">zweite(r)</ordinal>
  <ordinal is="3">dritte(r)</ordinal>
  <ordinal is="4">vierte(r)</ordinal>
  <ordinal is="5">fünfte(r)</ordinal>
  <ordinal is="6">sechste(r)</ordinal>
  <ordinal is="7">siebte(r)</ordinal>
  <ordinal is="8">achte(r)</ordinal>
  <ordinal is="9">neunte(r)</ordinal>
  <ordinal is="10">zehnte(r)</ordinal>
  <month is="1">Januar, Jänner, Jan.</month>
  <month is="2">Februar, Febr., Feb.</month>
  <month is="3">März, Mär.</month>
  <month is="4">April, Apr.</month>
  <month is="5">Mai</month>
  <month is="6">Juni</month>
  <month is="7">Juli</month>
  <month is="8">August, Aug.</month>
  <month is="9">September, Sept.</month>
  <month is="10">Oktober, Okt.</month>
  <month is="11">November, Nov.</month>
  <month is="12">Dezember, Dez.</month>
  <season>Frühjahr, Frühling, Sommer, Herbst, Winter</season>
  <undated>o. J., ohne Jahr</undated>
  <forthcoming>im Druck, im Erscheinen</forthcoming>
  <accessed>Zugriff (am), zugegriffen (am), abgerufen (am), aufgerufen (am), Abruf (am),
    eingesehen (am)</accessed>
  <available v3="yes">unter</available>
  <available>verfügbar, abrufbar</available>
  <genre is="thesis" v3="yes">Diplomarbeit*, Magisterarbeit*, Masterarbeit*, Bachelorarbeit*,
    Doktorarbeit*</genre>
  <genre is="thesis">Doktor*, Diplom*, Magist*</genre>
  <genre is="newspaperArticle">Zeitungsartikel</genre>
  <genre is="dataset">Datensatz, Forschungsdaten</genre>
  <genre is="report">*bericht*, Arbeitspapier*</genre>
  <genre is="manuscript">*manuskript*, unveröffentlicht*</genre>
  <genre is="case">Urteil, Urt., Beschluss</genre>
  <genre is="letter">persönliche Mitteilung, mündliche Mitteilung, pers. Mitt.</genre>
  <letter>Brief an, Schreiben an, E-Mail an</letter>
  <article-number>Artikel (Nr.), Artikelnummer</article-number>
  <masters>Magist*, Diplom*</masters>
  <meeting>Kolloqu*, *kongress*, *tagung*, Konferenz*</meeting>
  <court>BGH, BGHZ, BGHSt, BVerfG, BVerfGE, BVerwG, BVerwGE, BAG, BAGE, BFH, BFHE, BSG, BSGE, OLG,
    EuGH, EGMR</court>
  <statute>*gesetz, *gesetzbuch, Richtlinie, Verordnung</statute>
  <statute-opening>Gesetz über, Gesetz zum, Gesetz zur, Gesetz betreffend,
    Gesetz gegen</statute-opening>
  <statute-ending>*gesetz, *gesetzbuch</statute-ending>
  <commonplace>Verlag, Zeitschrift</commonplace>
  <abbreviation is="edition">Aufl., Ausg.</abbreviation>
  <abbreviation is="place">Br.</abbreviation>
  <heading>Bibliografie, Bibliographie, Bibliografien, Bibliographien, Referenzen, *literatur,
    *literaturverzeichnis, *literaturliste, *literaturangaben, *literaturhinweise,
    *literaturnachweis, *literaturnachweise, Quellen, Quellenverzeichnis, Schrifttum,
    Werke</heading>
  <heading-qualifier>ziti*, sekund*, verwend*, benutz*, ausgew*, weiterf*, gedruck*, ungedruck*,
    Verzeichnis, Liste, Anhang</heading-qualifier>
  <subheading>Bücher, Aufsätze, Monographien, Monografien, Zeitschriften, Zeitungen, Handschriften,
    Archivalien, Darstellungen, Internetquellen, Ausgaben</subheading>
  <abbreviations>Abkürzungen, Abkürzungsverzeichnis, Siglen, Siglenverzeichnis</abbreviations>
  <prose>ist, sind, wurde, wurden, werden, wird, sich, auch, siehe, hier</prose>
  <prose-opening>Siehe, Nach, Für, Vgl.</prose-opening>
  <pronoun>Diese, Alle</pronoun>
  <caption>Hinweis, Anmerkung</caption>
  <figure>Abb., Abbildung, Tabelle</figure>
  <numbered>Gleichung, Formel, Beispiel</numbered>
  <biography>ist, war, lehrt</biography>
  <before-year>im, seit, bis, Jahr, Jahre</before-year>
  <event>Vertrag, Frieden, Friede, Schlacht, Krieg, Konzil, Abkommen, Verfassung</event>
  <name-ending>s</name-ending>
  <compound-start>römisch, griechisch, jüdisch, historisch, kritisch, politisch</compound-start>
  <alternative>oder</alternative>
  <common>der, die, das, und, ist, nicht, von, mit</common>
</language>
