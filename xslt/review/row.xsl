<?xml version="1.0" encoding="UTF-8"?>
<!-- One reference on the review page. refcrf/formats/review_rows.py is its tested twin. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema"
  xmlns:map="http://www.w3.org/2005/xpath-functions/map" xmlns:crf="urn:refcrf:rules"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="own:characters-around" as="xs:integer" select="400"/>

  <xsl:function name="own:row" as="element()">
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="segments" as="map(*)*" select="crf:segments($reference)"/>
    <xsl:variable name="certs" as="xs:double*" select="$segments ! (own:lowest-cert(.), 9e0)[1]"/>
    <xsl:variable name="confidence" as="xs:double?" select="min((own:cert($reference), $certs[. le 1]))"/>
    <!-- One with words but no field comes first; one that a person has seen comes last. -->
    <xsl:variable name="state" as="item()+" select="
      if ($reference/@status = 'confirmed') then (2.5, 'confirmed')
      else if (not(crf:has-word(string-join($segments ! ?text)))) then (3, 'no words')
      else if (empty($segments[?label ne 'nolabel'])) then (0, 'no fields')
      else if (exists($confidence)) then ($confidence, own:percent($confidence))
      else (2, 'marked')"/>
    <xsl:variable name="is-doubtful" as="xs:boolean" select="ends-with($state[2], '%') and $confidence lt 0.95"/>
    <xsl:variable name="weakest" as="xs:integer?" select="
      if ($is-doubtful and not(own:cert($reference) = $confidence)) then index-of($certs, $confidence)[1] else ()"/>
    <xsl:variable name="note" as="element()?" select="own:footnote($reference)"/>
    <xsl:variable name="around" as="xs:string*" select="$note ! own:around(., $reference)"/>
    <li class="reference" id="r{$own:places(generate-id($reference))}" data-order="{format-number($state[1], '0.0000')}">
      <div class="about">
        <span class="confidence{' low'[$state[1] lt 0.8]}"><xsl:value-of select="$state[2]"/></span>
        <xsl:if test="$is-doubtful">
          <xsl:text> </xsl:text>
          <span class="doubt">
            <xsl:value-of select="($segments[position() = $weakest] ! own:label-name(?label), 'boundaries')[1]"/>
          </span>
        </xsl:if>
        <span class="where"><xsl:value-of select="own:place($reference)"/></span>
        <xsl:for-each select="$note">
          <span class="in-note"><xsl:value-of select="own:note-name(.)"/></span>
        </xsl:for-each>
      </div>
      <p dir="auto">
        <xsl:for-each select="$around[1][.]"><span class="around"><xsl:value-of select="."/></span></xsl:for-each>
        <span class="words"><xsl:sequence select="$segments ! own:segment(., position() = $weakest)"/></span>
        <xsl:for-each select="$around[2][.]"><span class="around"><xsl:value-of select="."/></span></xsl:for-each>
      </p>
      <xsl:if test="$state[2] ne 'no words' and map:contains($own:full-references, generate-id($reference))">
        <xsl:sequence select="own:pointer($own:full-references(generate-id($reference)))"/>
      </xsl:if>
    </li>
  </xsl:function>

  <xsl:function name="own:lowest-cert" as="xs:double?">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:sequence select="min($segment[?label ne 'nolabel'] ! (?elements/descendant-or-self::*) ! own:cert(.))"/>
  </xsl:function>

  <xsl:function name="own:cert" as="xs:double?">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="$element/@cert ! (
      map {'high': 0.9e0, 'medium': 0.6e0, 'low': 0.3e0}(string()), number()[. ge 0 and . le 1])[1]"/>
  </xsl:function>

  <xsl:function name="own:percent" as="xs:string">
    <xsl:param name="probability" as="xs:double"/>
    <xsl:sequence select="concat(floor(100 * $probability + 0.5), '%')"/>
  </xsl:function>

  <xsl:function name="own:segment" as="node()*">
    <xsl:param name="segment" as="map(*)"/>
    <xsl:param name="is-doubtful" as="xs:boolean"/>
    <xsl:variable name="content" as="node()*">
      <xsl:for-each select="$segment?runs">
        <xsl:variable name="classes" as="xs:string*" select="tokenize(crf:typography(?above)),
          crf:name-part(?above)[$segment?label = $crf:name-fields]"/>
        <xsl:choose>
          <xsl:when test="exists($classes)">
            <span class="{$classes}"><xsl:value-of select="own:printable(?text)"/></span>
          </xsl:when>
          <xsl:otherwise><xsl:value-of select="own:printable(?text)"/></xsl:otherwise>
        </xsl:choose>
      </xsl:for-each>
    </xsl:variable>
    <xsl:choose>
      <xsl:when test="$segment?label eq 'nolabel'">
        <xsl:sequence select="$content"/>
      </xsl:when>
      <xsl:otherwise>
        <xsl:variable name="name" as="xs:string" select="own:label-name($segment?label)"/>
        <xsl:variable name="title" as="xs:string+" select="$name, own:lowest-cert($segment) ! own:percent(.)"/>
        <span class="{'field', $segment?label, 'doubtful'[$is-doubtful]}"
          data-name="{if ($is-doubtful) then $title else $name}" title="{$title}">
          <xsl:sequence select="$content"/>
        </span>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <!-- HTML has no way to write the control characters. -->
  <xsl:function name="own:printable" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="replace(replace($text, '[&#x7F;-&#x9F;]', '&#xFFFD;'), '[ \t\r\n&#x2028;]+', ' ')"/>
  </xsl:function>

  <xsl:function name="own:shortened" as="xs:string">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence select="substring($text, 1, $own:characters-around)
      || '&#x2026;'[string-length($text) gt $own:characters-around]"/>
  </xsl:function>

  <!-- The text of a note before a reference, and after it. -->
  <xsl:function name="own:around" as="xs:string+">
    <xsl:param name="note" as="element()"/>
    <xsl:param name="reference" as="element()"/>
    <xsl:variable name="runs" as="map(*)*" select="crf:runs($note)"/>
    <xsl:variable name="inside" as="xs:integer*" select="index-of($runs ! exists(?above[. is $reference]), true())"/>
    <xsl:variable name="before" as="xs:string"
      select="replace(own:printable(string-join($runs[position() lt $inside[1]] ! ?text)), '^ ', '')"/>
    <xsl:variable name="after" as="xs:string"
      select="replace(own:printable(string-join($runs[position() gt $inside[last()]] ! ?text)), ' $', '')"/>
    <xsl:variable name="surplus" as="xs:integer" select="string-length($before) - $own:characters-around"/>
    <xsl:sequence select="'&#x2026;'[$surplus gt 0] || substring($before, $surplus + 1), own:shortened($after)"/>
  </xsl:function>

  <xsl:function name="own:pointer" as="element()">
    <xsl:param name="full" as="element()?"/>
    <xsl:choose>
      <xsl:when test="$full">
        <p class="points-to">
          <xsl:text>Stands for </xsl:text>
          <a href="#r{$own:places(generate-id($full))}">
            <xsl:value-of select="(own:footnote($full) ! own:note-name(.), own:place($full))[1]"/>
          </a>
          <xsl:text>: </xsl:text>
          <bdi><xsl:value-of select="own:shortened(normalize-space(own:printable(string-join(crf:runs($full) ! ?text))))"/></bdi>
        </p>
      </xsl:when>
      <xsl:otherwise>
        <p class="points-to unresolved">A short form whose full reference is not certain</p>
      </xsl:otherwise>
    </xsl:choose>
  </xsl:function>

  <xsl:function name="own:place" as="xs:string">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="crf:whereabouts($reference, $own:places(generate-id($reference)))"/>
  </xsl:function>

  <xsl:function name="own:footnote" as="element()?">
    <xsl:param name="reference" as="element()"/>
    <xsl:sequence select="$reference/ancestor::*:note[1][crf:is-footnote(.)]"/>
  </xsl:function>

  <xsl:function name="own:note-name" as="xs:string">
    <xsl:param name="note" as="element()"/>
    <xsl:sequence select="'note ' || own:printable(string(($note/@n[string()], $own:note-places(generate-id($note)))[1]))"/>
  </xsl:function>

</xsl:stylesheet>
