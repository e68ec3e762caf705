// What the commands do to the file.
import { drawCard, drawHeader, drawPalette } from "./card.js";
import { askAboutConflict, askForLabel, chooseFile, chooseWork, showTeaching } from "./dialogs.js";
import { $, meanwhile, say } from "./dom.js";
import { houseLabels, nameOf } from "./labels.js";
import { arrange, drawList, follow, isRelabelled, rankOf, reveal, rows } from "./list.js";
import { select, shifted } from "./selection.js";
import {
  allItems, doubtfulField, isConfirmed, isSame, itemsOf, noteNumberOf, noteOf, receive, referenceOf,
  request, spansUnder, store,
} from "./store.js";

const send = (job, body) => request(job, { ...body, version: store.version });

function draw() {
  drawHeader();
  drawList();
  drawCard();
}

export function focus(item) {
  store.item = item ?? null;
  if (item) {
    store.inNote = !referenceOf(item);
    select(referenceOf(item) && doubtfulField(referenceOf(item)));
    reveal(item);
  }
  draw();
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

function takeWhole(answer) {
  const kept = store.item;
  receive(answer);
  if (!allItems().some(referenceOf)) $("#show").value = "empty";
  drawPalette();
  rearrange();
  if (kept && rankOf(kept) >= 0) focus(kept);
}

/** Returns the numbers of the blocks that have changed. */
function take(answer) {
  const shape = (block) => JSON.stringify(itemsOf(Number(block)));
  const shapes = new Map(Object.keys(answer.blocks).map((block) => [Number(block), shape(block)]));
  const changed = receive(answer);
  changed.filter((block) => shape(block) !== shapes.get(block)).forEach(follow);
  const items = store.item ? itemsOf(store.item.block) : [];
  if (store.item && !items.some((item) => isSame(item, store.item))) store.item = items[0];
  store.inNote ||= Boolean(store.item) && !referenceOf(store.item);
  return changed;
}

export async function openFile(file = store.file) {
  const answer = await request("open", {}, file);
  if (file !== store.file) Object.assign(store, { file, item: null });
  if (!store.item) [$("#filter").value, $("#show").value] = ["", "all"];
  history.replaceState(null, "", store.files.length > 1 ? `#${file}` : location.pathname);
  takeWhole(answer);
}

export async function switchFile() {
  const file = store.files.length > 1 ? await chooseFile() : undefined;
  if (file !== undefined) await meanwhile("Opening…", openFile(file));
}

export async function correct(action, more = {}, range = store.selection) {
  const { item, inNote } = store;
  if (!range) return say("Select some words first.");
  const note = noteNumberOf(item);
  const place = inNote ? { block: item.block, note } : item;
  take(await send("correct", { action, ...place, start: range.start, end: range.end, ...more }));
  select(range);
  const [span] = spansUnder(range);
  if (span && (action === "split" || action === "join")) select(span);
  if (span && inNote) store.item = { block: item.block, reference: span.reference };
  if (span && action === "mark") return focus(store.item);
  draw();
}

export const label = (name) =>
  (store.inNote ? say("Press o, or click the reference, to label its fields.") : correct("label", { label: name }));

export async function ownLabel() {
  const name = await askForLabel(houseLabels().map(nameOf).at(-1));
  if (!name) return;
  await label(houseLabels().find((own) => nameOf(own) === name) ?? `seg:type:${name}`);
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
  take(await send("correct", { action: "clear", block: item.block, note: noteNumberOf(item), start, end }));
  goOn(rank);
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

export async function point() {
  const choice = referenceOf(store.item) && (await chooseWork());
  if (choice) take(await send("correct", { action: "point", ...store.item, ...choice }));
  draw();
}

/** Undo and redo go to the reference that they change. */
export async function travel(job) {
  const before = [...store.blocks];
  const changed = take(await send(job));
  if (!changed.length) return say(`There is nothing to ${job}.`);
  const differs = (item) => JSON.stringify(referenceOf(item)) !== JSON.stringify(before[item.block].references[item.reference]);
  const items = changed.flatMap(itemsOf);
  const candidates = items.some(differs) ? items.filter(differs) : items;
  focus(candidates.find((item) => isSame(item, store.item)) ?? candidates[0]);
}

export async function save() {
  try {
    take(await send("save"));
    drawHeader();
    say(`Saved ${store.files[store.file]}.`);
  } catch (error) {
    if (error.kind !== "conflict") throw error;
    await settleConflict();
  }
}

async function settleConflict(clashes) {
  const choice = await askAboutConflict(clashes);
  if (!choice) return;
  const answer = await send(choice, { despiteClashes: Boolean(clashes) });
  if (answer.clashes) return settleConflict(answer.clashes);
  takeWhole(answer);
  if (choice === "merge") await save();
}

/** On coming back from another program. Unsaved work waits for the next save. */
export async function followDisk() {
  if (!store.version || store.unsaved.has(store.file) || !(await request("disk")).changed) return;
  await openFile();
  say("The file had changed on disk, and was read again.");
}

export async function teach() {
  const before = [...store.blocks];
  const answer = await meanwhile("Teaching…", send("teach"));
  const changed = take(answer);
  if (answer.teaching.kept === "nothing") return showTeaching(answer.teaching);
  store.beforeTeaching = new Map(changed.map((block) => [block, before[block]]));
  const place = store.item;
  rearrange();
  if (place && rankOf(place) >= 0 && $("#order").value === "file") focus(place);
  if (await showTeaching(answer.teaching, allItems().filter(isRelabelled).length)) {
    [$("#filter").value, $("#show").value] = ["", "taught"];
    rearrange();
  }
}
