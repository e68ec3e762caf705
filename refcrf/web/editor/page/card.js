// Draws the item in focus, and the state of the file.
import { $, make } from "./dom.js";
import { colourOf, houseLabels, KEYS, nameOf, ROWS } from "./labels.js";
import { earlierOf, isRelabelled, rankOf, rows } from "./list.js";
import {
  allItems, CERTAIN, confidenceOf, doubtfulField, isConfirmed, noteOf, referenceOf, request, spansUnder, store, surface,
} from "./store.js";
import { directionOf, drawn, slice, stepsOf } from "./text.js";

const PAUSE_MS = 120;
const NO_REFERENCE = { text: "No reference was marked here.", styles: [], fields: [] };
const command = (name) => $(`[data-command=${name}]`);
const named = (element, span) => (element.dataset.name = nameOf(span.label));

export function drawPalette() {
  const groups = Object.entries(ROWS).map(([name, keys]) => [name, Object.keys(keys)]);
  $("#palette").replaceChildren(...[...groups, ["Your own", houseLabels()]].flatMap(([name, labels]) => {
    const buttons = labels.map((label) => {
      const key = KEYS.has(label) ? [make("kbd", {}, KEYS.get(label))] : [];
      const button = make("button", { className: `swatch ${colourOf(label)}` }, nameOf(label), ...key);
      button.dataset.label = label;
      return button;
    });
    if (name === "Your own") {
      buttons.push(make("button", {}, "New label…", make("kbd", {}, "N")));
      buttons.at(-1).dataset.command = "ownLabel";
    }
    return [make("span", { className: "caption" }, name), make("div", { className: "tools" }, ...buttons)];
  }));
}

export function drawHeader() {
  const references = allItems().map(referenceOf).filter(Boolean);
  const confirmed = references.filter((own) => own.status === "confirmed").length;
  const isUnsaved = store.unsaved.has(store.file);
  document.title = `${isUnsaved ? "• " : ""}${store.files[store.file]} – refcrf edit`;
  $("#file-name").textContent = store.files[store.file];
  $("#file").disabled = store.files.length < 2;
  Object.assign($("#progress progress"), { max: references.length || 1, value: confirmed });
  $("#count").textContent = `${confirmed.toLocaleString("en")} of ${references.length.toLocaleString("en")} confirmed`;
  command("undo").disabled = !store.canUndo;
  command("redo").disabled = !store.canRedo;
  $("#save").classList.toggle("primary", isUnsaved);
}

function statusOf(reference) {
  if (isConfirmed(store.item)) return "✓ Confirmed";
  if (!reference) return "No reference is marked in this note";
  if (reference.status === "marked") return "Marked up already; not confirmed";
  const doubt = doubtfulField(reference);
  const origin = reference.status === "draft" ? "Corrected; not confirmed" : "Labelled by the model";
  if (!reference.fields.length) return "No field was found";
  const lowest = confidenceOf(reference);
  const subject = lowest < (doubt?.confidence ?? CERTAIN) ? "where it starts and ends" : doubt && nameOf(doubt.label);
  return subject ? `${origin} · least sure of ${subject}, ${Math.round(100 * lowest)}%` : origin;
}

function drawSurface(element, inNote, decorate) {
  const { source, spans } = surface(inNote);
  const isActive = inNote === store.inNote;
  const steps = stepsOf(source.text, store.byLetter);
  element.dir = directionOf(source.text);
  element.classList.toggle("active", isActive);
  element.replaceChildren(...drawn(source, spans, { steps, selection: isActive && store.selection, decorate }));
}

