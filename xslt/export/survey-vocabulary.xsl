<?xml version="1.0" encoding="UTF-8"?>
<!-- Hands the tables of vocabulary.xsl to Python, as JSON. Not for use on its own. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../modules/tokenise.xsl"/>
  <xsl:import href="../modules/markers.xsl"/>
  <xsl:include href="vocabulary.xsl"/>

  <xsl:output method="json"/>

  <xsl:template match="/">
    <xsl:sequence select="map {
      'patterns': $crf:patterns,
      'editions': $crf:edition-types,
      'types': array {$crf:types ! map:merge(@* ! map {name(): string()})}}"/>
  </xsl:template>

</xsl:stylesheet>
