// The questions that the page asks.
import { ask, counted, make } from "./dom.js";
import { named } from "./labels.js";
import { request, store } from "./store.js";
import { directionOf, drawn } from "./text.js";

const paragraphs = (...texts) => texts.filter(Boolean).map((text) => make("p", {}, text));

function onEnter(input, job) {
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    job();
  });
}

const HELP = [
  ["Enter", "Accept, and go to the next that is not confirmed"],
  ["Shift+Enter", "Reopen a confirmed reference"],
  ["↑ ↓", "The previous or next reference"],
  ["← →  Home End", "Select a word; with Shift, more words. Or drag."],
  [", .", "Select the previous or next field. Or click its name."],
  ["Alt+← →", "Move the selection's end by one letter; with Shift, its start"],
  ["'", "Select by letter, or by word again"],
  ["A label's key", "Label the selection. On a whole field, this changes its role or level."],
  ["6 7 8 9", "Make the selection another edition. Label its date, title and imprint as usual."],
  ["N", "Give the selection a label of your own, such as siglum"],
  ["Delete", "Take the selection out of its field"],
  ["[ { } ]", "Move the field's start or end by a word. Or drag its edge."],
  ["-  =", "Split the field before the selection; join it with the next"],
  ["o", "Work on the note, where these keys resize, split and remove references"],
  ["m", "Mark the selection in a note as one reference"],
  ["X", "This is no reference: take its tags out of the note, and go on"],
  ["w", "Go to the links: to this reference's, if it has one"],
  ["/  f", "Filter the list; open another file"],
  ["Ctrl+Z  Ctrl+Y", "Undo and redo"],
  ["Ctrl+S  Ctrl+Shift+S", "Save this file; save all files"],
  ["Ctrl+E", "Teach"],
];
const HELP_WITH_LINKS = [
  ["1 to 5", "Link it to that candidate, and go on"],
  ["Enter", "Link it to the candidate that is ringed"],
  ["0", "It cites none of these works"],
  ["-", "It is not a citation"],
  ["Letters, or /", "Search the list and the libraries. Then ↑ ↓ move the ring."],
  ["=", "Make your last choice for the same citation everywhere else"],
  ["Shift+Enter", "Take back a choice, and leave the link to the rules"],
  ["↑ ↓", "The previous or next citation"],
  ["Escape", "Clear the search, or go to the fields"],
  ...HELP.slice(-3),
];

export const showHelp = () => ask("Keys", [make("table", {}, ...(store.view === "links" ? HELP_WITH_LINKS : HELP).map(([keys, effect]) =>
  make("tr", {}, make("td", {}, make("kbd", {}, keys)), make("td", {}, effect))))]);

const choice = (onclick, text, ...more) => make("button", { className: "choice", onclick }, make("bdi", {}, text), ...more);

/** Resolves to a file's number. Each file's progress is read while the list is open. */
export function chooseFile() {
  return ask("Files", (close) => {
    const total = make("p", { className: "caption" });
    const lines = store.files.map((name, file) =>
      choice(() => close(file), name, make("span", { className: "caption" }), make("progress", { value: 0 })));
    (async () => {
      const sums = [0, 0];
      for (const [file, line] of lines.entries()) {
        const found = await request("progress", {}, file).catch((error) => ({ error }));
        if (!line.checkVisibility()) return;
        const [, caption, bar] = line.children;
        caption.textContent = found.error?.message ?? `${found.unsaved ? "unsaved · " : found.restorable ? "work to restore · " : ""}${found.confirmed} of ${found.total}`;
        Object.assign(bar, { max: found.total || 1, value: found.confirmed ?? 0 });
        sums[0] += found.confirmed ?? 0;
        sums[1] += found.total ?? 0;
        total.textContent = `${sums[0]} of ${counted(sums[1], "reference")} confirmed, in ${counted(file + 1, "file")}`;
      }
    })();
    return [total, ...lines];
  });
}

export function askForLabel(suggestion = "") {
  const input = make("input", { value: suggestion, placeholder: "siglum", ariaLabel: "The label" });
  return ask("A label of your own", (close) => {
    onEnter(input, () => close(true));
    input.select();
    return [...paragraphs("It is written as the type of a <seg>, and Teach learns it like any other."), input];
  }, { Label: true, Cancel: undefined }).then((isChosen) => isChosen && input.value.trim());
}

