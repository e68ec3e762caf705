<?xml version="1.0" encoding="UTF-8"?>
<!-- Turns the labelled references of any TEI document into a Crossref deposit of references
     (doi_resources 4.5.0). A value that the schema would refuse is left to the citation's text. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="export/reading.xsl"/>

  <xsl:output method="xml" encoding="UTF-8" indent="yes"/>

  <!-- The DOI of the work that cites the references. -->
  <xsl:param name="doi" as="xs:string" required="yes"/>
  <!-- Who makes the deposit. -->
  <xsl:param name="depositor" as="xs:string" required="yes"/>
  <!-- Where Crossref sends its report. -->
  <xsl:param name="email" as="xs:string" required="yes"/>

  <xsl:variable name="private:citing" as="xs:string" select="private:identifier($doi, ())"/>

  <xsl:variable name="private:problem" as="xs:string?" select="
    if (not(private:is-doi($private:citing))) then 'the DOI must have the form 10.1234/abcd, not ' || $doi
    else if (not(string-length(normalize-space($depositor)) = 1 to 130))
    then 'the name of the depositor must have 1 to 130 characters'
    else if (not(string-length($email) = 6 to 200 and matches($email,
      '^[\p{L}\p{N}!/+\-_]+(\.[\p{L}\p{N}!/+\-_]+)*@[\p{L}\p{N}!/+\-_]+(\.[\p{L}_\-]+)+$')))
    then 'the schema of Crossref does not take this as an email address: ' || $email
    else ()"/>

  <!-- refcrf parse asks first whether the parameters will do. -->
  <xsl:template match="document-node(element(crf:problem))">
    <problem><xsl:value-of select="$private:problem"/></problem>
  </xsl:template>

  <xsl:template match="/" xmlns="http://www.crossref.org/doi_resources_schema/4.5.0">
    <xsl:sequence select="$private:problem ! error(xs:QName('crf:bad-parameter'), .)"/>
    <xsl:variable name="works" as="element()*"
      select="if (crf:references) then crf:references/* else crf:deposited(crf:works(crf:exported(.)))"/>
    <doi_batch version="4.5.0">
      <xsl:attribute name="xsi:schemaLocation" namespace="http://www.w3.org/2001/XMLSchema-instance" select="
        'http://www.crossref.org/doi_resources_schema/4.5.0',
        'https://www.crossref.org/schemas/doi_resources4.5.0.xsd'"/>
      <head>
        <doi_batch_id><xsl:value-of select="substring('references-' || $private:citing, 1, 100)"/></doi_batch_id>
        <depositor>
          <depositor_name><xsl:value-of select="normalize-space($depositor)"/></depositor_name>
          <email_address><xsl:value-of select="$email"/></email_address>
        </depositor>
      </head>
      <body>
        <doi_citations>
          <doi><xsl:value-of select="$private:citing"/></doi>
          <citation_list>
            <xsl:apply-templates mode="crf:crossref" select="$works">
              <xsl:with-param name="ids" select="crf:ids($works)"/>
            </xsl:apply-templates>
          </citation_list>
        </doi_citations>
      </body>
    </doi_batch>
  </xsl:template>

  <xsl:template mode="crf:crossref" match="crf:work" xmlns="http://www.crossref.org/doi_resources_schema/4.5.0">
    <xsl:param name="ids" as="map(*)"/>
    <xsl:variable name="page" as="xs:string?"
      select="crf:pages ! string((@from, tokenize(., '[\-&#x2010;-&#x2015;, ]'))[1])[string-length() le 32]"/>
    <xsl:variable name="values" as="element()*" select="
      private:value('issn', private:numbers(., 'ISSN')[matches(., '^[0-9]{4}-?[0-9]{3}[0-9X]$')]),
      private:value('journal_title', @host[../@in-journal]),
      private:value('author', (crf:name[@role eq 'author'], crf:name[@role ne 'translator'])[. ne 'et al.'][1] ! string-join(
        if (*/@label = 'surname') then (*[@label eq 'namelink'], *[@label eq 'surname']) else *, ' ')),
      private:value('volume', crf:volume[string-length() le 32]),
      private:value('issue', crf:issue[string-length() le 32]),
      private:value('first_page', $page[not(starts-with(., 'e'))]),
      private:value('elocation_id', (@number[../@type eq 'journalArticle'][string-length() le 32], $page[starts-with(., 'e')])),
      private:value('cYear', crf:date/(@when, @from) ! substring(., 1, 4)),
      private:value('doi', crf:identifier[@type eq 'DOI'][private:is-doi(.)]),
      private:value('isbn', private:numbers(., 'ISBN')[matches(., '^[0-9][0-9 \-]{8,15}[0-9X]$')]),
      private:value('series_title', @series),
      private:value('volume_title', if (@level eq 'a') then @host[not(../@in-journal)] else @title),
      private:value('edition_number', @edition ! (tokenize(., '[^0-9]+')[string-length() = 1 to 2], .[string-length() le 15])),
      private:value('article_title', @title[../@level eq 'a'])"/>
    <citation key="{($ids(string(@rank))[string-length() le 128], 'no. ' || position())[1]}">
      <!-- Crossref logs values with no container and no identifier as an error. -->
      <xsl:if test="$values/local-name() = ('journal_title', 'volume_title', 'series_title', 'issn', 'isbn', 'doi')">
        <xsl:sequence select="$values"/>
      </xsl:if>
      <!-- Crossref reads each citation alone, and cannot know whom a dash or "Id." stands for. -->
      <xsl:variable name="text" as="xs:string" select="(@text, private:printed(.))[1]"/>
      <xsl:variable name="unprinted" as="element()?"
        select="crf:name[1][every $part in *[@label ne 'forename'] satisfies not(contains($text, $part))]"/>
      <xsl:sequence select="private:value('unstructured_citation', $unprinted ! ('[' || string-join(*, ' ') || '] ') || $text)"/>
    </citation>
  </xsl:template>

  <!-- An element for the first of the values, if that has any text. -->
  <xsl:function name="private:value" as="element()?">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="values" as="item()*"/>
    <xsl:for-each select="$values[1][string()]">
      <xsl:element name="{$name}" namespace="http://www.crossref.org/doi_resources_schema/4.5.0">
        <xsl:value-of select="normalize-space()"/>
      </xsl:element>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:numbers" as="xs:string*">
    <xsl:param name="work" as="element()"/>
    <xsl:param name="type" as="xs:string"/>
    <xsl:sequence select="$work/crf:identifier[upper-case(@type) eq $type]
      ! translate(replace(., '^[A-Za-z]+(-1[03])?[: ]+', ''), 'x&#x2010;&#x2011;&#x2013;', 'X---')"/>
  </xsl:function>

  <xsl:function name="private:is-doi" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="matches($text, '^' || $crf:doi-start || '.{1,200}$')"/>
  </xsl:function>

</xsl:stylesheet>
