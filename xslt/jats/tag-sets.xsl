<?xml version="1.0" encoding="UTF-8"?>
<!-- Which DTD a file keeps to, as a few words. The DTD itself is never read.
       nlm-2, nlm-3, jats-1.0, jats-1.1 or jats-1.3   the version, or the last before it
       archiving   Archiving and Interchange, or BITS, whose fields may hold italics
       scielo      the SciELO Publishing Schema
       xlink       the root has that prefix
     An article that names no DTD, not even in its processing-meta, keeps to Publishing 1.1, which
     later versions and wider tag sets take in. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:src="urn:refcrf:source" exclude-result-prefixes="#all">

  <xsl:function name="crf:tag-set" as="xs:string+">
    <xsl:param name="document" as="document-node()"/>
    <xsl:variable name="top" as="element()"
      select="($document/descendant::*[self::*:article or self::*:book][1], $document/*)[1]"/>
    <xsl:variable name="dtd" as="xs:string"
      select="string-join(($document/*/@src:doctype, $top/@*:noNamespaceSchemaLocation, namespace-uri($top)), ' ')"/>
    <xsl:variable name="version" as="xs:string" select="string((
      $dtd[matches(., ' v[0-9]')] ! replace(., '^.*? v([0-9][^ ]*).*$', '$1'), $top/@dtd-version)[1])"/>
    <xsl:variable name="is-book" as="xs:boolean"
      select="contains($dtd, 'BITS') or not(contains($dtd, '//NLM//')) and starts-with(local-name($top), 'book')"/>
    <xsl:sequence select="
      if ($is-book) then (if (starts-with($version, '1')) then 'jats-1.0' else 'jats-1.1')
      else if (starts-with($version, '3')) then 'nlm-3'
      else if (starts-with($version, '2') or $document//*:ref/*:citation) then 'nlm-2'
      else if (matches($version, '^(0|1\.0|1\.1d1)')) then 'jats-1.0'
      else if (matches($version, '^1\.[3-9]')) then 'jats-1.3'
      else 'jats-1.1',
      'archiving'[contains($dtd, 'BITS') or matches($dtd, 'archiv', 'i')
        or not(normalize-space($dtd)) and ($is-book or $top/*:processing-meta/@base-tagset = 'archiving')],
      'scielo'[starts-with($top/@specific-use, 'sps-')],
      'xlink'[namespace-uri-for-prefix('xlink', $document/*) = 'http://www.w3.org/1999/xlink']"/>
  </xsl:function>

</xsl:stylesheet>
