<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="pl" name="Polish">
  <others>i in., i inni, i innych, i wsp., i współpr*</others>
  <conjunction>oraz</conjunction>
  <conjunction ambiguous="yes">i</conjunction>
  <editor>red., pod red., pod redakcją, oprac., red. nauk.</editor>
  <translator>tłum., przeł., przekł., przekład, tłumaczenie</translator>
  <role is="editor">redak*</role>
  <role is="translator">tłum*, przek*, przeł*</role>
  <same-author>tenże, tegoż, taż, ciż, tejże, tychże</same-author>
  <preposition>w, z, do, na, o</preposition>
  <in ambiguous="yes">w</in>
  <see>zob. (też), zob. także, zobacz, por. (też), patrz</see>
  <ibidem>tamże, jw., j. w.</ibidem>
  <op-cit>dz. cyt., wyd. cyt.</op-cit>
  <note>przyp., przypis</note>
  <above>jw.</above>
  <hereafter>dalej jako, dalej cyt. (jako), dalej cytowane jako, cyt. dalej jako</hereafter>
  <hereafter ambiguous="yes">dalej</hereafter>
  <quoted-in>cyt. za, cytuję za, cytat za, podaję za</quoted-in>
  <quoted-in ambiguous="yes">za</quoted-in>
  <page>s., ss., str.</page>
  <following>i nast.</following>
  <following ambiguous="yes">i n.</following>
  <volume>t., tom</volume>
  <part>cz., część</part>
  <issue>nr, zesz.</issue>
  <issue ambiguous="yes">z.</issue>
  <unit is="chapter">rozdz., rozdział</unit>
  <edition v3="yes">*wyd*</edition>
  <revised>popr*, rozsz*, uzup*, zmien*</revised>
  <other-edition is="original">oryg*, pierw*</other-edition>
  <other-edition is="reprint">przedr*</other-edition>
  <other-edition is="translation">przekł*, tłum*</other-edition>
  <ordinal is="1">pierwsze</ordinal>
  <ordinal is="2">drugie</ordinal>
  <ordinal is="3">trzecie</ordinal>
  <ordinal is="4">czwarte</ordinal>
  <ordinal is="5">piąte</ordinal>
  <ordinal is="6">szóste</ordinal>
  <ordinal is="7">siódme</ordinal>
  <ordinal is="8">ósme</ordinal>
  <ordinal is="9">dziewiąte</ordinal>
  <ordinal is="10">dziesiąte</ordinal>
  <month is="1">styczeń, stycznia, sty.</month>
  <month is="2">luty, lutego, lut.</month>
  <month is="3">marzec, marca</month>
  <month is="4">kwiecień, kwietnia, kwi.</month>
  <month is="5">maj, maja</month>
  <month is="6">czerwiec, czerwca, cze.</month>
  <month is="7">lipiec, lipca, lip.</month>
  <month is="8">sierpień, sierpnia, sie.</month>
  <month is="9">wrzesień, września, wrz.</month>
  <month is="10">październik, października, paź.</month>
  <month is="11">listopad, listopada, lis.</month>
  <month is="12">grudzień, grudnia, gru.</month>
  <season>wiosna, lato, jesień, zima</season>
  <undated>b. d., b. r.</undated>
  <forthcoming>w druku</forthcoming>
  <accessed>dostęp, data dostępu</accessed>
  <available>dostępny, dostępne</available>
  <genre is="thesis">doktor*, dyplom*, magist*</genre>
  <genre is="dataset">danych</genre>
  <genre is="computerProgram">oprogramowanie</genre>
  <genre is="report">raport*</genre>
  <genre is="manuscript">rękopis*, maszynopis*</genre>
  <genre is="case">wyrok</genre>
  <genre is="letter">informacja ustna, korespondencja prywatna</genre>
  <letter>list do</letter>
  <article-number>artykuł (nr)</article-number>
  <meeting>konferenc*</meeting>
  <statute>ustawa, rozporządzenie</statute>
  <statute-opening>ustawa o</statute-opening>
  <heading>bibliografia, referencje, literatura, literatury, źródła, piśmiennictwo</heading>
  <heading-qualifier>cyt*, wykorz*, wybran*, podmiot*, przedmiot*, spis, wykaz</heading-qualifier>
  <subheading>książki, artykuły, czasopisma, opracowania, rękopisy, archiwalia, prasa</subheading>
  <abbreviations>skróty, skrótów</abbreviations>
  <prose>jest, są, się, został*, że</prose>
  <prose-opening>Według, Zob.</prose-opening>
  <figure>Rys., Tabela</figure>
  <before-year>roku, od</before-year>
  <event>traktat, pokój, bitwa, wojna, konstytucja</event>
  <name-ending>a, ami, e, ego, ej, em, emu, i, ich, ie, iego, iej, iem, iemu, im, o, om, ow, owi,
    owie, u, y, ych, ym</name-ending>
  <nominative-ending>a, i, o, y</nominative-ending>
  <compound-start>polsko, społeczno, historyczno</compound-start>
  <common>się, że, jest, oraz, przez, jako</common>
  <quoting>cytując</quoting>
</language>