const download = () => make("p", {},
  make("a", { href: `files/${store.file}/download`, download: "" }, "Download your version"), " to keep a copy of it as it is.");

export const askAboutConflict = () => ask("The file has changed on disk", [
  ...paragraphs("Another program has changed it since it was opened here. Nothing has been overwritten."), download(),
], { "Merge and save": "merge", "Discard my changes": "reload", Cancel: undefined });

export const askAboutGone = (renamed) => ask("The file is gone", [
  ...paragraphs(renamed
    ? `${store.files[store.file]} seems to have been renamed to ${renamed}.`
    : `${store.files[store.file]} has been moved, renamed or deleted. Your changes are still here.`),
  download(),
], { ...(renamed && { [`Save as ${renamed}`]: "follow" }), "Make it again under the old name": "anew", Cancel: undefined });

export const askToRestore = ({ time, count }) => ask("Restore unsaved work?", paragraphs(
  `${counted(count, "reference or note", "references or notes")} in this file had changes on `
    + `${new Date(1000 * time).toLocaleString()}, which were not saved.`,
), { Restore: "restore", "Discard them": "forget", "Ask next time": undefined });

export const askToGoOn = ({ kind, message }) => ask(kind === "join" ? "Join the references?" : "Drop these attributes?",
  paragraphs(message), { Cancel: undefined, [kind === "join" ? "Join them" : "Drop them"]: true });

function versionOf(title, side) {
  const references = (side?.references ?? []).map((reference) =>
    make("div", { className: "words", dir: directionOf(reference.text) }, ...drawn(reference, reference.fields, { decorate: named })));
  const xml = side ? make("pre", { dir: "ltr" }, side.xml) : make("p", {}, "It is no longer there, or its words have changed.");
  return make("section", {}, make("h3", {}, title), ...references, xml);
}

/** Resolves to the numbers of the clashes under `mine` and `theirs`, or to undefined. */
export async function askAboutClashes(clashes) {
  const chosen = { mine: [], theirs: [] };
  for (const [at, { number, mine, theirs }] of clashes.entries()) {
    const title = theirs ? `Both versions changed ${theirs.line ? `line ${theirs.line}` : "these links in the text"}` : "This change has no place in the file any more";
    const choice = await ask(`${title}${clashes.length > 1 ? ` (${at + 1} of ${clashes.length})` : ""}`, [
      make("div", { className: "versions" }, versionOf("Yours, from this page", mine), versionOf("On disk", theirs)), download(),
    ], { Cancel: undefined, ...(theirs && { "Keep mine": "mine" }), [theirs ? "Keep the disk's" : "Leave it out"]: "theirs" });
    if (!choice) return undefined;
    chosen[choice].push(number);
  }
  return chosen;
}

const lessonsOf = ({ references, notes }) => counted(references, "reference") + (notes ? ` and ${counted(notes, "note")}` : "");

export const askToKeep = (teaching) => ask(`Teaching from ${lessonsOf(teaching)} lowered the score`, paragraphs(
  ...teaching.scores,
  teaching.verdict === "worse"
    ? "Check that the confirmed references agree with each other, and teach again."
    : "On so few references, a fall of this size may be chance.",
  "Nothing has been saved or relabelled yet.",
), { "Leave it": undefined, "Keep the model anyway": true });

export const showTeaching = (teaching, model, changed) => ask(`Taught from ${lessonsOf(teaching)}`, paragraphs(
  ...teaching.scores,
  teaching.notes && !teaching.withNotes && "What it learnt about the edges of references in notes showed no gain, and was left out.",
  changed
    ? `It changed ${counted(changed, "reference")} in this file, and none that you confirmed or corrected. Undo takes that back.`
    : "It changed no label in this file.",
  store.spared && `It left ${counted(store.spared, "saved reference")} alone, whose labels may have been changed by hand.`,
  `The model is saved as ${model}. Give it as --model next time.`,
), { ...(changed && { "Show what changed": "show" }), Close: undefined, ...(store.spared && { "Relabel those too": "relabel" }) });
