<?xml version="1.0" encoding="UTF-8"?>
<TEI xmlns="http://www.tei-c.org/ns/1.0">
  <teiHeader>
    <fileDesc>
      <titleStmt><title>Tolls and Ferries on an Alpine River</title></titleStmt>
      <publicationStmt><p>A sample for refcrf. The article and the works it cites are invented.</p></publicationStmt>
      <sourceDesc><p>Born digital.</p></sourceDesc>
    </fileDesc>
  </teiHeader>
  <text>
    <body>
      <p>Ferrymen kept better accounts than the lords who taxed them.<note place="foot" n="1">See Harriet Colville, <hi rend="italic">Crossing Places</hi> (Oxford: Clarendon Press, 1998), p. 41.</note>
        Their ledgers list every cart, mule and pilgrim,<note place="foot" n="2"><hi rend="italic">Ibid.</hi>, pp. 77-79.</note>
        though seldom the weather.<note place="foot" n="3">The floods of 1651 are an exception, since they carried off the ferry itself.</note>
        The tolls rose only once in a century.<note place="foot" n="4">Vgl. Ute Brandhorst, Zoll und Geleit am Oberrhein, Stuttgart 2004, S. 112; Colville, <hi rend="italic">op. cit.</hi>, p. 203.</note></p>
    </body>
    <back>
      <listBibl>
        <bibl>Aubrac, Mireille, « Les bacs de l’Isère au XVIIe siècle », <hi rend="italic">Revue d’histoire alpine</hi>, vol. 12, n° 3, 1987, p. 45-67.</bibl>
        <bibl>Brandhorst, Ute (2009): Fährleute und ihre Zünfte. In: Jens Ohlendorf/Karin Seibt (Hg.): Wege über das Wasser. Köln: Böhlau, S. 211–238.</bibl>
        <bibl>Colville, Harriet. 1998. <hi rend="italic">Crossing Places</hi>. Oxford: Clarendon Press.</bibl>
        <bibl>———. 2015. “Mules in the Ledger.” <hi rend="italic">Journal of Transport History</hi> 36 (2): 150–72. https://doi.org/10.5555/jth.2015.0209.</bibl>
        <bibl>G. Dal Pozzolo, <hi rend="italic">Ponti e pedaggi nel Piemonte sabaudo</hi>, a cura di L. Marchesini, Torino, Einaudi, 1979.</bibl>
        <bibl>Society for the Study of Inland Waters (2021). A survey of river crossings. https://example.org/crossings</bibl>
        <bibl>van der Meulen, T. J., &amp; Okoro, C. (Eds.). (2011). Rivers as borders (2nd ed.). Leiden: Brill.</bibl>
      </listBibl>
    </back>
  </text>
</TEI>
