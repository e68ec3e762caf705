<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a list of biblStruct, one for each.
     A biblStruct that the document has already is copied. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:import href="export/reading.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes" xmlns="http://www.tei-c.org/ns/1.0"
    suppress-indentation="author editor title imprint note bibl respStmt series edition meeting ref"/>

  <!-- Leave out the references that cite another's work, and short forms that lead to none. -->
  <xsl:param name="unique" as="xs:boolean" select="false()"/>

  <xsl:template match="/" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:variable name="works" as="element()*" select="
      if (crf:references) then crf:references/* else crf:works(crf:exported(.))[not($unique and (@same-as or @status))]"/>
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
          <xsl:if test="$works">
            <listBibl>
              <xsl:call-template name="crf:bibl-structs"><xsl:with-param name="works" select="$works"/></xsl:call-template>
            </listBibl>
          </xsl:if>
          <xsl:if test="empty($works)"><p>No reference found.</p></xsl:if>
        </body>
      </text>
    </TEI>
  </xsl:template>

</xsl:stylesheet>
