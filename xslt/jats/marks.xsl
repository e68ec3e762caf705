<?xml version="1.0" encoding="UTF-8"?>
<!-- What TEI says in attributes that JATS lacks. It is read and written here.

     A person's decisions and a model's confidence are words in specific-use, such as
     urn:refcrf:checked and urn:refcrf:cert:0.931. Where the DTD has no such attribute, they are in an
     instruction at the start of the element, which has the target refcrf.

     A reference points to its work with an empty link at its end. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:cert" as="xs:string" select="'urn:refcrf:cert:'"/>
  <xsl:variable name="private:mark-of-status" as="map(xs:string, xs:string)"
    select="map {'confirmed': 'urn:refcrf:checked', 'draft': 'urn:refcrf:draft'}"/>

  <xsl:function name="private:marks" as="attribute()*">
    <xsl:param name="element" as="element()"/>
    <xsl:for-each select="$element[@specific-use or processing-instruction('refcrf')]">
      <xsl:variable name="words" as="xs:string*" select="(@specific-use, processing-instruction('refcrf'))
        ! tokenize(.)[starts-with(., 'urn:refcrf:')]"/>
      <xsl:variable name="is-reference" as="xs:boolean" select="ends-with(local-name(), 'citation')"/>
      <xsl:for-each select="$words[starts-with(., $private:cert)][1]">
        <xsl:attribute name="cert" select="substring-after(., $private:cert)"/>
      </xsl:for-each>
      <xsl:if test="$is-reference and $words = $private:mark-of-status?confirmed">
        <xsl:attribute name="status" select="'confirmed'"/>
      </xsl:if>
      <xsl:variable name="others" as="xs:string*" select="
        $words[not(starts-with(., $private:cert) or $is-reference and . eq $private:mark-of-status?confirmed)]"/>
      <xsl:if test="exists($others)"><xsl:attribute name="ana" select="$others"/></xsl:if>
    </xsl:for-each>
  </xsl:function>

  <xsl:function name="private:words" as="xs:string*">
    <xsl:param name="attributes" as="attribute()*"/>
    <xsl:sequence select="distinct-values(($attributes[name() eq 'status'] ! $private:mark-of-status(string()),
      $attributes[name() = ('ana', 'resp')] ! tokenize(.)[starts-with(., 'urn:refcrf:')],
      $attributes[name() eq 'cert'] ! ($private:cert || .)))"/>
  </xsl:function>

  <xsl:function name="private:has-specific-use" as="xs:boolean">
    <xsl:param name="name" as="xs:string"/>
    <xsl:param name="tag-set" as="xs:string*"/>
    <xsl:sequence select="not($tag-set = ('nlm-2', 'nlm-3') or $name = ('surname', 'given-names', 'article-title'))"/>
  </xsl:function>

  <xsl:function name="private:instruction" as="xs:string">
    <xsl:param name="words" as="xs:string*"/>
    <xsl:sequence select="string(('&lt;?refcrf ' || string-join($words, ' ') || '?>')[exists($words)])"/>
  </xsl:function>

  <!-- An rid must be an id of the same file, so what points out of it is an ext-link. -->
  <xsl:function name="private:links" as="element()+">
    <xsl:param name="targets" as="xs:string*"/>
    <xsl:variable name="outside" as="xs:string*" select="$targets[not(starts-with(., '#'))]"/>
    <xsl:if test="empty($outside) or $targets[starts-with(., '#')][1]">
      <xref ref-type="bibr">
        <xsl:if test="exists($targets)">
          <xsl:attribute name="rid" select="$targets[starts-with(., '#')] ! substring(., 2)"/>
        </xsl:if>
      </xref>
    </xsl:if>
    <xsl:for-each select="$outside">
      <ext-link ext-link-type="{if (starts-with(., 'https://doi.org/')) then 'doi' else 'bibr'}">
        <xsl:attribute name="xlink:href" namespace="http://www.w3.org/1999/xlink" select="."/>
      </ext-link>
    </xsl:for-each>
  </xsl:function>

  <!-- The content-type of the named-content around the link, which a citation cannot hold bare. -->
  <xsl:variable name="private:pointer-types" as="map(xs:string, xs:string)"
    select="map {'corresp': 'cited-work', 'sameAs': 'same-work'}"/>

  <xsl:function name="private:pointer-attribute" as="xs:string?">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="('corresp', 'sameAs')[$private:pointer-types(.) = $element/self::*:named-content/@content-type]"/>
  </xsl:function>

  <xsl:function name="private:is-pointer" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/self::*:named-content and private:pointer-attribute($element) and not(string($element))"/>
  </xsl:function>

</xsl:stylesheet>
