// Sets records with citeproc-js for the package beside it. Reads one job a line, and writes one line for each.
// A style marks its fields with made-up values of text-decoration. These come out as tags, like
// italics, so that citeproc still sees to the punctuation around them.
const CSL = require("citeproc");
const readline = require("readline");

const html = CSL.Output.Formats.html;
html["@display/block"] = html["@display/left-margin"] = " %%STRING%% ";
html["@display/indent"] = html["@display/right-inline"] = " %%STRING%% ";
html["@bibliography/entry"] = (state, text) => text;
html.text_escape = (text) =>
  (text || "").replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;");
CSL.debug = () => {};

function set({ style, locale, locales, marks, records, citations }) {
  for (const mark of marks) html[`@text-decoration/${mark}`] = `<x ${mark}>%%STRING%%</x>`;
  const system = { retrieveLocale: (code) => locales[code], retrieveItem: (id) => records[id] };
  const engine = new CSL.Engine(system, style, locale, true);
  engine.opt.development_extensions.parse_names = false;
  engine.updateItems(Object.keys(records));
  if (citations) return citations.map((cite) => [cite.id, engine.makeCitationCluster([cite])]);
  const [{ entry_ids: ids }, entries] = engine.makeBibliography();
  return ids.length === entries.length ? entries.map((entry, at) => [ids[at][0], entry]) : [];
}

readline.createInterface({ input: process.stdin }).on("line", (line) => {
  let texts = [];
  try {
    texts = set(JSON.parse(line));
  } catch (error) {
    // Some styles are beyond citeproc-js.
    console.error(`a style was left out: ${error}`);
  }
  console.log(JSON.stringify(texts));
});
