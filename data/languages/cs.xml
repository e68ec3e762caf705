<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="cs" name="Czech">
  <others>a kol., a kolektiv, aj., a další, a kolegové</others>
  <conjunction ambiguous="yes">a</conjunction>
  <editor>ed., eds., uspoř., k vydání připravil</editor>
  <translator>přel., přeložil, přeložila, překl., překlad</translator>
  <role is="translator">překl*, přel*</role>
  <same-author>týž, táž, tentýž, tíž</same-author>
  <preposition>v, ve, z, ze, k, o, na, pro</preposition>
  <in>in</in>
  <see>viz (též), viz také, srov. (též), srv.</see>
  <ibidem>tamtéž</ibidem>
  <op-cit>c. d., cit. d., cit. dílo</op-cit>
  <note>pozn., poznámka</note>
  <above>výše</above>
  <hereafter>dále jen, dále jako, dále citováno jako</hereafter>
  <hereafter ambiguous="yes">dále</hereafter>
  <quoted-in>cit. podle, cit. dle, citováno podle, citováno dle, citováno v</quoted-in>
  <page v3="yes">str.</page>
  <page>s.</page>
  <following>a násl.</following>
  <following ambiguous="yes">a n.</following>
  <volume>sv., svazek, roč., ročník</volume>
  <part>díl, část</part>
  <issue>č., číslo</issue>
  <unit is="chapter">kap., kapitola</unit>
  <edition>vyd., vydání</edition>
  <revised>přeprac*, rozš*, dopl*, oprav*</revised>
  <other-edition is="original">původ*, prvn*</other-edition>
  <other-edition is="reprint">přetis*</other-edition>
  <other-edition is="translation">překl*</other-edition>
  <ordinal is="1">první</ordinal>
  <ordinal is="2">druhé</ordinal>
  <ordinal is="3">třetí</ordinal>
  <ordinal is="4">čtvrté</ordinal>
  <ordinal is="5">páté</ordinal>
  <ordinal is="6">šesté</ordinal>
  <ordinal is="7">sedmé</ordinal>
  <ordinal is="8">osmé</ordinal>
  <ordinal is="9">deváté</ordinal>
  <ordinal is="10">desáté</ordinal>
  <month is="1">leden, ledna</month>
  <month is="2">únor, února</month>
  <month is="3">březen, března</month>
  <month is="4">duben, dubna</month>
  <month is="5">květen, května</month>
  <month is="6">červen, června</month>
  <month is="7">červenec, července</month>
  <month is="8">srpen, srpna</month>
  <month is="9">září</month>
  <month is="10">říjen, října</month>
  <month is="11">listopad, listopadu</month>
  <month is="12">prosinec, prosince</month>
  <season>jaro, léto, podzim, zima</season>
  <undated>b. d., b. r., nedatováno</undated>
  <forthcoming>v tisku</forthcoming>
  <accessed>navštíveno, citováno</accessed>
  <accessed ambiguous="yes">cit.</accessed>
  <available>dostupné (z), dostupný (z)</available>
  <genre is="thesis">disertač*, dizertač*, diplom*, bakalářsk*</genre>
  <genre is="dataset">datov*</genre>
  <genre is="report">zpráva</genre>
  <genre is="manuscript">rukopis*</genre>
  <genre is="letter">osobní sdělení</genre>
  <meeting>konferenc*</meeting>
  <statute>zákon, vyhláška</statute>
  <statute-opening>zákon o</statute-opening>
  <heading>bibliografie, reference, literatura, literatury, prameny, pramenů, zdroje,
    zdrojů</heading>
  <heading-qualifier>použit*, výběr*, seznam</heading-qualifier>
  <subheading>knihy, články, časopisy, periodika, rukopisy</subheading>
  <abbreviations>zkratky, zkratek</abbreviations>
  <prose>jsou, byl, byla, bylo, byly, je, že</prose>
  <prose-opening>Podle</prose-opening>
  <figure>Obr., Tabulka</figure>
  <biography>je</biography>
  <before-year>roku, roce, od</before-year>
  <event>smlouva, mír, bitva, válka, ústava</event>
  <name-ending>a, e, eho, em, emu, ho, i, mu, ou, ova, ove, ovi, ovo, ovou, ovu, ovy, ovych, ovym,
    u, uv, y, ych, ym</name-ending>
  <nominative-ending>a, e, o, y</nominative-ending>
  <common>že, podle, jako, jak, jsou, také</common>
  <quoting>cituje</quoting>
</language>
