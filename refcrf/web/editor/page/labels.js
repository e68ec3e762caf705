// The key of each label, in the rows of the palette.
import { store } from "./store.js";

export const ROWS = {
  People: { author: "a", editor: "e", translator: "r" },
  Name: { surname: "1", forename: "2", namelink: "3", genname: "4", orgname: "5" },
  Titles: { article: "t", book: "b", booktitle: "i", journal: "j", series: "s", unpublished: "u", translated: "T" },
  Imprint: { date: "d", place: "l", publisher: "h", edition: "E", genre: "g", accessed: "D" },
  Numbers: { volume: "v", issue: "n", page: "p", cited: "c", extent: "x", identifier: "k" },
  Archive: { repository: "R", collection: "C", shelfmark: "S" },
  Editions: { "original-edition": "6", reprint: "7", translation: "8", "other-edition": "9" },
};
export const NAME_PARTS = Object.keys(ROWS.Name);
export const KEYS = new Map(Object.values(ROWS).flatMap(Object.entries));

const NAMES = new Map(Object.entries({
  namelink: "van, de", genname: "Jr., III", orgname: "a body", ref: "link",
  "original-edition": "original", "other-edition": "other edition",
}));

/** A house's own label is ELEMENT:ATTRIBUTE:VALUE, and goes by the last of these that it has. */
export function nameOf(label) {
  if (label.includes(":")) return label.split(":").findLast(Boolean);
  return NAMES.get(label) ?? (Object.hasOwn(store.labels, label) ? store.labels[label] : label);
}

export const named = (element, span) => (element.dataset.name = nameOf(span.label));

const isKnown = (label) => KEYS.has(label) || /^other-\w+$|^(ref|note)$/.test(label);

/** A house's own label stays grey: as a class, it could mean anything to the stylesheets. */
export function colourOf(label) {
  if (Object.hasOwn(ROWS.Editions, label)) return "edition-of";
  return label === "ref" ? "identifier" : isKnown(label) ? label : "";
}

/** Those that the model was taught, or that the file uses. */
export function houseLabels() {
  const used = store.blocks.flatMap((block) => block.references).flatMap((one) => one.fields);
  return [...new Set([...Object.keys(store.labels), ...used.map((field) => field.label)])]
    .filter((label) => !isKnown(label));
}
