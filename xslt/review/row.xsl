<?xml version="1.0" encoding="UTF-8"?>
<!-- One reference on the review page, from the form of export/labelled.xsl. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" expand-text="yes" exclude-result-prefixes="#all">

  <xsl:variable name="private:characters-around" as="xs:integer" select="400"/>

  <xsl:mode name="private:words" on-no-match="text-only-copy"/>

  <!-- Another edition is shown as the fields in it. -->
  <xsl:function name="private:fields" as="element()*">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference//crf:field[not(crf:field)]"/>
  </xsl:function>

  <xsl:function name="private:shown-label" as="xs:string">
    <xsl:param name="label" as="xs:string"/>
    <xsl:sequence select="if ($label eq 'ref') then 'identifier' else $label"/>
  </xsl:function>

  <!-- One with words but no field comes first; one that a person has seen comes last. -->
  <xsl:function name="private:state" as="map(*)">
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="fields" as="element()*" select="private:fields($reference)"/>
    <xsl:variable name="boundaries" as="xs:double?" select="$reference/@cert ! private:cert(.)"/>
    <xsl:variable name="lowest" as="xs:double?" select="min(($boundaries, $fields/@cert ! number()))"/>
    <xsl:variable name="state" as="item()+" select="
      if ($reference/@confirmed) then (2.5, 'confirmed')
      else if (empty($fields)) then (if (crf:has-word($reference)) then (0, 'no fields') else (3, 'no words'))
      else if (exists($lowest)) then ($lowest, private:percent($lowest))
      else (2, 'marked')"/>
    <xsl:sequence select="map {'reference': $reference, 'order': number($state[1]), 'verdict': $state[2],
      'doubt': if (ends-with($state[2], '%') and $lowest lt 0.95)
        then ($reference[$boundaries = $lowest], $fields[number(@cert) eq $lowest])[1] else ()}"/>
  </xsl:function>

  <xsl:template name="private:row">
    <xsl:context-item as="map(*)" use="required"/>
    <xsl:variable name="reference" as="element()" select="?reference"/>
    <li class="reference" id="r{$reference/@rank}" data-order="{format-number(?order, '0.0000')}">
      <div class="about">
        <span class="confidence{if (?order lt 0.8) then ' low' else ''}">{?verdict}</span>
        <xsl:for-each select="?doubt">
          <xsl:text> </xsl:text>
          <span class="doubt">{(@label ! private:label-name(private:shown-label(.)), 'boundaries')[1]}</span>
        </xsl:for-each>
        <span class="where">{$reference/@where}</span>
        <xsl:for-each select="$reference/@note"><span class="in-note">note {private:printable(.)}</span></xsl:for-each>
      </div>
      <p dir="auto">
        <xsl:for-each select="$reference/@before[string()] ! private:printable(.)">
          <xsl:variable name="surplus" as="xs:integer" select="string-length(.) - $private:characters-around"/>
          <span class="around">{'…'[$surplus gt 0]}{substring(., $surplus + 1)}</span>
        </xsl:for-each>
        <span class="words">
          <xsl:apply-templates select="$reference/node()" mode="private:words">
            <xsl:with-param name="doubt" select="?doubt"/>
          </xsl:apply-templates>
        </span>
        <xsl:for-each select="$reference/@after[string()]"><span class="around">{private:shortened(.)}</span></xsl:for-each>
      </p>
      <xsl:if test="$reference/(@same-as, @status, @cites) and ?verdict ne 'no words'">
        <xsl:sequence select="private:pointer($reference)"/>
      </xsl:if>
    </li>
  </xsl:template>

  <xsl:template mode="private:words" match="crf:field[not(crf:field)]">
    <xsl:param name="doubt" as="element()?"/>
    <xsl:variable name="label" as="xs:string" select="private:shown-label(@label)"/>
    <xsl:variable name="name" as="xs:string" select="private:label-name($label)"/>
    <xsl:variable name="title" as="xs:string" select="if (@cert) then concat($name, ' ', private:percent(@cert)) else $name"/>
    <span class="field {$label}{if (. is $doubt) then ' doubtful' else ''}"
      data-name="{if (. is $doubt) then $title else $name}" title="{$title}">
      <xsl:apply-templates mode="#current"/>
    </span>
  </xsl:template>

  <xsl:template mode="private:words" match="crf:part | crf:style">
    <span class="{@label}{@name}"><xsl:apply-templates mode="#current"/></span>
  </xsl:template>

  <!-- HTML has no way to write the control characters. -->
  <xsl:template mode="private:words" match="text()[$private:has-controls]">{private:printable(.)}</xsl:template>
  <xsl:variable name="private:has-controls" as="xs:boolean" select="exists($private:references[matches(., '[&#x7F;-&#x9F;]')])"/>

  <xsl:function name="private:printable" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="replace(replace($text, '[&#x7F;-&#x9F;]', '&#xFFFD;'), '[ \t\r\n&#x2028;]+', ' ')"/>
  </xsl:function>

  <xsl:function name="private:shortened" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="private:printable($text)
      ! (substring(., 1, $private:characters-around) || '…'[string-length($text) gt $private:characters-around])"/>
  </xsl:function>

  <xsl:function name="private:percent" as="xs:string">
    <xsl:param name="probability" as="xs:double"/>
    <xsl:sequence select="concat(xs:integer(100 * $probability + 0.5), '%')"/>
  </xsl:function>

  <!-- @cites is the text of a work that has no row. -->
  <xsl:function name="private:pointer" as="element()">
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="full" as="element()?" select="for $rank in $reference/@same-as return $private:references[xs:integer($rank)]"/>
    <xsl:choose>
      <xsl:when test="$full">
        <p class="points-to">
          <xsl:text>Stands for </xsl:text>
          <a href="#r{$full/@rank}">{($full/@note ! ('note ' || private:printable(.)), $full/@where)[1]}</a>
          <xsl:text>: </xsl:text>
          <bdi>{private:shortened(normalize-space($full))}</bdi>
        </p>
      </xsl:when>
      <xsl:when test="$reference/@cites">
        <p class="points-to">Stands for: <bdi>{private:shortened($reference/@cites)}</bdi></p>
      </xsl:when>
      <xsl:otherwise><p class="points-to unresolved">A short form whose full reference is not certain</p></xsl:otherwise>
    </xsl:choose>
  </xsl:function>

</xsl:stylesheet>
