<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="es" name="Spanish">
  <others>y otros, y otras, y col., y cols., y colaboradores, y colegas</others>
  <conjunction v3="yes">y, e</conjunction>
  <conjunction ambiguous="yes">con</conjunction>
  <particle>de, del, la, las, los</particle>
  <name-suffix>hijo</name-suffix>
  <editor v3="yes">editores</editor>
  <editor>editado por, edición de, coordinado por, coordinador, coordinadores, compilador,
    compiladores</editor>
  <translator>traducido por, traducción (de)</translator>
  <by>por</by>
  <role is="author">autor*</role>
  <same-author>ídem, íd., del mismo autor</same-author>
  <article>el, la, los, las, un, una</article>
  <preposition>de, del, en, para, por</preposition>
  <in ambiguous="yes">en</in>
  <before-editor v3="yes">en</before-editor>
  <see>véase (también), véanse, vid., ver también, cfr.</see>
  <see ambiguous="yes">ver, v.</see>
  <ibidem>ibíd., ibídem</ibidem>
  <op-cit>ob. cit., obra citada, óp. cit.</op-cit>
  <note>nota, n.</note>
  <hereafter>en adelante (citado como), de ahora en adelante, de aquí en adelante, en lo sucesivo,
    a partir de ahora</hereafter>
  <quoted-in>citado en, citado por, citada en, citada por, cit. en, cit. por, como se cita en,
    como se citó en</quoted-in>
  <quoting>citando (a)</quoting>
  <page v3="yes">pág., págs.</page>
  <page>página, páginas</page>
  <following>y ss., y sig., y sigs.</following>
  <following ambiguous="yes">y s.</following>
  <volume v3="yes">tomo</volume>
  <volume>volumen</volume>
  <part>parte</part>
  <supplement>supl., suplemento</supplement>
  <issue v3="yes">núm., num.</issue>
  <issue>número</issue>
  <series>col., colección</series>
  <unit is="chapter">cap., capítulo, capitulo</unit>
  <edition v3="yes">edición, reedición</edition>
  <revised>nuev*, aumentada, corregida</revised>
  <other-edition is="original">primera*, 1a, 1ª</other-edition>
  <other-edition is="reprint">reimpr*</other-edition>
  <ordinal is="1">primera</ordinal>
  <ordinal is="2">segunda</ordinal>
  <ordinal is="3">tercera</ordinal>
  <ordinal is="4">cuarta</ordinal>
  <ordinal is="5">quinta</ordinal>
  <ordinal is="6">sexta</ordinal>
  <ordinal is="7">séptima</ordinal>
  <ordinal is="8">octava</ordinal>
  <ordinal is="9">novena</ordinal>
  <ordinal is="10">décima</ordinal>
  <ordinal-ending>a, ª, º, da, ra</ordinal-ending>
  <month is="1">enero, ene.</month>
  <month is="2">febrero</month>
  <month is="3">marzo</month>
  <month is="4">abril, abr.</month>
  <month is="5">mayo</month>
  <month is="6">junio</month>
  <month is="7">julio</month>
  <month is="8">agosto, ago.</month>
  <month is="9">septiembre, setiembre, set.</month>
  <month is="10">octubre</month>
  <month is="11">noviembre</month>
  <month is="12">diciembre, dic.</month>
  <season>primavera, verano, otoño, invierno</season>
  <undated>s. f., s/f, s. a., s/a, sin fecha</undated>
  <forthcoming>en prensa</forthcoming>
  <accessed>consultado (el), consultada (el), consulta, acceso (el), recuperado (el)</accessed>
  <available>disponible (en), en línea, recuperado de</available>
  <genre is="thesis" v3="yes">tesis*</genre>
  <genre is="dataset">de datos</genre>
  <genre is="computerProgram">programa de</genre>
  <genre is="report">informe*, documento de trabajo</genre>
  <genre is="manuscript">manuscrito*, inédito*</genre>
  <genre is="case">sentencia</genre>
  <genre is="webpage">página web, sitio web</genre>
  <genre is="letter">comunicación personal</genre>
  <genre is="preprint">preimpresión</genre>
  <letter>carta a</letter>
  <article-number>artículo</article-number>
  <masters>maestr*</masters>
  <meeting>congreso*, coloquio*, actas d*</meeting>
  <statute>ley, (real) decreto, resolución</statute>
  <commonplace>edic*, revista</commonplace>
  <heading>bibliografía, bibliografías, webgrafía, filmografía, referencia, referencias, literatura,
    fuentes, obras, trabajos</heading>
  <heading-qualifier>secund*, suger*, utiliz*, usad*, lista</heading-qualifier>
  <subheading>libros, artículos, revistas, periódicos, manuscritos, archivos, documentos, estudios,
    entrevistas, hemerografía</subheading>
  <abbreviations>abreviaturas, siglas</abbreviations>
  <prose>es, son, fue, fueron, han, se, que, véase</prose>
  <prose-opening>Según, Para, En</prose-opening>
  <pronoun>Esta, Estas, Este</pronoun>
  <caption>Nota, Notas, Fuente</caption>
  <figure>Figura, Tabla, Cuadro</figure>
  <numbered>ecuación, fórmula, ejemplo</numbered>
  <biography>es</biography>
  <before-year>en, desde, hasta, año, censo</before-year>
  <event>tratado, paz, batalla, guerra, revolución, concilio, convención, declaración, acuerdo,
    constitución</event>
  <compound-start>hispano, histórico, político</compound-start>
  <common>el, los, según, que, las, una, por, del</common>
</language>
