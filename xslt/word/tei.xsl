<?xml version="1.0" encoding="UTF-8"?>
<!-- Writes the outline that read.xsl made as TEI. Python has added to it:

       p/@place      a number for the paragraph
       p/@entry      it is an entry of a bibliography, perhaps with @id and @item
       t/@citation   the same number on the pieces of one citation, the first of which has
                     @element and @target, and perhaps @id and @item
       item          a work as its field describes it, in CSL-JSON
       biblStruct    the same, where the manuscript has no list

     Each line holds text of one paragraph only, and begins with an instruction that gives its place.
     So the line of a finding leads back to the Word file. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:xs="http://www.w3.org/2001/XMLSchema" xmlns:private="urn:refcrf:private"
  xmlns="http://www.tei-c.org/ns/1.0" exclude-result-prefixes="#all">

  <xsl:output omit-xml-declaration="yes"/>
  <xsl:mode on-no-match="deep-skip"/>

  <xsl:template match="/">
    <xsl:apply-templates select="outline"/>
  </xsl:template>

  <xsl:template match="outline">
    <xsl:variable name="blocks" as="element()*" select="private:filled(p | table)"/>
    <TEI>
      <xsl:text>&#10;</xsl:text>
      <teiHeader>
        <fileDesc>
          <titleStmt>
            <title>
              <xsl:value-of select="(p[@role = 'title'] ! normalize-space(string-join(t)), string(@title), string(@file))[.][1]"/>
            </title>
          </titleStmt>
          <publicationStmt><p>Unpublished</p></publicationStmt>
          <sourceDesc><p>Converted from a Word file, with its tracked changes accepted.</p></sourceDesc>
        </fileDesc>
        <xsl:for-each select="item">
          <xenoData xml:id="{@id}" type="csl-json"><xsl:value-of select="."/></xenoData>
        </xsl:for-each>
      </teiHeader>
      <xsl:text>&#10;</xsl:text>
      <text>
        <body>
          <xsl:sequence select="private:divisions($blocks)"/>
          <xsl:if test="empty($blocks)"><p/></xsl:if>
          <xsl:text>&#10;</xsl:text>
        </body>
      </text>
      <xsl:where-populated>
        <standOff>
          <xsl:where-populated><listBibl><xsl:sequence select="*:biblStruct"/></listBibl></xsl:where-populated>
        </standOff>
      </xsl:where-populated>
    </TEI>
  </xsl:template>

  <xsl:function name="private:filled" as="element()*">
    <xsl:param name="blocks" as="element()*"/>
    <xsl:sequence select="$blocks[row/cell or note or gap or t[matches(., '[^\s&#160;]')]]"/>
  </xsl:function>

  <!-- Some templates give an outline level to paragraphs of prose. -->
  <xsl:function name="private:is-heading" as="xs:boolean">
    <xsl:param name="block" as="element()"/>
    <xsl:sequence select="$block ! (@level and not(@entry) and string-length(string-join(t)) = 1 to 300)"/>
  </xsl:function>

  <!-- A heading holds until the next that is as high, whatever levels are left out. -->
  <xsl:function name="private:divisions" as="node()*">
    <xsl:param name="blocks" as="element()*"/>
    <xsl:variable name="starts" as="element()*">
      <xsl:iterate select="$blocks[private:is-heading(.)]">
        <xsl:param name="highest" as="xs:integer" select="9"/>
        <xsl:if test="@level &lt;= $highest">
          <xsl:sequence select="."/>
          <xsl:next-iteration><xsl:with-param name="highest" select="xs:integer(@level)"/></xsl:next-iteration>
        </xsl:if>
      </xsl:iterate>
    </xsl:variable>
    <xsl:for-each-group select="$blocks" group-starting-with="*[@level][. intersect $starts]">
      <xsl:choose>
        <xsl:when test=". intersect $starts">
          <xsl:text>&#10;</xsl:text>
          <div>
            <xsl:sequence select="private:block(., 'head'), private:divisions(tail(current-group()))"/>
            <xsl:text>&#10;</xsl:text>
          </div>
        </xsl:when>
        <xsl:otherwise>
          <xsl:sequence select="private:blocks(current-group())"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:blocks" as="node()*">
    <xsl:param name="blocks" as="element()*"/>
    <xsl:for-each-group select="$blocks" group-adjacent="if (@entry) then 'entries' else if (@depth) then 'items' else ''">
      <xsl:choose>
        <xsl:when test="@entry">
          <xsl:text>&#10;</xsl:text>
          <listBibl>
            <xsl:sequence select="current-group() ! private:block(., 'bibl')"/>
            <xsl:text>&#10;</xsl:text>
          </listBibl>
        </xsl:when>
        <xsl:when test="@depth">
          <xsl:sequence select="private:list(current-group())"/>
        </xsl:when>
        <xsl:otherwise>
          <xsl:apply-templates select="current-group()"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:function>

  <xsl:function name="private:list" as="node()*">
    <xsl:param name="items" as="element()+"/>
    <xsl:variable name="depth" as="xs:double" select="number($items[1]/@depth)"/>
    <xsl:text>&#10;</xsl:text>
    <list rend="{if ($items[1]/@label ne '') then 'numbered' else 'bulleted'}">
      <xsl:for-each-group select="$items" group-starting-with="*[@depth &lt;= $depth]">
        <xsl:sequence select="private:line(.)"/>
        <item>
          <xsl:sequence select="private:attributes(.), private:content(.)"/>
          <xsl:if test="current-group()[2]">
            <xsl:sequence select="private:list(tail(current-group()))"/>
          </xsl:if>
        </item>
      </xsl:for-each-group>
      <xsl:text>&#10;</xsl:text>
    </list>
  </xsl:function>

  <xsl:template match="p">
    <xsl:sequence select="private:block(., 'p')"/>
  </xsl:template>

  <xsl:template match="table | row[cell]">
    <xsl:text>&#10;</xsl:text>
    <xsl:element name="{local-name()}"><xsl:apply-templates select="*"/></xsl:element>
  </xsl:template>

  <xsl:template match="cell">
    <cell><xsl:sequence select="@cols, private:blocks(private:filled(*))"/></cell>
  </xsl:template>

  <xsl:function name="private:line" as="node()+">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:text>&#10;</xsl:text>
    <xsl:processing-instruction name="place" select="$paragraph/@place"/>
  </xsl:function>

  <xsl:function name="private:block" as="node()+">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:param name="name" as="xs:string"/>
    <xsl:sequence select="private:line($paragraph)"/>
    <xsl:element name="{$name}">
      <xsl:sequence select="private:attributes($paragraph), private:content($paragraph)"/>
    </xsl:element>
  </xsl:function>

  <xsl:function name="private:attributes" as="attribute()*">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:where-populated>
      <xsl:attribute name="xml:id" select="$paragraph/@id"/>
      <xsl:attribute name="n" select="replace($paragraph/@label, '^[\[(]|[\]).:]+$', '')"/>
      <xsl:attribute name="rend" select="$paragraph[not(@entry or private:is-heading(.))]/@role"/>
      <xsl:attribute name="source" select="$paragraph/@item"/>
    </xsl:where-populated>
  </xsl:function>

  <!-- Without the white space and line breaks at its ends. -->
  <xsl:function name="private:content" as="node()*">
    <xsl:param name="paragraph" as="element()"/>
    <xsl:variable name="filled" as="element()*" select="$paragraph/(t[normalize-space()] | note | gap)"/>
    <xsl:variable name="first" as="element()?" select="$filled[1]"/>
    <xsl:variable name="last" as="element()?" select="$filled[last()]"/>
    <xsl:for-each-group select="$paragraph/(t | lb | note | gap)[not(. &lt;&lt; $first or . >> $last)]"
      group-adjacent="string((@citation, @address)[1])">
      <xsl:variable name="content" as="node()*">
        <xsl:apply-templates select="." mode="private:styled">
          <xsl:with-param name="pieces" select="current-group()"/>
          <xsl:with-param name="first" select="$first"/>
          <xsl:with-param name="last" select="$last"/>
        </xsl:apply-templates>
      </xsl:variable>
      <xsl:choose>
        <xsl:when test="@element eq 'bibl'">
          <bibl>
            <xsl:for-each select="@target[. ne '']"><xsl:attribute name="corresp" select="."/></xsl:for-each>
            <xsl:sequence select="private:attributes(.), $content"/>
          </bibl>
        </xsl:when>
        <xsl:when test="@citation">
          <ref type="bibl"><xsl:sequence select="@target, $content"/></ref>
        </xsl:when>
        <xsl:when test="@address">
          <ref target="{private:uri(@address)}"><xsl:sequence select="$content"/></ref>
        </xsl:when>
        <xsl:otherwise>
          <xsl:sequence select="$content"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:function>

  <!-- Word takes anything for an address, but a schema does not. -->
  <xsl:function name="private:uri" as="xs:string">
    <xsl:param name="address" as="xs:string"/>
    <xsl:variable name="escaped" as="xs:string" select="iri-to-uri($address)
      => replace('%([0-9A-Fa-f]{2})', ' $1') => replace('%', '%25') => replace(' ', '%')
      => replace('\[', '%5B') => replace('\]', '%5D')"/>
    <xsl:variable name="parts" as="xs:string*" select="tokenize($escaped, '#')"/>
    <xsl:sequence select="if (matches($escaped, '^[^/?#]*:') and not(matches($escaped, '^[A-Za-z][A-Za-z0-9+.-]*:/*[^/#]')))
      then encode-for-uri($address) else $parts[1] || '#'[$parts[2]] || string-join(tail($parts), '%23')"/>
  </xsl:function>

  <!-- Word cuts a phrase into runs at every edit. A link is underlined by Word, not by its author. -->
  <xsl:template match="*" mode="private:styled">
    <xsl:param name="pieces" as="element()+"/>
    <xsl:param name="first" as="element()?"/>
    <xsl:param name="last" as="element()?"/>
    <xsl:for-each-group select="$pieces" group-adjacent="
      if (@address or @bookmark) then normalize-space(replace(@rend, 'underline', '')) else string(@rend)">
      <xsl:variable name="content" as="node()*">
        <xsl:apply-templates select="current-group()">
          <xsl:with-param name="first" select="$first"/>
          <xsl:with-param name="last" select="$last"/>
        </xsl:apply-templates>
      </xsl:variable>
      <xsl:choose>
        <xsl:when test="current-grouping-key() and current-group()[normalize-space()]">
          <hi rend="{current-grouping-key()}"><xsl:sequence select="$content"/></hi>
        </xsl:when>
        <xsl:otherwise>
          <xsl:sequence select="$content"/>
        </xsl:otherwise>
      </xsl:choose>
    </xsl:for-each-group>
  </xsl:template>

  <xsl:template match="t">
    <xsl:param name="first" as="element()?"/>
    <xsl:param name="last" as="element()?"/>
    <xsl:variable name="text" as="xs:string" select="if (. is $first) then replace(., '^\s+', '') else string()"/>
    <xsl:value-of select="if (. is $last) then replace($text, '(\S)\s+$', '$1') else $text"/>
  </xsl:template>

  <xsl:template match="lb | gap">
    <xsl:element name="{local-name()}"><xsl:sequence select="@*"/></xsl:element>
  </xsl:template>

  <xsl:template match="note">
    <note>
      <xsl:sequence select="@place, @n[. ne ''], private:blocks(private:filled(*)), private:line(..)"/>
    </note>
  </xsl:template>

</xsl:stylesheet>
