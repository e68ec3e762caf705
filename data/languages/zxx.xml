<?xml version="1.0" encoding="UTF-8"?>
<!-- index.xml explains the notation and each kind of word. -->
<language code="zxx" name="No language">
  <conjunction>&amp;, ＆</conjunction>
  <particle>al, el, bin, ibn</particle>
  <name-suffix>II, III, IV</name-suffix>
  <issue>№, #</issue>
  <available v3="yes">DOI, URL, ISBN, ISSN, arXiv</available>
  <unit is="section">§, §§</unit>
  <unit is="paragraph">¶, ¶¶</unit>
  <preprint-server>*rxiv, SSRN (Electronic Journal), Research Square, Preprints.org, OSF Preprints,
    PeerJ Preprints, SciELO Preprints, Authorea, CoRR, Cryptology ePrint Archive</preprint-server>
</language>
