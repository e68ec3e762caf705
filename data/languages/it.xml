<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="it" name="Italian">
  <others>e altri, e altre, e coll., e collaboratori, e colleghi</others>
  <conjunction>e</conjunction>
  <conjunction ambiguous="yes">ed, con</conjunction>
  <particle>da, dal, dall', dalla, de, dei, degli, del, dell', della, di</particle>
  <editor v3="yes">a cura (di), a c. di, cur.</editor>
  <editor>curato da</editor>
  <translator v3="yes">trad. (it.) di, trad. it., traduzione (it.) (di), tr. it. (di),
    tr. di</translator>
  <translator>tradotto da</translator>
  <role is="editor">a cura</role>
  <article>il, lo, la, i, gli, le, l', un, una</article>
  <preposition>di, del, della, dei, delle, in, per</preposition>
  <in>in</in>
  <see>vedi (anche), si veda (anche), si vedano, cfr. (anche), vd.</see>
  <see ambiguous="yes">v.</see>
  <ibidem>ivi</ibidem>
  <op-cit>cit., op. ult. cit., op. loc. cit., ult. cit.</op-cit>
  <note>nota, n.</note>
  <hereafter>d'ora in poi, d'ora in avanti, d'ora innanzi, di seguito,
    in seguito citato come</hereafter>
  <hereafter ambiguous="yes">in seguito</hereafter>
  <quoted-in>citato in, citato da, citata in, cit. in, cit. da</quoted-in>
  <quoting>citando, che cita</quoting>
  <page v3="yes">pag., pagg.</page>
  <page>pagina, pagine</page>
  <following>sg., sgg., seg., segg., e sg., e sgg., e seg., e segg., e ss.</following>
  <volume>tomo</volume>
  <part>parte</part>
  <supplement>supplemento</supplement>
  <issue v3="yes">numero, n.</issue>
  <series>collana</series>
  <unit is="chapter">cap., capitolo</unit>
  <edition v3="yes">ediz., edizione</edition>
  <revised>nuov*, rived*, ampl*</revised>
  <other-edition is="original">prima*, prime*</other-edition>
  <other-edition is="reprint">rist*</other-edition>
  <ordinal is="1">prima</ordinal>
  <ordinal is="2">seconda</ordinal>
  <ordinal is="3">terza</ordinal>
  <ordinal is="4">quarta</ordinal>
  <ordinal is="5">quinta</ordinal>
  <ordinal is="6">sesta</ordinal>
  <ordinal is="7">settima</ordinal>
  <ordinal is="8">ottava</ordinal>
  <ordinal is="9">nona</ordinal>
  <ordinal is="10">decima</ordinal>
  <month is="1">gennaio, genn., gen.</month>
  <month is="2">febbraio, febbr.</month>
  <month is="3">marzo</month>
  <month is="4">aprile</month>
  <month is="5">maggio, magg., mag.</month>
  <month is="6">giugno, giu.</month>
  <month is="7">luglio, lug.</month>
  <month is="8">agosto, ago.</month>
  <month is="9">settembre, sett., set.</month>
  <month is="10">ottobre, ott.</month>
  <month is="11">novembre</month>
  <month is="12">dicembre, dic.</month>
  <season>primavera, estate, autunno, inverno</season>
  <undated>s. d., s. a., senza data</undated>
  <forthcoming>in (corso di) stampa</forthcoming>
  <accessed>consultato (il), accesso (il)</accessed>
  <available>disponibile</available>
  <genre is="thesis" v3="yes">tesi di</genre>
  <genre is="thesis">tesi</genre>
  <genre is="dataset">di dati</genre>
  <genre is="report">rapporto</genre>
  <genre is="manuscript">manoscritt*, dattiloscritt*</genre>
  <genre is="case">sentenza</genre>
  <genre is="letter">comunicazione personale</genre>
  <letter>lettera a</letter>
  <article-number>articolo</article-number>
  <meeting>convegno, atti d*</meeting>
  <court>Corte cost.</court>
  <statute>legge, decreto</statute>
  <commonplace>ediz*, rivista</commonplace>
  <heading>bibliografia, sitografia, filmografia, riferimenti, letteratura, fonti, opere</heading>
  <heading-qualifier>elenco, scelta, delle</heading-qualifier>
  <subheading>libri, articoli, saggi, riviste, periodici, manoscritti, studi</subheading>
  <abbreviation is="edition">rist.</abbreviation>
  <abbreviation is="bibl">sg., sgg.</abbreviation>
  <abbreviations>abbreviazioni, sigle</abbreviations>
  <prose>è, sono, stati, state, che, questa, questo, questi, queste</prose>
  <prose-opening>Secondo, Per</prose-opening>
  <pronoun>Questa, Questo, Queste</pronoun>
  <caption>Nota, Fonte</caption>
  <figure>Figura, Tabella</figure>
  <numbered>equazione, esempio</numbered>
  <before-year>nel, dal, anno</before-year>
  <event>trattato, pace, battaglia, guerra, rivoluzione, concilio, costituzione</event>
  <compound-start>socio, italo, greco, storico, politico</compound-start>
  <common>che, della, secondo, di, il, per, sono</common>
</language>
