<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything that is needed to read the text of a reference. Import this, not its parts. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  exclude-result-prefixes="#all">

  <xsl:include href="references.xsl"/>
  <xsl:include href="typography.xsl"/>
  <xsl:include href="flatten.xsl"/>
  <xsl:include href="tokenise.xsl"/>

</xsl:stylesheet>
