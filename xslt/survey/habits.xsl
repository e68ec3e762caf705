<?xml version="1.0" encoding="UTF-8"?>
<!-- How a document's references point to a bibliography elsewhere, as JSON.

       links     [PLACE, POINTER, IS-FIRST] for each: an attribute of a bibl, or a ptr or ref in it
       prefixes  [PREFIX, REPLACEMENT] for each prefixDef -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  exclude-result-prefixes="#all">

  <xsl:output method="json"/>

  <xsl:template match="/">
    <xsl:sequence select="map {
      'links': array {
        //*:bibl/(@corresp, @sameAs, @source, @key) ! [local-name(), tokenize(.)[1], false()],
        //*:bibl/(*:ptr, *:ref)[@target] ! [local-name(), tokenize(@target)[1],
          not(preceding-sibling::node()[self::* or self::text()][normalize-space()])]},
      'prefixes': array {//*:prefixDef ! [string(@ident), string(@replacementPattern)]}}"/>
  </xsl:template>

</xsl:stylesheet>
