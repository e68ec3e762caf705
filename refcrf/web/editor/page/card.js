// Draws the item in focus, and the state of the file.
import { citationOf, links, refreshSoon, standingOf } from "./citations.js";
import { $, counted, make } from "./dom.js";
import { colourOf, houseLabels, KEYS, named, nameOf, ROWS } from "./labels.js";
import { earlierOf, isRelabelled, rankOf, rows } from "./list.js";
import {
  allItems, CERTAIN, confidenceOf, doubtfulField, isConfirmed, noteOf, referenceOf, request, spansUnder, store, surface,
} from "./store.js";
import { directionOf, drawn, slice, stepsOf } from "./text.js";

const PAUSE_MS = 120;
const NO_REFERENCE = { text: "No reference was marked here.", styles: [], fields: [] };
const command = (name) => $(`[data-command=${name}]`);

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
      buttons.at(-1).dataset.command = "houseLabel";
    }
    return [make("span", { className: "caption" }, name), make("div", { className: "tools" }, ...buttons)];
  }));
}

export function drawHeader() {
  const references = allItems().map(referenceOf).filter(Boolean);
  const confirmed = references.filter((one) => one.status === "confirmed").length;
  const isUnsaved = store.unsaved.has(store.file);
  document.title = `${isUnsaved ? "• " : ""}${store.files[store.file]} – refcrf edit`;
  $("#file-name").textContent = store.files[store.file];
  $("#file").disabled = store.files.length < 2;
  Object.assign($("#progress progress"), { max: references.length || 1, value: confirmed });
  $("#count").textContent = `${confirmed.toLocaleString("en")} of ${references.length.toLocaleString("en")} confirmed`;
  command("undo").disabled = !store.canUndo;
  command("redo").disabled = !store.canRedo;
  $("#save").classList.toggle("primary", isUnsaved);
  const added = [store.unconfirmed && counted(store.unconfirmed, "unconfirmed label"), store.isLinking && "links"].filter(Boolean);
  $("#saving").textContent = added.length && !store.unlabelled ? `Save writes ${added.join(" and ")}` : "";
  command("fields").ariaPressed = store.view === "fields";
  command("links").ariaPressed = store.view === "links";
  document.body.dataset.view = store.view;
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
  if (note) $("#call").dir = directionOf(note.call.join(""));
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
  const [box, one] = [$("#note"), element].map((each) => each.getBoundingClientRect());
  $("#note").scrollTop += one.top - box.top - Math.max(0, box.height - one.height) / 2;
}

let waiting;

/** What takes a request of its own waits until the focus has come to rest. */
export function drawLater() {
  const { item, version } = store;
  clearTimeout(waiting);
  drawPointer();
  waiting = setTimeout(async () => {
    if (store.item !== item) return;
    if (referenceOf(item) && noteOf(item)) refreshSoon();
    const { xml = "" } = $("#source").open ? await request("source", { block: item.block }) : {};
    if (store.item === item && store.version === version) $("#source pre").textContent = xml;
  }, PAUSE_MS);
}

document.addEventListener("resolved", drawPointer);

function drawPointer() {
  const citation = store.item && citationOf(store.item);
  $("#pointer").hidden = !citation;
  if (!citation) return;
  $("#pointer-kind").className = citation.problem ? "unresolved" : "";
  $("#pointer-kind").textContent = standingOf(citation) + (citation.work ? ":" : ".");
  $("#pointer-text").textContent = links.works.get(citation.work)?.text ?? "";
}
