// What the commands do to the references of the file.
import { drawCard, drawHeader, drawPalette } from "./card.js";
import { askForLabel, askToGoOn, askToKeep, showTeaching } from "./dialogs.js";
import { $, meanwhile, say } from "./dom.js";
import { houseLabels, nameOf } from "./labels.js";
import { arrange, drawList, follow, isRelabelled, rankOf, reveal, rows } from "./list.js";
import { select, shifted } from "./selection.js";
import {
  allItems, doubtfulField, isConfirmed, isSame, itemsOf, noteNumberOf, noteOf, receive, referenceOf,
  send, spansUnder, store, textOf,
} from "./store.js";

export function draw() {
  drawHeader();
  drawList();
  drawCard();
}

export function focus(item) {
  store.item = item ?? null;
  if (item) {
    store.inNote = !referenceOf(item);
    select(referenceOf(item) && doubtfulField(referenceOf(item)));
  }
  show();
}

/** Draws the item in focus, and scrolls the list and the card to it. */
export function show() {
  drawHeader();
  if (store.item) reveal(store.item);
  $("#card").scrollTop = 0;
  draw();
  $("#reference").scrollIntoView({ block: "nearest" });
}

export function rearrange() {
  arrange();
  $("#nothing").textContent = store.blocks.length
    ? "Nothing in this file fits the filter."
    : "This file has no reference (<bibl>) and no note. For a list of paragraphs, use --lists.";
  focus(rows[0]);
}

export function go(direction) {
  focus(rows[rankOf(store.item) + direction] ?? store.item);
}

/** The focus stays on the same words, even if the blocks are numbered anew. */
function takeWhole(answer) {
  const [kept, words] = [store.item, store.item && textOf(store.item).text];
  receive(answer);
  if (!allItems().some(referenceOf) && !store.unlabelled) $("#show").value = "empty";
  drawPalette();
  rearrange();
  const same = rows.filter((row) => textOf(row).text === words);
  if (same.length) focus(same.find((row) => isSame(row, kept)) ?? same[0]);
}

/** An answer that a later one has overtaken has nothing new. */
export function take(answer) {
  if (answer.version < store.version) return;
  if (answer.labels) return takeWhole(answer);
  const shape = (block) => JSON.stringify(itemsOf(block));
  const numbers = Object.keys(answer.blocks).map(Number);
  const shapes = new Map(numbers.filter((block) => store.blocks[block]).map((block) => [block, shape(block)]));
  receive(answer);
  shapes.forEach((before, block) => shape(block) === before || follow(block));
  const items = store.item ? itemsOf(store.item.block) : [];
  if (store.item && !items.some((item) => isSame(item, store.item))) store.item = items[0];
  store.inNote ||= Boolean(store.item) && !referenceOf(store.item);
  if (numbers.length > shapes.size) arrange(rankOf(store.item) + 1);
  if (!store.item && rows.length) focus(rows[0]);
}

/** What would join references, or drop an editor's attributes, is asked about first. */
async function sendCorrection(correction) {
  try {
    take(await send("correct", correction));
    return true;
  } catch (error) {
    const consent = { join: "may_join", loss: "may_lose" }[error.kind];
    if (!consent) throw error;
    return (await askToGoOn(error)) && sendCorrection({ ...correction, [consent]: true });
  }
}

/** In a note, the reference under the selection is the one that the keys and buttons mean. */
export function followSelection() {
  const [span] = store.inNote ? spansUnder(store.selection) : [];
  if (!span || span.reference === store.item.reference) return;
  store.item = { block: store.item.block, reference: span.reference };
  draw();
}

export async function correct(action, more = {}, range = store.selection) {
  const { item, inNote } = store;
  if (!range) return say("Select some words first.");
  const place = inNote ? { block: item.block, note: noteNumberOf(item) } : item;
  if (!(await sendCorrection({ action, ...place, start: range.start, end: range.end, ...more }))) return;
  select(range);
  const [span] = spansUnder(range);
  if (span && (action === "split" || action === "join")) select(span);
  followSelection();
  if (span && action === "mark") return focus(store.item);
  draw();
}

export const label = (name) =>
  (store.inNote ? say("Press o, or click the reference, to label its fields.") : correct("label", { label: name }));

export async function houseLabel() {
  const name = await askForLabel(houseLabels().map(nameOf).at(-1));
  if (!name) return;
  await label(houseLabels().find((one) => nameOf(one) === name) ?? `seg:type:${name}`);
  drawPalette();
  drawCard();
}

export function mark() {
  if (noteOf(store.item)) return store.inNote ? correct("mark") : say("Press o, or click the note, and select the reference there.");
}

export function moveEdge(edge, direction) {
  const [span] = spansUnder(store.selection);
  const range = span && shifted(span, edge, direction);
  return range ? correct("move", { at: span.start }, range) : say(span ? "It cannot go further." : "Select a field first.");
}

/** The first row that is still open, from this rank on and then from the top. */
function goOn(rank) {
  const next = [...rows.slice(rank), ...rows.slice(0, rank)].find((row) => !isConfirmed(row));
  if (!next) say("All of these are confirmed.");
  focus(next ?? store.item);
}

export async function reject() {
  const { item } = store;
  if (!referenceOf(item) || !noteOf(item)) return;
  const [start, end] = referenceOf(item).extent;
  const rank = rows.findIndex((row) => row.block === item.block);
  if (await sendCorrection({ action: "clear", block: item.block, note: noteNumberOf(item), start, end })) goOn(rank);
}

export async function accept() {
  const { item } = store;
  if (!isConfirmed(item)) take(await send("correct", { action: "confirm", ...item }));
  goOn(rankOf(item) + 1);
}

export async function reopen() {
  if (isConfirmed(store.item)) take(await send("correct", { action: "reopen", ...store.item }));
  draw();
}

/** Undo and redo go to the reference that they change. */
export async function travel(job) {
  if (!(job === "undo" ? store.canUndo : store.canRedo)) return say(`There is nothing to ${job}.`);
  const before = [...store.blocks];
  const answer = await send(job);
  take(answer);
  if (!answer.step.length) say("Another program has changed that since, so it stays.");
  const differs = (item) => JSON.stringify(referenceOf(item)) !== JSON.stringify(before[item.block]?.references[item.reference]);
  const items = answer.step.flatMap(itemsOf);
  const candidates = items.some(differs) ? items.filter(differs) : items;
  focus(candidates.find((item) => isSame(item, store.item)) ?? candidates[0] ?? store.item);
}

export async function teach() {
  let answer = await meanwhile("Teaching…", send("teach"));
  const { teaching } = answer;
  if (!teaching.kept) {
    if (!(await askToKeep(teaching))) return;
    teaching.withNotes = true;
    answer = await meanwhile("Relabelling…", send("keep", { with_notes: true }));
  }
  take(answer);
  const choice = await showTeaching(teaching, answer.model, allItems().filter(isRelabelled).length);
  if (choice === "relabel") take(await meanwhile("Relabelling…", send("relabel")));
  if (choice) {
    [$("#filter").value, $("#show").value, store.view] = ["", "taught", "fields"];
    rearrange();
  }
}
