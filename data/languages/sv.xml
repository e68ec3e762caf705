<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="sv" name="Swedish">
  <others>m. fl., med flera, och andra, och kollegor</others>
  <conjunction>och</conjunction>
  <particle>af, av, von</particle>
  <editor>red., utg. (av), redigerad av</editor>
  <translator>övers. (av), översatt av, översättning (av)</translator>
  <by>av</by>
  <role is="translator">övers*</role>
  <same-author>dens., densamme, densamma</same-author>
  <article>en, ett, den, det</article>
  <preposition>av, i, för, om</preposition>
  <in ambiguous="yes">i</in>
  <see>jfr (även), se även, se också, jämför</see>
  <see ambiguous="yes">se</see>
  <op-cit>a. a., anf. arb., a. st.</op-cit>
  <note>not</note>
  <above>ovan</above>
  <hereafter>hädanefter, härefter, fortsättningsvis, i fortsättningen, i det följande</hereafter>
  <hereafter ambiguous="yes">nedan</hereafter>
  <quoted-in>citerad i, citerat i, citerad efter, citerat efter, cit. efter, refererad i</quoted-in>
  <page>s., sid.</page>
  <volume>bd, årg.</volume>
  <part>del</part>
  <issue>nr, häfte</issue>
  <unit is="chapter">kap., kapitel</unit>
  <edition v3="yes">*uppl*</edition>
  <revised>omarb*, utök*</revised>
  <other-edition is="original">ursprung*, först*</other-edition>
  <other-edition is="reprint">nytr*, omtr*, faksim*</other-edition>
  <other-edition is="translation">övers*</other-edition>
  <ordinal is="1">första</ordinal>
  <ordinal is="2">andra</ordinal>
  <ordinal is="3">tredje</ordinal>
  <ordinal is="4">fjärde</ordinal>
  <ordinal is="5">femte</ordinal>
  <ordinal is="6">sjätte</ordinal>
  <ordinal is="7">sjunde</ordinal>
  <ordinal is="8">åttonde</ordinal>
  <ordinal is="9">nionde</ordinal>
  <ordinal is="10">tionde</ordinal>
  <month is="1">januari</month>
  <month is="2">februari</month>
  <month is="3">mars</month>
  <month is="4">april</month>
  <month is="5">maj</month>
  <month is="6">juni</month>
  <month is="7">juli</month>
  <month is="8">augusti</month>
  <month is="9">september</month>
  <month is="10">oktober, okt.</month>
  <month is="11">november</month>
  <month is="12">december</month>
  <season>våren, sommaren, hösten, vintern</season>
  <undated>u. å.</undated>
  <forthcoming>under tryckning, under utgivning</forthcoming>
  <accessed>hämtad, hämtat, läst</accessed>
  <available>tillgänglig</available>
  <genre is="thesis">*avhandling*, *uppsats</genre>
  <genre is="computerProgram">programvara</genre>
  <genre is="report">rapport*</genre>
  <genre is="letter">personlig kommunikation</genre>
  <letter>brev till</letter>
  <statute>lag, förordning</statute>
  <heading>bibliografi, referenser, referenslista, *litteratur, *litteraturlista,
    *litteraturförteckning, källor, källförteckning, källista, källlista, käll</heading>
  <heading-qualifier>använd*, anförd*, tryck*, otryck*</heading-qualifier>
  <subheading>böcker, artiklar, tidskrifter, tidningar, arkiv</subheading>
  <abbreviations>förkortningar</abbreviations>
  <prose>är, har, som, att, denna</prose>
  <prose-opening>Enligt</prose-opening>
  <figure>Figur, Tabell</figure>
  <before-year>sedan, år</before-year>
  <event>freden, slaget, fördraget</event>
  <name-ending>s</name-ending>
  <alternative>eller</alternative>
  <common>och, att, är, som, för, på</common>
  <quoting>citerar</quoting>
</language>
