<?xml version="1.0" encoding="UTF-8"?>
<!-- From the parts of a Word file to an outline of it, with tracked changes as accepted. tei.xsl
     writes that as TEI, once Python has said which paragraphs are entries and what each field cites.

       outline  (p | table)*, field*       @title
       table    row*, each with cell*, each with (p | table)*
       p        (t | lb | gap | note | bookmark)*
                @role @level (of a heading) @depth @label (in a list) @indent
       t        a piece of text. @n counts the w:t elements of the package.
                @rend @address @bookmark (a link) @fields (citation fields) @in (bibliography, contents)
       note     (p | table)*               @place @n
       field    the code of a citation     @id @format @encoding -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:map="http://www.w3.org/2005/xpath-functions/map"
  xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
  xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math"
  xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
  xmlns:word="urn:refcrf:word" xmlns:private="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:import href="fields.xsl"/>
  <xsl:import href="numbering.xsl"/>
  <xsl:import href="sources.xsl"/>
  <xsl:import href="styles.xsl"/>

  <xsl:mode use-accumulators="#all"/>
  <!-- An element that is not named below stands for its content. -->
  <xsl:mode name="private:blocks" on-no-match="shallow-skip"/>
  <xsl:mode name="private:runs" on-no-match="shallow-skip"/>

  <xsl:accumulator name="word:texts" as="xs:integer" initial-value="0">
    <xsl:accumulator-rule match="w:t" select="$value + 1"/>
  </xsl:accumulator>

  <xsl:key name="private:note" match="w:footnote | w:endnote" use="local-name() || 'Reference' || @w:id"/>

  <xsl:template match="/">
    <outline title="{normalize-space((package/part[@role eq 'core-properties']/*/*:title)[1])}">
      <xsl:sequence select="package/part/w:document/w:body ! private:blocks(.)"/>
      <xsl:sequence select="$word:fields?*[@kind eq 'citation']"/>
    </outline>
  </xsl:template>

  <!-- Deleted, moved away, or the second copy that older programs get. -->
  <xsl:function name="word:is-gone" as="xs:boolean">
    <xsl:param name="element" as="element()"/>
    <xsl:sequence select="exists($element/ancestor::*[self::w:del or self::w:moveFrom or self::mc:Fallback
      or self::w:tr/w:trPr/w:del])"/>
  </xsl:function>

  <!-- Its paragraph mark is deleted, so that the next paragraph takes what is left of it. -->
  <xsl:function name="word:runs-on" as="xs:boolean">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:sequence select="exists($paragraph/w:pPr/w:rPr/(w:del | w:moveFrom))"/>
  </xsl:function>

  <xsl:template match="w:del | w:moveFrom | w:tr[w:trPr/w:del] | w:tc[w:tcPr/w:cellDel]
    | w:pPr | w:rPr | w:sdtPr | w:rt" mode="private:blocks private:runs" priority="2"/>

  <xsl:template match="mc:AlternateContent" mode="private:blocks private:runs">
    <xsl:apply-templates select="(mc:Choice[.//w:* or .//m:*], mc:Fallback)[1]/*" mode="#current"/>
  </xsl:template>

  <xsl:template match="w:p | w:tbl | w:tr | w:tc | w:altChunk | m:oMathPara" mode="private:blocks" as="element()">
    <xsl:sequence select="."/>
  </xsl:template>

  <!-- The paragraphs, tables, rows or cells of an element, whatever stands around them. -->
  <xsl:function name="private:parts" as="element()*">
    <xsl:param name="parent" as="element()"/>
    <xsl:apply-templates select="$parent/*" mode="private:blocks"/>
  </xsl:function>

  <xsl:function name="private:blocks" as="element()*">
    <xsl:param name="parent" as="element()"/>
    <xsl:for-each-group select="private:parts($parent)" group-ending-with="*[not(word:runs-on(.))]">
      <xsl:if test="current-group()[self::w:p]">
        <xsl:sequence select="private:paragraph(current-group()[self::w:p])"/>
      </xsl:if>
      <xsl:sequence select="current-group()[self::w:tbl] ! private:table(.)"/>
      <xsl:for-each select="current-group()[self::w:altChunk or self::m:oMathPara]">
        <p><gap reason="{if (self::w:altChunk) then 'inserted-file' else 'formula'}"/></p>
      </xsl:for-each>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:table" as="element(table)">
    <xsl:param name="table" as="element()"/>
    <table>
      <xsl:for-each select="private:parts($table)">
        <row>
          <xsl:for-each select="private:parts(.)">
            <cell>
              <xsl:for-each select="w:tcPr/w:gridSpan ! word:integer(@w:val)[. gt 1]">
                <xsl:attribute name="cols" select="."/>
              </xsl:for-each>
              <xsl:sequence select="private:blocks(.)"/>
            </cell>
          </xsl:for-each>
        </row>
      </xsl:for-each>
    </table>
  </xsl:function>

  <!-- The text boxes that are anchored in it follow it. -->
  <xsl:function name="private:paragraph" as="element()+">
    <xsl:param name="pieces" as="element(w:p)+"/>
    <xsl:variable name="last" as="element()" select="$pieces[last()]"/>
    <xsl:variable name="level" as="xs:integer?" select="word:level($last)"/>
    <xsl:variable name="content" as="element()*">
      <!-- A bookmark may start between two paragraphs. -->
      <xsl:apply-templates select="$pieces[1]/preceding-sibling::*[1]/self::w:bookmarkStart, $pieces/*" mode="private:runs">
        <xsl:with-param name="of-paragraph" select="if ($level) then map {} else word:paragraph-settings($last)" tunnel="yes"/>
      </xsl:apply-templates>
    </xsl:variable>
    <p indent="{word:indent($last)}">
      <xsl:for-each select="word:role($last)"><xsl:attribute name="role" select="."/></xsl:for-each>
      <xsl:for-each select="$level"><xsl:attribute name="level" select="."/></xsl:for-each>
      <xsl:for-each select="$word:list-items(generate-id($last))">
        <xsl:attribute name="depth" select="?depth"/>
        <xsl:attribute name="label" select="?label"/>
      </xsl:for-each>
      <xsl:sequence select="$content[not(self::w:txbxContent)]"/>
    </p>
    <xsl:sequence select="$content[self::w:txbxContent] ! private:blocks(.)"/>
  </xsl:function>

  <xsl:template match="w:bookmarkStart" mode="private:runs">
    <bookmark name="{@w:name}"/>
  </xsl:template>

  <xsl:template match="w:t" mode="private:runs">
    <xsl:call-template name="private:text">
      <xsl:with-param name="text" select="translate(., '&#10;&#13;', '  ')"/>
    </xsl:call-template>
  </xsl:template>

  <xsl:template match="w:tab | w:ptab | w:noBreakHyphen | w:sym" mode="private:runs">
    <xsl:call-template name="private:text">
      <xsl:with-param name="text" select="private:character(.)"/>
    </xsl:call-template>
  </xsl:template>

  <xsl:template name="private:text">
    <xsl:param name="text" as="xs:string"/>
    <xsl:param name="of-paragraph" as="map(*)" tunnel="yes"/>
    <xsl:variable name="fields" as="element()*" select="word:fields-around(.)"/>
    <xsl:variable name="rend" as="xs:string" select="word:rendition(.., $of-paragraph)"/>
    <t>
      <xsl:if test="self::w:t"><xsl:attribute name="n" select="accumulator-before('word:texts')"/></xsl:if>
      <xsl:if test="$rend"><xsl:attribute name="rend" select="$rend"/></xsl:if>
      <xsl:if test="$fields">
        <xsl:sequence select="$fields[@kind eq 'link'][1]/(@address, @bookmark)"/>
        <xsl:where-populated>
          <xsl:attribute name="fields" select="$fields ! @id"/>
          <xsl:attribute name="in" select="$fields[@kind = ('bibliography', 'contents')][1]/@kind"/>
        </xsl:where-populated>
      </xsl:if>
      <xsl:value-of select="$text"/>
    </t>
  </xsl:template>

  <!-- What the font Symbol has in the places from 32 to 255. -->
  <xsl:variable name="private:symbols" as="xs:string" select="
    ' !∀#∃%&amp;∋()∗+,−./0123456789:;&lt;=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼'
    || string-join((127 to 159) ! ' ')
    || '€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪ ⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭ '"/>

  <!-- A character of another symbol font keeps its private code. -->
  <xsl:function name="private:character" as="xs:string">
    <xsl:param name="element" as="element()"/>
    <xsl:variable name="code" as="xs:integer" select="sum(
      reverse(string-to-codepoints(upper-case(substring($element/@w:char, 1, 4))))
      ! (string-length(substring-before('0123456789ABCDEF', codepoints-to-string(.))) * [1, 16, 256, 4096](position())))"/>
    <xsl:sequence select="
      if ($element/self::w:t) then string($element)
      else if ($element/self::w:noBreakHyphen) then '-'
      else if (not($element/self::w:sym)) then '&#9;'
      else if ($element/@w:font = 'Symbol') then substring($private:symbols, $code mod 256 - 31, 1)
      else codepoints-to-string($code[. ge 32 and . lt 55296 or . ge 57344 and . lt 65534])"/>
  </xsl:function>

  <xsl:template match="w:br | w:cr" mode="private:runs">
    <lb/>
  </xsl:template>

  <xsl:template match="w:footnoteReference | w:endnoteReference" mode="private:runs">
    <note place="{if (self::w:footnoteReference) then 'foot' else 'end'}"
      n="{$word:note-numbers(generate-id()), string-join(private:custom-mark(.) ! private:character(.))[.]}">
      <xsl:sequence select="key('private:note', local-name() || @w:id)[1] ! private:blocks(.)"/>
    </note>
  </xsl:template>

  <!-- A note in a note might call itself. -->
  <xsl:template match="(w:footnote | w:endnote)//(w:footnoteReference | w:endnoteReference)" mode="private:runs" priority="1"/>

  <xsl:function name="private:custom-mark" as="element()*">
    <xsl:param name="call" as="element()"/>
    <xsl:sequence select="$call[word:has-custom-mark(.)]/following-sibling::*[self::w:t or self::w:sym]"/>
  </xsl:function>

  <xsl:template match="w:r[*/@w:customMarkFollows]" mode="private:runs">
    <xsl:apply-templates select="* except */private:custom-mark(.)" mode="#current"/>
  </xsl:template>

  <xsl:template match="m:oMath" mode="private:runs">
    <xsl:if test=".//m:t[not(word:is-gone(.))]">
      <gap reason="formula"/>
    </xsl:if>
  </xsl:template>

  <!-- A drawing with text boxes counts as a picture only if it also has an image. A rule is none. -->
  <xsl:template match="w:drawing | w:pict | w:object" mode="private:runs">
    <xsl:variable name="boxes" as="element()*" select="outermost(.//w:txbxContent)"/>
    <xsl:if test="if ($boxes) then .//(*:blip | *:imagedata) except $boxes//* else not(*/@*:hr)">
      <gap reason="{if (.//@ProgID[starts-with(., 'Equation')]) then 'formula' else 'picture'}"/>
    </xsl:if>
    <xsl:sequence select="$boxes"/>
  </xsl:template>

</xsl:stylesheet>
