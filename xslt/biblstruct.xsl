<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a list of biblStruct, one for each.
     A biblStruct that the document has already is copied. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="modules/segments.xsl"/>
  <xsl:include href="export/record.xsl"/>
  <xsl:include href="export/same-author.xsl"/>
  <xsl:include href="export/short-forms.xsl"/>
  <xsl:include href="export/structure.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>
  <xsl:mode name="own:copy" on-no-match="text-only-copy" on-multiple-match="fail"/>

  <!-- Give each work once. Short forms that stay unresolved are kept, with that status. -->
  <xsl:param name="unique" as="xs:boolean" select="false()"/>

  <xsl:template match="/" xmlns="http://www.tei-c.org/ns/1.0">
    <xsl:variable name="structured" as="element()*"
      select="//*:biblStruct[crf:is-tei(.)][not(ancestor::*[self::*:teiHeader or self::*:biblStruct])]"/>
    <xsl:variable name="references" as="element()*" select="crf:cited(.)[not(ancestor::*:biblStruct)]"/>
    <xsl:variable name="converted" as="map(*)" select="map:merge(
      own:resolve($references ! own:record(., position()))
      ! map {generate-id(?own?source): own:bibl-struct(.)})"/>
    <xsl:variable name="items" as="element()*"
      select="(($references | $structured) ! ($converted(generate-id()), .)[1])[not($unique and @sameAs)]"/>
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
            <listBibl>
              <xsl:for-each select="$items">
                <biblStruct type="{crf:item-type(.)}">
                  <xsl:sequence select="if (..) then () else @*"/>
                  <xsl:apply-templates mode="own:copy"/>
                </biblStruct>
              </xsl:for-each>
            </listBibl>
          </xsl:where-populated>
          <xsl:if test="empty($items)"><p>No reference found.</p></xsl:if>
        </body>
      </text>
    </TEI>
  </xsl:template>

  <!-- Without ids, which could repeat, and in the TEI namespace, which P4 lacks. -->
  <xsl:template match="*" mode="own:copy">
    <xsl:element name="{local-name()}" namespace="http://www.tei-c.org/ns/1.0">
      <xsl:sequence select="@*[not(namespace-uri())], @xml:lang"/>
      <xsl:apply-templates mode="#current"/>
    </xsl:element>
  </xsl:template>

</xsl:stylesheet>
