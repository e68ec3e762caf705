<?xml version="1.0" encoding="UTF-8"?>
<!-- Cuts runs into tokens. A token is a map of text, space (none, space or line) and run.
     Character classes are spelt out because \s and \p{L} differ between engines. Python compiles
     $crf:token-pattern too, so it keeps to the syntax that both languages share. Stored models
     depend on these patterns: a change needs a new tokenisation name. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:crf="urn:refcrf:rules"
  xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:variable name="private:space" static="yes" as="xs:string" select="concat(
    ' \t\r\n&#x85;&#xA0;&#x1680;&#x2000;-&#x200B;&#x200E;&#x200F;&#x2028;-&#x202F;',
    '&#x205F;-&#x2069;&#x3000;&#xFEFF;')"/>
  <xsl:variable name="private:punctuation" static="yes" as="xs:string" select="concat(
    '!-/:-@\[-`{-~&#xA1;-&#xA9;&#xAB;&#xAC;&#xAE;-&#xB9;&#xBB;-&#xBF;&#xD7;&#xF7;&#x37E;&#x387;',
    '&#x5BE;&#x5C3;&#x60C;&#x61B;&#x61F;&#x6D4;&#x964;&#x965;&#x2010;-&#x2027;&#x2030;-&#x205E;',
    '&#x20A0;-&#x20CF;&#x2116;&#x2190;-&#x2BFF;&#x2E00;-&#x2E7F;&#x3001;-&#x3004;&#x3008;-&#x3020;',
    '&#x30FB;&#xFF01;-&#xFF0F;&#xFF1A;-&#xFF20;&#xFF3B;-&#xFF40;&#xFF5B;-&#xFF65;')"/>
  <xsl:variable name="private:digit" static="yes" as="xs:string"
    select="'0-9&#x660;-&#x669;&#x6F0;-&#x6F9;&#x966;-&#x96F;&#xFF10;-&#xFF19;'"/>
  <!-- Han and kana have no spaces, so each character is a token. -->
  <xsl:variable name="private:unspaced" static="yes" as="xs:string"
    select="'&#x3041;-&#x30FA;&#x30FC;&#x3400;-&#x9FFF;&#xF900;-&#xFAFF;'"/>

  <!-- A URL or a DOI is one token, less the punctuation of the sentence around it. -->
  <xsl:variable name="private:link" static="yes" as="xs:string" select="
    let $never := concat($private:space, '()&lt;&gt;\[\]&quot;«»“”&#x3001;&#x3002;&#xFF08;&#xFF09;&#xFF0C;'),
        $bracketed := concat('\([^', $never, ']*\)')
    return concat('(?:[Hh]ttps?://|ftp://|www\.|10\.[0-9]{4,9}/)',
      '(?:[^', $never, ']|', $bracketed, ')*',
      '(?:[^', $never, '.,;:!?''’]|', $bracketed, ')')"/>

  <xsl:variable name="crf:token-pattern" static="yes" as="xs:string" select="concat(
    $private:link, '|[^', $private:space, $private:punctuation, $private:digit, $private:unspaced, ']+',
    '|[', $private:digit, ']+|[^', $private:space, ']')"/>

  <xsl:variable name="private:word-pattern" static="yes" as="xs:string"
    select="concat('[^', $private:space, $private:punctuation, '&#xAD;]')"/>

  <!-- A shadow attribute (_regex) has its pattern compiled once, not at every call. -->
  <xsl:function name="crf:has-word" as="xs:boolean">
    <xsl:param name="text" as="xs:string"/>
    <xsl:sequence _select="matches($text, '{$private:word-pattern}')"/>
  </xsl:function>

  <xsl:function name="crf:words" as="xs:string*">
    <xsl:param name="text" as="xs:string?"/>
    <xsl:sequence _select="tokenize($text, '[{$private:space}{$private:punctuation}]+')[.]"/>
  </xsl:function>

  <xsl:function name="crf:tokens" as="map(*)*">
    <xsl:param name="runs" as="map(*)*"/>
    <xsl:param name="tokenisation" as="xs:string"/>
    <xsl:variable name="pieces" as="xs:string*">
      <xsl:choose>
        <xsl:when test="$tokenisation eq 'markup'">
          <xsl:for-each select="$runs">
            <xsl:analyze-string select="?text" _regex="[^{$private:space}]+">
              <xsl:matching-substring><xsl:sequence select="."/></xsl:matching-substring>
              <xsl:non-matching-substring><xsl:sequence select="private:gap(.)"/></xsl:non-matching-substring>
            </xsl:analyze-string>
          </xsl:for-each>
        </xsl:when>
        <xsl:when test="$tokenisation eq 'text'">
          <xsl:analyze-string select="string-join($runs ! ?text)"
            _regex="{replace($crf:token-pattern, '[{}]', '$0$0')}">
            <xsl:matching-substring><xsl:sequence select="."/></xsl:matching-substring>
            <xsl:non-matching-substring><xsl:sequence select="private:gap(.)"/></xsl:non-matching-substring>
          </xsl:analyze-string>
        </xsl:when>
        <xsl:otherwise>
          <xsl:sequence select="error(xs:QName('crf:unknown-tokenisation'),
            concat('tokenisation must be markup or text, not ', $tokenisation))"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:variable>
    <xsl:iterate select="$pieces">
      <xsl:param name="run" as="xs:integer" select="1"/>
      <xsl:param name="offset" as="xs:integer" select="0"/>
      <xsl:param name="space" as="xs:string" select="'space'"/>
      <xsl:choose>
        <xsl:when test="starts-with(., ' ')">
          <xsl:next-iteration>
            <xsl:with-param name="offset" select="$offset + string-length(.) - 1"/>
            <xsl:with-param name="space"
              select="if ($space eq 'line' or contains(., '&#x2028;')) then 'line' else 'space'"/>
          </xsl:next-iteration>
        </xsl:when>
        <xsl:otherwise>
          <!-- The middle character speaks for a word such as D<hi>elorme</hi>. -->
          <xsl:variable name="half" as="xs:integer" select="string-length(.) idiv 2"/>
          <xsl:variable name="middle" as="xs:integer+" select="private:locate($runs, $run, $offset + $half)"/>
          <xsl:sequence select="map {'text': ., 'space': $space, 'run': $runs[$middle[1]]}"/>
          <xsl:next-iteration>
            <xsl:with-param name="run" select="$middle[1]"/>
            <xsl:with-param name="offset" select="$middle[2] + string-length(.) - $half"/>
            <xsl:with-param name="space" select="'none'"/>
          </xsl:next-iteration>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:iterate>
  </xsl:function>

  <!-- An extra space in front tells a gap from a token. -->
  <xsl:function name="private:gap" as="xs:string">
    <xsl:param name="white-space" as="xs:string"/>
    <xsl:sequence select="concat(' ', $white-space)"/>
  </xsl:function>

  <!-- The run, and the offset in it, of the character at an offset from the start of a run. -->
  <xsl:function name="private:locate" as="xs:integer+">
    <xsl:param name="runs" as="map(*)*"/>
    <xsl:param name="run" as="xs:integer"/>
    <xsl:param name="offset" as="xs:integer"/>
    <xsl:variable name="length" as="xs:integer" select="string-length($runs[$run]?text)"/>
    <xsl:sequence select="
      if ($offset lt $length) then ($run, $offset) else private:locate($runs, $run + 1, $offset - $length)"/>
  </xsl:function>

</xsl:stylesheet>
