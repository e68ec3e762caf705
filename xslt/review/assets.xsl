<?xml version="1.0" encoding="UTF-8"?>
<!-- The style and the script of the review page, which holds them both so that it can be mailed. -->
<xsl:stylesheet version="3.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"
  xmlns:own="urn:refcrf:private" exclude-result-prefixes="#all">

  <xsl:template name="own:style">
    <style>
body { font: 16px/1.5 system-ui, sans-serif; color: #1c1c1c; background: #fff; max-width: 70rem;
  margin: 0 auto; padding: 0 1rem 2rem }
h1 { font-size: 1.35rem; margin: 1rem 0 .5rem; overflow-wrap: anywhere }
.legend { font-size: .8rem; line-height: 2; margin: 0 }
.legend > span { padding: .15em .45em; border-radius: 3px; white-space: nowrap }
#filters { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .4rem 1.2rem;
  align-items: baseline; padding: .6rem 0; font-size: .9rem; background: #fff;
  border-bottom: 2px solid #bbb }
input, select { font: inherit }
ol { list-style: none; margin: 0; padding: 0 }
/* Rows that are off the screen are not laid out, which keeps thousands of them quick. */
.reference { display: grid; grid-template: auto 1fr / 5.5rem minmax(0, 1fr); padding: .5rem 0;
  border-bottom: 1px solid #e2e2e2; content-visibility: auto; contain-intrinsic-size: auto 4rem }
.reference[hidden] { display: none }
.reference p { grid-area: 1 / 2 / 3; margin: 0; line-height: 1.9; overflow-wrap: anywhere }
.confidence { font-weight: 600 }
.low { color: #b3261e }
.where { grid-area: 2 / 1; font-size: .8rem; color: #595959; overflow-wrap: anywhere }
.field { padding: .12em .25em; border-radius: 3px; background: #e6e6e6 }
.field::before { content: attr(data-name) "\a0"; font-size: .62rem; font-weight: 700;
  text-transform: uppercase; white-space: nowrap; vertical-align: .15em; color: #444 }
.author { background: #cfe3ff } .editor { background: #d9d4ff } .translator { background: #ecd9ff }
.article { background: #fff0b3 } .book, .unpublished { background: #ffdfae }
.booktitle { background: #ffd2c2 } .journal { background: #ffd3e4 } .series { background: #eedfd0 }
.date { background: #cdeec4 } .place { background: #c4efe5 } .publisher { background: #c5ecf7 }
.volume { background: #e6f2b0 } .issue { background: #d3e2a8 } .page { background: #dbe2ee }
.edition, .extent, .note { background: #e6e6e6 } .identifier { background: #e9dce9 }
.surname, .bold { font-weight: 700 } .forename { text-decoration: underline dotted }
.italic { font-style: italic } .smallcaps { font-variant: small-caps }
.sup { vertical-align: super; font-size: .75em }
@media print { #filters { display: none } .reference { content-visibility: visible } }
    </style>
  </xsl:template>

  <xsl:template name="own:script">
    <script><![CDATA[
const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const control = (id) => document.getElementById(id);
const rows = [...control("references").children].map((row) => ({
  row, text: fold(row.lastChild.textContent), order: Number(row.dataset.order),
}));

function filter() {
  const words = fold(control("text").value).split(/\s+/);
  const [test, field] = control("field").value.split(" ");
  const below = Number(control("below").value);
  let shown = 0;
  for (const { row, text, order } of rows) {
    const wanted = below > order && words.every((word) => text.includes(word))
      && (!field || Boolean(row.querySelector(".field." + field)) === (test === "with"));
    if (row.hidden === wanted) row.hidden = !wanted;
    shown += wanted;
  }
  control("shown").textContent = shown;
}
control("filters").addEventListener("input", filter);
addEventListener("pageshow", filter);
    ]]></script>
  </xsl:template>

</xsl:stylesheet>
