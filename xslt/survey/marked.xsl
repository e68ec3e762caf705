<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for completing partly marked references, which must read their fields. It is apart
     because compiling those rules would add a tenth to the start-up of every other run. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">

  <xsl:import href="survey.xsl"/>
  <xsl:import href="../modules/markers.xsl"/>
  <xsl:import href="../modules/fields.xsl"/>

</xsl:stylesheet>
