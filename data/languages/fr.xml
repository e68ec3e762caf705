<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="fr" name="French">
  <others v3="yes">et coll.</others>
  <others>et autres, et col., et cols., et collègues, et ses collègues, et collaborateurs</others>
  <conjunction v3="yes">et, avec</conjunction>
  <particle>de, d', du, des, le, la, l', les</particle>
  <editor v3="yes">(sous) (la) dir. (de), (sous) (la) dirs. (de), (sous) (la) direction (de),
    (sous) (la) directions (de), éd. (par), éd. by, ed. par, eds. par, éds., édd., édité par,
    dirigé par, coordonné par, éditeur, éditeurs, coord., coords.</editor>
  <translator v3="yes">trad. (fr.) (par), trad. (fr.) de, trad. française (par), trad. française de,
    trad. de l'anglais (par), trad. de l'allemand (par), traduit (par), traduit de,
    traduit de l'anglais (par), traduit de l'allemand (par), traduction (fr.) (par),
    traduction (fr.) de, traduction française (par), traduction française de,
    traduction de l'anglais (par), traduction de l'allemand (par), tr. fr. (par), tr. fr. de,
    tr. par, tr. de</translator>
  <after-translator v3="yes">trad.</after-translator>
  <by v3="yes">par</by>
  <role is="author">auteur*</role>
  <role is="editor">*édit*, coord*, éd., éds., dir.</role>
  <role is="translator">trad*</role>
  <same-author v3="yes">du même (auteur)</same-author>
  <same-author>de la même</same-author>
  <article>le, la, les, l', un, une</article>
  <preposition>de, d', du, des, à, en, sur, pour</preposition>
  <in v3="yes">dans</in>
  <see>voir (aussi), voir également, voir notamment, voy.</see>
  <see ambiguous="yes">v., aussi</see>
  <op-cit>ouvr. cit., ouvr. cité, ouv. cit., ouv. cité, ouvrage cité, éd. cit., éd. citée, op. cité,
    précité, précitée, préc., op. et loc. cit.</op-cit>
  <op-cit is="part">art. cit., art. cité, article cité</op-cit>
  <note>note, n.</note>
  <above>ci-dessus, plus haut</above>
  <above ambiguous="yes">cité, citée, cités</above>
  <hereafter>désormais (abrégé en), désormais abrégé, désormais cité, désormais noté,
    ci-après (abrégé), ci-après dénommé, dorénavant, par la suite, abrégé en</hereafter>
  <hereafter>abrégé, abrégée</hereafter>
  <quoted-in>cité par, citée par, cités par, cité dans, citée dans, cité in,
    cité d'après</quoted-in>
  <quoting>citant, qui cite</quoting>
  <page>p., pp., page, pages</page>
  <following>et suiv., et ss., et sq., et sqq.</following>
  <following ambiguous="yes">et s.</following>
  <volume v3="yes">tome, tomes, t.</volume>
  <part>partie</part>
  <supplement>supplément</supplement>
  <issue v3="yes">n°, nº, numéro, fasc.</issue>
  <series v3="yes">coll.</series>
  <unit is="chapter">chap., chapitre, chapitres</unit>
  <edition v3="yes">éd., édition, éditions, rééd., réédition, reéd., réed., reed.</edition>
  <revised>nouv*, augm*, revue, corrigée</revised>
  <other-edition is="original">première*, premiere*, 1re, 1ère</other-edition>
  <other-edition is="reprint">rééd*, reéd*, réed*, reed*, réimp*</other-edition>
  <other-edition is="translation">trad*</other-edition>
  <ordinal is="1">première, premier</ordinal>
  <ordinal is="2">deuxième, seconde</ordinal>
  <ordinal is="3">troisième</ordinal>
  <ordinal is="4">quatrième</ordinal>
  <ordinal is="5">cinquième</ordinal>
  <ordinal is="6">sixième</ordinal>
  <ordinal is="7">septième</ordinal>
  <ordinal is="8">huitième</ordinal>
  <ordinal is="9">neuvième</ordinal>
  <ordinal is="10">dixième</ordinal>
  <ordinal-ending>e, er, re, ère, ème</ordinal-ending>
  <month is="1">janvier, janv.</month>
  <month is="2">février, fevrier, févr., fevr., fév., fev.</month>
  <month is="3">mars</month>
  <month is="4">avril, avr.</month>
  <month is="5">mai</month>
  <month is="6">juin</month>
  <month is="7">juillet, juill., juil.</month>
  <month is="8">août, aout</month>
  <month is="9">septembre, sept.</month>
  <month is="10">octobre, oct.</month>
  <month is="11">novembre, nov.</month>
  <month is="12">décembre, decembre, déc.</month>
  <season>printemps, été, automne, hiver</season>
  <undated>s. d., sans date</undated>
  <forthcoming>sous presse, à paraître</forthcoming>
  <accessed>consulté (le), consultée (le)</accessed>
  <available v3="yes">en ligne, disponible, sur</available>
  <genre is="thesis" v3="yes">thèse*, these d*, thès d*, thes d*, mémoire de DEA,
    mémoire de D. E. A., mémoire de maîtrise, mémoire de maitrise, mémoire de master*,
    mémoire de fin, mémoire de licence, mémoire de recherche</genre>
  <thesis-opening v3="yes">mémoire*</thesis-opening>
  <genre is="newspaperArticle">article de presse</genre>
  <genre is="dataset">données</genre>
  <genre is="computerProgram">logiciel*</genre>
  <genre is="report">rapport*, document de travail</genre>
  <genre is="manuscript">manuscrit*, inédit*</genre>
  <genre is="case">arrêt</genre>
  <genre is="webpage">site web, page web</genre>
  <genre is="patent">brevet*</genre>
  <genre is="letter">communication personnelle, comm. pers.</genre>
  <genre is="preprint">prépublication*</genre>
  <letter>lettre à, courriel à</letter>
  <article-number>article n°</article-number>
  <masters>maîtrise, maitrise</masters>
  <meeting>conférence*, congrès, colloque*, actes d*</meeting>
  <versus ambiguous="yes">c.</versus>
  <court>CJUE, CJCE, CEDH, Cass.</court>
  <statute>loi, décret, ordonnance, règlement, code civil, code pénal</statute>
  <statute-opening>code civil, code pénal</statute-opening>
  <commonplace>revue, édit*</commonplace>
  <abbreviation is="bibl">ss., éd., éds.</abbreviation>
  <abbreviation is="publisher">Cie.</abbreviation>
  <heading>bibliographie, webographie, sitographie, filmographie, discographie, références,
    littérature, sources, ouvrages, travaux</heading>
  <heading-qualifier>impr*, indicat*, liste, choisie, sommaire, annexe</heading-qualifier>
  <subheading>livres, articles, monographies, revues, périodiques, journaux, manuscrits, archives,
    thèses, mémoires, études, rapports</subheading>
  <abbreviations>abréviations, sigles</abbreviations>
  <prose>est, sont, été, ont, cette, nous, qui, voir</prose>
  <prose-opening>Voir, Dans, Selon, Pour</prose-opening>
  <pronoun>Cette, Ces</pronoun>
  <caption>Mots-clés, Mots clés</caption>
  <figure>Tableau</figure>
  <numbered>équation, formule, exemple</numbered>
  <biography>est, enseigne</biography>
  <before-year>en, depuis, année</before-year>
  <event>traité, paix, bataille, guerre, révolution, concile, déclaration, charte</event>
  <compound-start>socio, franco, gallo, gréco, judéo, anglo, indo, néo, non, quasi, demi, avant,
    après, arrière, outre</compound-start>
  <compound-end>même, mêmes, huitième, neuvième, guerre</compound-end>
  <common>le, les, des, que, selon, est, dans, une, du</common>
</language>
