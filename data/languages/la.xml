<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="la" name="Latin">
  <others v3="yes">et al., et alii</others>
  <others>et aliae, et alia, et ali, et all.</others>
  <conjunction>et</conjunction>
  <conjunction ambiguous="yes">ac, atque</conjunction>
  <editor>edidit, ediderunt, recensuit, recognovit, curavit</editor>
  <translator>vertit</translator>
  <same-author v3="yes">id., idem, ead., eadem, iid., iidem</same-author>
  <same-author>eaedem, eiusdem</same-author>
  <preposition>de, in, ad</preposition>
  <in>in</in>
  <see>cf., vide, vid., e. g.</see>
  <ibidem>ibid., ibidem, ib.</ibidem>
  <op-cit>op. cit., loc. cit., o. c., l. c., op. laud., ed. cit., o. cit., opus citatum</op-cit>
  <op-cit is="part">art. cit.</op-cit>
  <above>supra</above>
  <hereafter>deinceps, posthac</hereafter>
  <quoted-in>apud</quoted-in>
  <quoted-in ambiguous="yes">ap.</quoted-in>
  <following v3="yes">sq., sqq.</following>
  <following>ss., et seq., et seqq., et sq., et sqq.</following>
  <volume>tomus</volume>
  <part>pars</part>
  <edition>editio</edition>
  <ordinal is="1">prima</ordinal>
  <ordinal is="2">altera, secunda</ordinal>
  <ordinal is="3">tertia</ordinal>
  <ordinal is="4">quarta</ordinal>
  <ordinal is="5">quinta</ordinal>
  <undated>s. a., s. d., sine anno</undated>
  <prose-opening>Cf., N. B.</prose-opening>
  <before-year>anno, c., ca., circa</before-year>
  <case-opening>in re, ex parte, re</case-opening>
  <heading>bibliographia, opera, operum, libri, librorum, editiones, fontes</heading>
  <heading-qualifier>laudat*, adhibit*, index, conspectus</heading-qualifier>
  <abbreviations>sigla, compendia</abbreviations>
  <prose>sunt, quae, quod</prose>
  <name-ending>ae, am, em, i, ii, io, is, ium, o, um</name-ending>
  <nominative-ending>ius, us, a</nominative-ending>
  <common>sunt, quae, quod, est, cum, enim</common>
</language>
