// The list of references and notes.
/* global fold */
import { $, counted, make } from "./dom.js";
import { Scroller } from "./scroller.js";
import { allItems, confidenceOf, isConfirmed, isSame, itemsOf, referenceOf, store, textOf } from "./store.js";
import { directionOf, drawn } from "./text.js";

const LOW = 0.8;
const LONGEST_DRAWN = 1000;

/** Rows keep their places while they are worked on, until the filter or the order is set again. */
export let rows = [];

const folded = new WeakMap();

export function hasWords(item, query) {
  const source = textOf(item);
  if (!folded.has(source)) folded.set(source, fold(source.text));
  return query.every((word) => folded.get(source).includes(word));
}

export const queryOf = (input) => fold(input.value).split(/\s+/).filter(Boolean);

const layout = (reference) =>
  JSON.stringify([reference?.text, reference?.fields], ["label", "start", "end", "parts"]);

/** What stood in its place before teaching. A note may have gained or lost references since. */
export function earlierOf(item) {
  const references = store.blocks[item.block].before;
  const now = referenceOf(item);
  if (!now) return references.find((one) => one.note === item.note);
  if (now.note === null) return references[item.reference];
  const overlapping = references.filter(({ note, extent }) =>
    note === now.note && extent[0] < now.extent[1] && now.extent[0] < extent[1]);
  return overlapping.find((one) => one.text === now.text) ?? overlapping[0];
}

export const isRelabelled = (item) =>
  Boolean(store.blocks[item.block].before) && layout(earlierOf(item)) !== layout(referenceOf(item));

const SHOWN = {
  all: referenceOf,
  open: (item) => referenceOf(item) && !isConfirmed(item),
  confirmed: isConfirmed,
  taught: isRelabelled,
  empty: (item) => !referenceOf(item),
};

/** The first `kept` rows stay where they are. */
export function arrange(kept = 0) {
  const first = rows.slice(0, kept);
  const isKept = new Set(first.map(textOf));
  const query = queryOf($("#filter"));
  rows = allItems().filter(SHOWN[$("#show").value]).filter((item) => !query.length || hasWords(item, query));
  if ($("#order").value === "doubt") {
    const rank = (item) => (isConfirmed(item) ? 3 : confidenceOf(referenceOf(item)) ?? 2);
    rows = rows.map((item) => [rank(item), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  }
  rows = [...first, ...rows.filter((item) => !isKept.has(textOf(item)))];
  if (!kept) $("#list").scrollTop = 0;
}

/** Where a note has gained or lost a reference, its rows are replaced where the first one stood. */
export function follow(block) {
  const items = itemsOf(block);
  const first = rows.findIndex((row) => row.block === block);
  if (first < 0) return;
  rows = rows.filter((row) => row.block !== block);
  rows.splice(first, 0, ...items);
}

export const rankOf = (item) => rows.findIndex((row) => isSame(row, item));

function sign(item) {
  const confidence = confidenceOf(referenceOf(item));
  if (isConfirmed(item)) return make("span", { className: "sign confirmed", title: "Confirmed" }, "✓");
  if (referenceOf(item)?.status === "draft") return make("span", { className: "sign", title: "Corrected" }, "✎");
  const className = confidence < LOW ? "sign low" : "sign";
  return make("span", { className }, confidence === undefined ? "–" : `${Math.round(100 * confidence)}%`);
}

function newRow(item) {
  const source = textOf(item);
  const words = source.fields && source.text.length < LONGEST_DRAWN
    ? drawn(source, source.fields) : [source.text.slice(0, LONGEST_DRAWN)];
  const text = make("span", { className: "words", dir: directionOf(source.text) }, ...words);
  return make("div", { className: "row", role: "option" }, sign(item), text);
}

// A changed reference is a new object, so a row that is still in view is still right.
const scroller = new Scroller($("#list"), textOf, newRow);

export function drawList() {
  scroller.draw(rows, rankOf(store.item));
  const waiting = store.unlabelled ? `; labelling ${store.unlabelled.toLocaleString("en")} more…` : "";
  $("#shown").textContent = counted(rows.length, $("#show").value === "empty" ? "note" : "reference") + waiting;
}

export const reveal = (item) => scroller.reveal(rows, rankOf(item));
