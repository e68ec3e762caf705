<?xml version="1.0" encoding="UTF-8"?>
<!-- Everything that is needed to read a document's references as records. Import this, not its parts.

     refcrf/records/ follows the same steps in Python, file for file, because Saxon is too slow for
     long lists. tests/test_record_twins.py holds the two equal: change both. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="../modules/segments.xsl"/>
  <xsl:include href="vocabulary.xsl"/>
  <xsl:include href="existing.xsl"/>
  <xsl:include href="record.xsl"/>
  <xsl:include href="people.xsl"/>
  <xsl:include href="values.xsl"/>
  <xsl:include href="types.xsl"/>
  <xsl:include href="short-forms.xsl"/>
  <xsl:include href="structure.xsl"/>

  <!-- One record for each bibl and biblStruct of the text, with short forms resolved. -->
  <xsl:function name="crf:records" as="map(*)*">
    <xsl:param name="document" as="node()"/>
    <xsl:sequence select="own:resolve(crf:exported($document) ! crf:record(., position()))"/>
  </xsl:function>

  <!-- Under the generate-id of each short form, the reference that it stands for, if that is certain. -->
  <xsl:function name="crf:full-references" as="map(xs:string, element()?)">
    <xsl:param name="references" as="element()*"/>
    <xsl:sequence select="map:merge(own:resolve($references ! crf:record(., position()))[?short]
      ! map {generate-id(?own?source): .[exists(?full)]?source})"/>
  </xsl:function>

  <xsl:function name="own:is" as="xs:boolean">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:param name="pattern" as="xs:string"/>
    <xsl:sequence select="matches($text, $crf:patterns($pattern))"/>
  </xsl:function>

  <!-- What the group of a pattern matches. It may have two, as alternatives. -->
  <xsl:function name="own:found" as="xs:string?">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:param name="pattern" as="xs:string"/>
    <xsl:variable name="groups" as="xs:string*">
      <xsl:analyze-string select="$text" regex="{$crf:patterns($pattern)}">
        <xsl:matching-substring><xsl:sequence select="regex-group(1) || regex-group(2)"/></xsl:matching-substring>
      </xsl:analyze-string>
    </xsl:variable>
    <xsl:sequence select="$groups[1]"/>
  </xsl:function>

  <!-- Editors sometimes leave a separator inside a field. -->
  <xsl:function name="own:trimmed" as="xs:string">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="replace(crf:tidy($text), '^[,;: ]+|[,;: ]+$', '')"/>
  </xsl:function>

  <!-- Lower case, without accents or punctuation. -->
  <xsl:function name="own:words" as="xs:string*">
    <xsl:param name="text" as="xs:string*"/>
    <xsl:sequence select="crf:words(replace(
      normalize-unicode(lower-case(string-join($text, ' ')), 'NFD'), '[&#x300;-&#x36F;]', ''))"/>
  </xsl:function>

  <xsl:function name="own:spaced" as="xs:string">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence select="concat(' ', string-join(own:words($text), ' '), ' ')"/>
  </xsl:function>

</xsl:stylesheet>
