<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="pt" name="Portuguese">
  <others>e outros, e outras, e col., e cols., e colaboradores, e colegas</others>
  <conjunction>e</conjunction>
  <particle>de, da, das, do, dos</particle>
  <name-suffix>Júnior, Filho, Neto, Sobrinho</name-suffix>
  <editor v3="yes">org., orgs.</editor>
  <editor>organizado por, organização (de), organizador, organizadores, editado por</editor>
  <translator v3="yes">tradução (de)</translator>
  <translator>traduzido por</translator>
  <by>por</by>
  <article>o, a, os, as, um, uma</article>
  <preposition>de, da, do, das, dos, em, para</preposition>
  <in ambiguous="yes">em</in>
  <see>veja (também), veja-se, ver também, vide</see>
  <see ambiguous="yes">ver, v.</see>
  <op-cit>ob. cit., obra citada</op-cit>
  <note>nota, n.</note>
  <hereafter>doravante (citado como), daqui em diante, de agora em diante,
    a partir de agora</hereafter>
  <quoted-in>citado por, citada por, citado em, cit. por</quoted-in>
  <quoting>citando</quoting>
  <page>pág., págs., página, páginas</page>
  <following>e ss., e seg., e segs.</following>
  <following ambiguous="yes">e s.</following>
  <volume>tomo</volume>
  <volume ambiguous="yes">v.</volume>
  <part>parte</part>
  <supplement>supl., suplemento</supplement>
  <issue>número</issue>
  <unit is="chapter">cap., capítulo</unit>
  <edition v3="yes">edição, reedição</edition>
  <revised>nova, ampl*, atual*</revised>
  <other-edition is="original">primeira*</other-edition>
  <ordinal is="1">primeira</ordinal>
  <ordinal is="2">segunda</ordinal>
  <ordinal is="3">terceira</ordinal>
  <ordinal is="4">quarta</ordinal>
  <ordinal is="5">quinta</ordinal>
  <ordinal is="6">sexta</ordinal>
  <ordinal is="7">sétima</ordinal>
  <ordinal is="8">oitava</ordinal>
  <ordinal is="9">nona</ordinal>
  <ordinal is="10">décima</ordinal>
  <month is="1">janeiro</month>
  <month is="2">fevereiro, fev.</month>
  <month is="3">março</month>
  <month is="4">abril, abr.</month>
  <month is="5">maio</month>
  <month is="6">junho</month>
  <month is="7">julho</month>
  <month is="8">agosto, ago.</month>
  <month is="9">setembro, set.</month>
  <month is="10">outubro, out.</month>
  <month is="11">novembro</month>
  <month is="12">dezembro, dez.</month>
  <season>primavera, verão, outono, inverno</season>
  <undated>s. d., s/d, sem data</undated>
  <forthcoming>no prelo</forthcoming>
  <accessed>acesso (em), acessado (em), consultado (em), acedido (em)</accessed>
  <available>disponível (em)</available>
  <genre is="thesis">tese*, disserta*</genre>
  <genre is="dataset">de dados</genre>
  <genre is="report">relatório*, relatorio*, documento de trabalho</genre>
  <genre is="case">acórdão</genre>
  <genre is="letter">comunicação pessoal</genre>
  <letter>carta para</letter>
  <article-number>artigo</article-number>
  <masters>mestr*</masters>
  <meeting>congresso*, colóquio*, anais d*, atas d*</meeting>
  <statute>lei (complementar), decreto, decreto-lei, portaria, resolução, medida provisória,
    emenda constitucional, instrução normativa, parecer</statute>
  <commonplace>revista</commonplace>
  <heading>bibliografia, referência, referências, literatura, fontes, obras, trabalhos</heading>
  <subheading>livros, artigos, revistas, periódicos, jornais, manuscritos, arquivos, documentos,
    estudos, entrevistas, legislação</subheading>
  <abbreviations>abreviaturas, siglas</abbreviations>
  <prose>é, são, foi, foram</prose>
  <prose-opening>Segundo, Em, Na, No, Para</prose-opening>
  <pronoun>Esta, Estas, Este, Estes</pronoun>
  <caption>Nota, Notas, Fonte</caption>
  <figure>Figura, Tabela, Quadro</figure>
  <numbered>equação, fórmula, exemplo</numbered>
  <before-year>em, desde, até, ano, censo</before-year>
  <event>tratado, paz, batalha, guerra, revolução, concílio, convenção, declaração, acordo,
    constituição</event>
  <compound-start>luso, pós, pré, pró, recém, histórico, político</compound-start>
  <common>segundo, não, que, uma, dos, são, com, em</common>
</language>
