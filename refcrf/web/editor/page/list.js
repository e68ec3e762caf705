// The list of items. Only the rows in view exist, so its length costs nothing.
/* global fold */
import { $, counted, make } from "./dom.js";
import { allItems, confidenceOf, isConfirmed, isSame, itemsOf, referenceOf, store, textOf } from "./store.js";
import { directionOf, drawn } from "./text.js";

const ROW_HEIGHT = 64;
const SPARE_ROWS = 4;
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
  const { references } = store.beforeTeaching.get(item.block);
  const now = referenceOf(item);
  if (!now) return references.find((own) => own.note === item.note);
  if (now.note === null) return references[item.reference];
  const overlapping = references.filter(({ note, extent }) =>
    note === now.note && extent[0] < now.extent[1] && now.extent[0] < extent[1]);
  return overlapping.find((own) => own.text === now.text) ?? overlapping[0];
}

export const isRelabelled = (item) =>
  store.beforeTeaching.has(item.block) && layout(earlierOf(item)) !== layout(referenceOf(item));

const SHOWN = {
  all: referenceOf,
  open: (item) => referenceOf(item) && !isConfirmed(item),
  confirmed: isConfirmed,
  taught: isRelabelled,
  empty: (item) => !referenceOf(item),
};

export function arrange() {
  const query = queryOf($("#filter"));
  rows = allItems().filter(SHOWN[$("#show").value]).filter((item) => !query.length || hasWords(item, query));
  if ($("#order").value === "doubt") {
    const rank = (item) => (isConfirmed(item) ? 3 : confidenceOf(referenceOf(item)) ?? 2);
    rows = rows.map((item) => [rank(item), item]).sort((a, b) => a[0] - b[0]).map(([, item]) => item);
  }
  $("#list").scrollTop = 0;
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

// A changed reference is a new object, so a row that is still here is still right.
let inView = new Map();

export function drawList() {
  $("#rows").style.height = `${rows.length * ROW_HEIGHT}px`;
  const { scrollTop, clientHeight } = $("#list");
  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  const visible = rows.slice(first, first + Math.ceil(clientHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const before = inView;
  inView = new Map(visible.map((item) => [textOf(item), before.get(textOf(item)) ?? newRow(item)]));
  before.forEach((row, source) => inView.has(source) || row.remove());
  [...inView.values()].forEach((row, at) => {
    const rank = first + at;
    Object.assign(row, { ariaSelected: isSame(visible[at], store.item), ariaPosInSet: rank + 1, ariaSetSize: rows.length });
    row.dataset.rank = rank;
    row.style.top = `${rank * ROW_HEIGHT}px`;
    if ($("#rows").children[at] !== row) $("#rows").insertBefore(row, $("#rows").children[at] ?? null);
  });
  $("#shown").textContent = counted(rows.length, $("#show").value === "empty" ? "note" : "reference");
}

export function reveal(item) {
  const list = $("#list");
  const top = rankOf(item) * ROW_HEIGHT;
  $("#rows").style.height = `${rows.length * ROW_HEIGHT}px`;
  if (top >= 0) list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + 3 * ROW_HEIGHT - list.clientHeight));
}
