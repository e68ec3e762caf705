<?xml version="1.0" encoding="UTF-8"?>
<!-- Part of spell.xsl: what the DTD lets each element hold, of the elements that refcrf writes or
     may find in their way. An existing element that is not listed is never entered.
     A DTD that has x for punctuation has it wherever words may stand. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:private="urn:refcrf:private"
  exclude-result-prefixes="#all">

  <xsl:function name="private:content-models" as="element()+">
    <xsl:variable name="faces" as="xs:string"
      select="'italic bold sc sup sub underline overline strike roman sans-serif monospace fixed-case'"/>
    <xsl:variable name="phrases" as="xs:string" select="$faces || ' named-content styled-content x'"/>
    <xsl:variable name="inline" as="xs:string"
      select="$phrases || ' inline-formula inline-graphic private-char chem-struct'"/>
    <xsl:variable name="links" as="xs:string" select="'xref ext-link uri email fn target'"/>
    <xsl:variable name="names" as="xs:string" select="'name string-name collab etal'"/>
    <xsl:variable name="titles" as="xs:string"
      select="'source article-title chapter-title part-title data-title trans-title trans-source'"/>
    <xsl:variable name="plain" as="xs:string" select="'publisher-name publisher-loc volume issue'"/>
    <xsl:variable name="widened" as="xs:string?" select="$phrases[$private:tag-set = 'archiving']"/>

    <model of="p td th title" is-entered="yes" holds="{$inline} {$links} abbrev {$private:citation}"/>
    <model of="attrib term verse-line {$faces} styled-content" is-entered="yes" holds="{$inline} {$links}"/>
    <model of="fn note list list-item disp-quote def-list def-item def boxed-text sec verse-group speech statement"
      is-entered="yes" holds=""/>
    <model of="{$private:citation}" holds="{$inline} {$names} {$titles} {$plain} person-group series edition year month day
      fpage lpage page-range elocation-id size pub-id isbn issn comment institution date-in-citation access-date
      abbrev ext-link uri email"/>
    <model of="person-group" is-entered="yes" holds="{$names} x"/>
    <model of="name" holds="surname given-names suffix"/>
    <model of="string-name" holds="surname given-names suffix x {$widened}"/>
    <model of="{$titles}" holds="{$inline} {$links} {'abbrev'[$private:tag-set = 'jats-1.3']}"/>
    <model of="collab" holds="{$inline}"/>
    <model of="xref ext-link series comment" holds="{$phrases}"/>
    <model of="edition institution" holds="{'sup sub'[$private:tag-set = ('jats-1.1', 'jats-1.3')]} x {$widened}"/>
    <model of="surname given-names suffix etal {$plain}" holds="x {$widened}"/>
    <model of="date-in-citation" holds="x"/>
    <!-- It is what a field falls back on, and says nothing of an address that is a link already. -->
    <model of="named-content" is-entered="yes" holds="{$inline} abbrev xref"/>
  </xsl:function>

</xsl:stylesheet>
