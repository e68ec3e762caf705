<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a Crossref deposit of references
     (doi_resources 4.5.0). A value that the schema would refuse is left to the citation's text. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="export/records.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <!-- The DOI of the work that cites the references. -->
  <xsl:param name="doi" as="xs:string" required="yes"/>
  <!-- Who makes the deposit. -->
  <xsl:param name="depositor" as="xs:string" required="yes"/>
  <!-- Where Crossref sends its report. -->
  <xsl:param name="email" as="xs:string" required="yes"/>

  <xsl:variable name="own:citing" as="xs:string" select="own:identifier($doi, ())"/>

  <xsl:variable name="own:problem" as="xs:string?" select="
    if (not(own:is-doi($own:citing))) then 'the DOI must have the form 10.1234/abcd, not ' || $doi
    else if (not(string-length(normalize-space($depositor)) = 1 to 130))
    then 'the name of the depositor must have 1 to 130 characters'
    else if (not(string-length($email) = 6 to 200 and matches($email,
      '^[\p{L}\p{N}!/+\-_]+(\.[\p{L}\p{N}!/+\-_]+)*@[\p{L}\p{N}!/+\-_]+(\.[\p{L}_\-]+)+$')))
    then 'the schema of Crossref does not take this as an email address: ' || $email
    else ()"/>

  <!-- refcrf parse asks first whether the parameters will do. -->
  <xsl:template match="document-node(element(crf:problem))">
    <problem><xsl:value-of select="$own:problem"/></problem>
  </xsl:template>

  <!-- It then hands over, in crf:structures, the biblStruct elements that it has made. -->
  <xsl:template match="/" xmlns="http://www.crossref.org/doi_resources_schema/4.5.0">
    <xsl:sequence select="$own:problem ! error(xs:QName('crf:bad-parameter'), .)"/>
    <doi_batch version="4.5.0">
      <xsl:attribute name="xsi:schemaLocation" namespace="http://www.w3.org/2001/XMLSchema-instance" select="
        'http://www.crossref.org/doi_resources_schema/4.5.0',
        'https://www.crossref.org/schemas/doi_resources4.5.0.xsd'"/>
      <head>
        <doi_batch_id><xsl:value-of select="substring('references-' || $own:citing, 1, 100)"/></doi_batch_id>
        <depositor>
          <depositor_name><xsl:value-of select="normalize-space($depositor)"/></depositor_name>
          <email_address><xsl:value-of select="$email"/></email_address>
        </depositor>
      </head>
      <body>
        <doi_citations>
          <doi><xsl:value-of select="$own:citing"/></doi>
          <citation_list>
            <xsl:apply-templates mode="crf:crossref"
              select="if (crf:structures) then crf:structures/* else crf:bibl-structs(crf:records(.), false())"/>
          </citation_list>
        </doi_citations>
      </body>
    </doi_batch>
  </xsl:template>

  <xsl:template mode="crf:crossref" match="*" xmlns="http://www.crossref.org/doi_resources_schema/4.5.0">
    <xsl:variable name="whole" as="element()" select="*:monogr"/>
    <xsl:variable name="numbers" as="element()*" select="*/*:idno"/>
    <xsl:variable name="pages" as="element()?" select="$whole/*:biblScope[@unit eq 'page']"/>
    <xsl:variable name="page" as="xs:string?" select="$pages ! string((@from, tokenize(., '[\-&#x2010;-&#x2015;, ]'))[1])"/>
    <citation key="{(@xml:id[string-length() le 128], 'no. ' || position())[1]}">
      <xsl:sequence select="
        own:value('issn', $numbers[upper-case(@type) eq 'ISSN'] ! own:number-in(.)[matches(., '^[0-9]{4}-?[0-9]{3}[0-9X]$')]),
        own:value('journal_title', $whole/*:title[@level eq 'j']),
        own:value('author', (*/*:author, */*:editor[not(@role)])[. ne 'et al.'][1]
          ! (if (*:surname) then string-join((*:nameLink, *:surname), ' ') else .)),
        own:value('volume', $whole/*:biblScope[@unit eq 'volume'][string-length() le 32]),
        own:value('issue', $whole/*:biblScope[@unit eq 'issue'][string-length() le 32]),
        own:value(if (starts-with($page, 'e')) then 'elocation_id' else 'first_page', $page[string-length() le 32]),
        own:value('cYear', $whole/*:imprint/*:date[1]/(@when, @from) ! substring(., 1, 4)),
        own:value('doi', $numbers[@type eq 'DOI'][own:is-doi(.)]),
        own:value('isbn', $numbers[upper-case(@type) eq 'ISBN'] ! own:number-in(.)[matches(., '^[0-9][0-9 \-]{8,15}[0-9X]$')]),
        own:value('series_title', *:series/*:title),
        own:value('volume_title', $whole/*:title[@level ne 'j']),
        own:value('edition_number', $whole/*:edition ! (tokenize(., '[^0-9]+')[string-length() = 1 to 2], .[string-length() le 15])),
        own:value('article_title', *:analytic/*:title),
        own:value('unstructured_citation', *:note[@type eq 'source'])"/>
    </citation>
  </xsl:template>

  <!-- An element for the first of the values, if that has any text. -->
  <xsl:function name="own:value" as="element()?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="values" as="item()*"/>
    <xsl:for-each select="$values[1][string()]">
      <xsl:element name="{$name}" namespace="http://www.crossref.org/doi_resources_schema/4.5.0">
        <xsl:value-of select="normalize-space()"/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="own:number-in" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="translate(replace($text, '^[A-Za-z]+(-1[03])?[: ]+', ''), 'x&#x2010;&#x2011;&#x2013;', 'X---')"/>
  </xsl:function>

  <xsl:function name="own:is-doi" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '^10\.[0-9]{4,9}/.{1,200}$')"/>
  </xsl:function>

</xsl:stylesheet>
