<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="sl" name="Slovene">
  <others>idr., in drugi, in sod., in sodelavci, s sod.</others>
  <conjunction ambiguous="yes">in, ter</conjunction>
  <editor>ur., uredil, uredila, uredili</editor>
  <translator>prev., prevedel, prevedla, prevod</translator>
  <same-author>isti, ista, isto</same-author>
  <preposition>v, na, za, o, z</preposition>
  <in ambiguous="yes">v</in>
  <see>glej (tudi), gl., prim., npr.</see>
  <ibidem>prav tam</ibidem>
  <op-cit>nav. delo</op-cit>
  <note>op., opomba</note>
  <above>zgoraj</above>
  <hereafter>v nadaljevanju, odslej</hereafter>
  <hereafter ambiguous="yes">dalje</hereafter>
  <hereafter>v nadaljnjem besedilu</hereafter>
  <quoted-in>cit. po, citirano po, navedeno po, nav. po, povzeto po</quoted-in>
  <page>str.</page>
  <following>in nasl.</following>
  <volume>zv., zvezek, letn., letnik</volume>
  <part>del</part>
  <issue>št., številka</issue>
  <unit is="chapter">pogl., poglavje</unit>
  <edition>izd., izdaja</edition>
  <revised>dopol*, predel*</revised>
  <other-edition is="original">izvir*, prva*</other-edition>
  <other-edition is="reprint">ponat*</other-edition>
  <other-edition is="translation">preved*, prevod*</other-edition>
  <ordinal is="1">prva</ordinal>
  <ordinal is="2">druga</ordinal>
  <ordinal is="3">tretja</ordinal>
  <ordinal is="4">četrta</ordinal>
  <ordinal is="5">peta</ordinal>
  <ordinal is="6">šesta</ordinal>
  <ordinal is="7">sedma</ordinal>
  <ordinal is="8">osma</ordinal>
  <ordinal is="9">deveta</ordinal>
  <ordinal is="10">deseta</ordinal>
  <month is="1">januar, januarja</month>
  <month is="2">februar, februarja</month>
  <month is="3">marec, marca</month>
  <month is="4">april, aprila</month>
  <month is="5">maj, maja</month>
  <month is="6">junij, junija</month>
  <month is="7">julij, julija</month>
  <month is="8">avgust, avgusta, avg.</month>
  <month is="9">september, septembra</month>
  <month is="10">oktober, oktobra</month>
  <month is="11">november, novembra</month>
  <month is="12">december, decembra</month>
  <season>pomlad, poletje, jesen, zima</season>
  <undated>b. d., b. l.</undated>
  <forthcoming>v tisku</forthcoming>
  <accessed>pridobljeno (dne), dostop (dne)</accessed>
  <available>dostopno (na)</available>
  <genre is="thesis">doktor*, disertac*, diplom*, magist*</genre>
  <genre is="dataset">podatk*</genre>
  <genre is="computerProgram">programska</genre>
  <genre is="report">poročilo</genre>
  <genre is="manuscript">rokopis*, tipkopis*</genre>
  <genre is="letter">osebna komunikacija</genre>
  <meeting>konferenc*</meeting>
  <statute>zakon, uredba</statute>
  <statute-opening>zakon o</statute-opening>
  <heading>bibliografija, bibliografije, reference, literatura, literature, viri, virov</heading>
  <heading-qualifier>uporab*, naveden*, seznam</heading-qualifier>
  <subheading>knjige, članki, časopisi, časopisje, rokopisi</subheading>
  <abbreviations>kratice, okrajšave, krajšave</abbreviations>
  <prose>je, so, bil, bila, bilo, bili</prose>
  <figure>Slika, Tabela, Preglednica</figure>
  <biography>je</biography>
  <before-year>leta, od</before-year>
  <event>pogodba, mir, bitka, vojna, ustava</event>
  <name-ending>a, e, em, eva, eve, evi, evo, i, ja, jem, ju, o, om, ov, ova, ove, ovi, ovo,
    u</name-ending>
  <nominative-ending>a, e, o</nominative-ending>
  <common>kot, tudi, ki, pa, kar</common>
  <quoting>citira</quoting>
</language>