/** All that a change of selection changes. */
export function drawSelection() {
  const { item, selection, inNote } = store;
  const reference = referenceOf(item);
  if (noteOf(item)) {
    drawSurface($("#note"), true, (element, span) => element.classList.toggle("current", span.reference === item.reference));
  }
  if (reference) {
    const doubt = doubtfulField(reference);
    drawSurface($("#reference"), false, (element, span) => {
      named(element, span);
      element.classList.toggle("doubtful", span === doubt);
    });
  }
  if (inNote) $("#note .chosen")?.scrollIntoView({ block: "nearest" });
  const under = spansUnder(selection);
  const chosen = selection && make("bdi", {}, slice(surface().source.text, selection));
  $("#selected").replaceChildren(...(chosen ? ["Selected: ", chosen] : ["Select words, then give them a label"]));
  for (const name of ["clear", "split", "join", "startOut", "startIn", "endIn", "endOut"]) {
    command(name).disabled = !under.length;
  }
  for (const button of $("#palette").querySelectorAll("button")) {
    button.disabled = !selection || inNote;
    button.classList.toggle("current", under.length === 1 && under[0].label === button.dataset.label);
  }
  command("mark").disabled = !selection || !inNote;
  command("letters").ariaPressed = store.byLetter;
  $("#surface").hidden = $("#reject").hidden = !reference;
  $("#surface").firstChild.textContent = inNote ? "Back to the fields" : "Work on the note";
}

export function drawCard() {
  const { item } = store;
  $("#work").hidden = !item;
  $("#nothing").hidden = Boolean(item);
  if (!item) return;
  const [reference, note] = [referenceOf(item), noteOf(item)];
  const { n, "xml:id": id } = reference?.attributes ?? {};
  $("#where").textContent = [
    rankOf(item) >= 0 && `${rankOf(item) + 1} of ${rows.length}`, `line ${store.blocks[item.block].line}`,
    note && `note ${note.number}`, n && `no. ${n}`, id && `#${id}`,
  ].filter(Boolean).join(" · ");
  Object.assign($("#status"), { textContent: statusOf(reference), className: isConfirmed(item) ? "confirmed" : "" });
  $("#footnote").hidden = !note;
  $("#reference").hidden = !reference;
  if (note) $("#call").replaceChildren(note.call[0], make("sup", {}, note.number), note.call[1]);
  command("reopen").disabled = !isConfirmed(item);
  const before = isRelabelled(item) && (earlierOf(item) ?? NO_REFERENCE);
  $("#before").hidden = !before;
  if (before) {
    $("#before div").dir = directionOf(before.text);
    $("#before div").replaceChildren(...drawn(before, before.fields, { decorate: named }));
  }
  drawSelection();
  if (note && !store.inNote) centreInNote($("#note .current"));
  drawLater();
}

/** scrollIntoView would move the whole card too, and the buttons away from the pointer. */
function centreInNote(element) {
  const [box, own] = [$("#note"), element].map((each) => each.getBoundingClientRect());
  $("#note").scrollTop += own.top - box.top - Math.max(0, box.height - own.height) / 2;
}

let waiting;
let awaited;

/** What takes a request of its own waits until the focus has come to rest. */
export function drawLater() {
  const { item, version } = store;
  const isCurrent = () => store.item === item && store.version === version;
  const place = JSON.stringify([store.file, item]);
  if (place !== awaited) [$("#pointer").hidden, $("#source pre").textContent] = [true, ""];
  awaited = place;
  clearTimeout(waiting);
  waiting = setTimeout(async () => {
    if ($("#source").open) {
      const { xml } = await request("source", item);
      if (isCurrent()) $("#source pre").textContent = xml;
    }
    if (isCurrent() && referenceOf(item) && noteOf(item)) {
      const pointer = await request("pointer", item);
      if (isCurrent()) drawPointer(pointer);
    }
  }, PAUSE_MS);
}

export const itemAt = ([block, reference]) => ({ block, reference });
export const placeOf = (item) => (noteOf(item) ? `note ${noteOf(item).number}` : `line ${store.blocks[item.block].line}`);

function drawPointer({ is_short: isShort, target, candidates }) {
  const isChosen = "corresp" in referenceOf(store.item).attributes;
  const unresolved = candidates.length > 1 ? `Points to one of ${candidates.length} works.` : "Points to no work that is known.";
  $("#pointer").hidden = false;
  $("#pointer-kind").className = isShort && !target ? "unresolved" : "";
  $("#pointer-kind").textContent = target
    ? `Points to ${placeOf(itemAt(target))}${isChosen ? ", as you chose" : ""}:`
    : isShort ? unresolved : "Read as a full reference.";
  $("#pointer-text").textContent = target ? referenceOf(itemAt(target)).text : "";
}
