<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a list of biblStruct, one for each.
     A biblStruct that the document has already is copied. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="export/records.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <!-- Give each work once. Short forms that stay unresolved are kept, with that status. -->
  <xsl:param name="unique" as="xs:boolean" select="false()"/>

  <xsl:template match="/" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:variable name="items" as="element()*"
      select="crf:bibl-structs(crf:records(.), true())[not($unique and @sameAs)]"/>
    <TEI>
      <teiHeader>
        <fileDesc>
          <titleStmt><title>Bibliography</title></titleStmt>
          <publicationStmt><p>Unpublished.</p></publicationStmt>
          <sourceDesc><p>Converted by refcrf.</p></sourceDesc>
        </fileDesc>
      </teiHeader>
      <text>
        <body>
          <xsl:where-populated>
            <listBibl><xsl:sequence select="$items"/></listBibl>
          </xsl:where-populated>
          <xsl:if test="empty($items)"><p>No reference found.</p></xsl:if>
        </body>
      </text>
    </TEI>
  </xsl:template>

</xsl:stylesheet>
