<?xml version="1.0" encoding="UTF-8"?>
<!-- The survey for refcrf edit: the references with their fields, and the footnotes. After a note's
     runs comes one more line, with the text on each side of the place that calls it:

       call  BEFORE  AFTER  IS-CONFIRMED -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="fields.xsl"/>

  <xsl:key name="own:calls" match="*:ref | *:ptr" use="tokenize(@target)"/>

  <xsl:template match="/">
    <xsl:apply-templates select="//*[self::*:bibl or self::*:note][not(ancestor::*:teiHeader)]
      [crf:is-footnote(.) or (crf:is-cited(.) and not(ancestor::*:biblStruct))]"/>
  </xsl:template>

  <!-- A note stands where it is called, unless it is gathered with others and pointed at. -->
  <xsl:template match="*:note">
    <xsl:variable name="call" as="element()"
      select="(key('own:calls', @xml:id/concat('#', .))[not(ancestor::*:note)], .)[1]"/>
    <xsl:variable name="passage" as="element()?"
      select="$call/ancestor::*[local-name() = ('p', 'ab', 'l', 'head', 'item', 'cell', 'quote')][1]"/>
    <xsl:sequence select="own:unit(., false()), crf:runs(.) ! own:run(., ())"/>
    <xsl:sequence select="own:line(('call',
      own:main-text($call[$passage]/preceding::text()[position() le 200], $passage),
      own:main-text($call[$passage]/following::text()[position() le 50], $passage),
      crf:is-confirmed(.)))"/>
  </xsl:template>

  <xsl:function name="own:main-text" as="xs:string">
    <xsl:param name="texts" as="text()*"/>
    <xsl:param name="passage" as="element()?"/>
    <xsl:sequence select="translate(string-join(
      $texts[ancestor::*[. is $passage or self::*:note][1] is $passage]), '&#9;&#10;&#13;', '   ')"/>
  </xsl:function>

</xsl:stylesheet>
