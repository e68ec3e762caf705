<?xml version="1.0" encoding="UTF-8"?>
<!-- What links and years look like to a stylesheet that runs alone. A test holds these patterns
     equal to those of refcrf/core/identifiers.py and years.py. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  exclude-result-prefixes="#all">

  <xsl:variable name="crf:url-start" static="yes" as="xs:string" select="'[Hh]ttps?://|ftp://|www\.'"/>
  <xsl:variable name="crf:doi-start" static="yes" as="xs:string" select="'10\.[0-9]{4,9}/'"/>
  <xsl:variable name="crf:year" as="xs:string" select="'(?:1[0-9]|20)[0-9][0-9]'"/>

  <!-- Scanned text may have "http ://". The shadow attribute has the pattern compiled once. -->
  <xsl:function name="crf:is-link" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence _select="matches($text, '{$crf:url-start}|{$crf:doi-start}|ttps? ?:')"/>
  </xsl:function>

  <!-- Zotero and Paperpile keep their data in Google Docs as links, and EndNote points to bookmarks
       that a conversion from Word loses. These lead to no work. -->
  <xsl:function name="crf:is-manager-link" as="xs:boolean">
    <xsl:param name="target" as="xs:string?"/>
    <xsl:sequence select="matches($target,
      '^https?://(www\.)?(zotero\.org/google-docs/|paperpile\.com/[bc]/|(sciwheel|f1000)\.com/work/)|^#(id_)?_ENREF_')"/>
  </xsl:function>

</xsl:stylesheet>
