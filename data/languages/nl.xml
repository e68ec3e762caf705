<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="nl" name="Dutch">
  <others v3="yes">e. a.</others>
  <others>en anderen, en collega's, c. s.</others>
  <conjunction ambiguous="yes">en</conjunction>
  <particle>van, de, den, der, te, ten, ter, 't, op</particle>
  <editor>red., onder redactie van, o. r. v., uitgegeven door</editor>
  <translator>vert. (door), vertaald door, vertaling (van)</translator>
  <by>door</by>
  <role is="translator">vertaal*, vertal*</role>
  <same-author>dez., dezelfde</same-author>
  <article>de, het, een</article>
  <preposition>van, in, voor</preposition>
  <in>in</in>
  <see>zie (ook), vgl., vergelijk</see>
  <ibidem>aldaar</ibidem>
  <op-cit>a. w., t. a. p.</op-cit>
  <note>noot</note>
  <hereafter>hierna (aangehaald als), hierna te noemen, voortaan, verder aangehaald als</hereafter>
  <hereafter ambiguous="yes">verder</hereafter>
  <quoted-in>geciteerd in, geciteerd door, geciteerd naar, aangehaald in,
    aangehaald door</quoted-in>
  <page>blz., pag.</page>
  <following ambiguous="yes">e. v.</following>
  <volume>dl., jrg., jaargang</volume>
  <part>deel</part>
  <issue>nr., afl.</issue>
  <unit is="chapter">hfst., hoofdstuk</unit>
  <edition v3="yes">*druk*</edition>
  <revised>herz*</revised>
  <other-edition is="original">oorspr*, eerste*</other-edition>
  <other-edition is="reprint">herdr*</other-edition>
  <other-edition is="translation">vertal*, vertaal*</other-edition>
  <ordinal is="1">eerste</ordinal>
  <ordinal is="2">tweede</ordinal>
  <ordinal is="3">derde</ordinal>
  <ordinal is="4">vierde</ordinal>
  <ordinal is="5">vijfde</ordinal>
  <ordinal is="6">zesde</ordinal>
  <ordinal is="7">zevende</ordinal>
  <ordinal is="8">achtste</ordinal>
  <ordinal is="9">negende</ordinal>
  <ordinal is="10">tiende</ordinal>
  <ordinal-ending>e, de, ste</ordinal-ending>
  <month is="1">januari</month>
  <month is="2">februari</month>
  <month is="3">maart, mrt.</month>
  <month is="4">april</month>
  <month is="5">mei</month>
  <month is="6">juni</month>
  <month is="7">juli</month>
  <month is="8">augustus</month>
  <month is="9">september</month>
  <month is="10">oktober, okt.</month>
  <month is="11">november</month>
  <month is="12">december</month>
  <season>lente, voorjaar, zomer, herfst, najaar</season>
  <undated>z. j., z. d.</undated>
  <forthcoming>ter perse</forthcoming>
  <accessed>geraadpleegd (op)</accessed>
  <available>beschikbaar</available>
  <genre is="thesis">proefschrift*, *scriptie</genre>
  <genre is="report">rapport*</genre>
  <genre is="letter">persoonlijke mededeling, persoonlijke communicatie</genre>
  <genre is="patent">octrooi*</genre>
  <letter>brief aan</letter>
  <article-number>artikelnummer</article-number>
  <statute>wet van</statute>
  <heading>bibliografie, referentie, referenties, referentielijst, *literatuur, *literatuurlijst,
    *literatuuropgave, bronnen, bronnenlijst, werk, werken</heading>
  <heading-qualifier>geci*, gebruik*, aangeh*, geraadpl*, lijst</heading-qualifier>
  <subheading>boeken, artikelen, tijdschriften, kranten, archieven</subheading>
  <abbreviations>afkortingen</abbreviations>
  <prose>zijn, wordt, worden, werd, deze, zie</prose>
  <prose-opening>Zie, Volgens</prose-opening>
  <figure>Figuur, Tabel</figure>
  <before-year>sinds, jaar</before-year>
  <event>verdrag, vrede, slag, oorlog</event>
  <name-ending>s</name-ending>
  <alternative>of</alternative>
  <common>het, een, van, zijn, niet, dat</common>
  <quoting>citerend</quoting>
</language>
