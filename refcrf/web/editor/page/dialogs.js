// The questions that the page asks.
import { itemAt, placeOf } from "./card.js";
import { ask, counted, make } from "./dom.js";
import { hasWords, queryOf } from "./list.js";
import { allItems, isSame, referenceOf, request, store } from "./store.js";

const MOST_CHOICES = 40;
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
  ["w", "Choose the work that a short form points to"],
  ["/  f", "Filter the list; open another file"],
  ["Ctrl+Z  Ctrl+Y", "Undo and redo"],
  ["Ctrl+S  Ctrl+E", "Save; teach"],
];

export const showHelp = () => ask("Keys", [make("table", {}, ...HELP.map(([keys, effect]) =>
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
        caption.textContent = found.error?.message ?? `${found.unsaved ? "unsaved · " : ""}${found.confirmed} of ${found.total}`;
        Object.assign(bar, { max: found.total || 1, value: found.confirmed ?? 0 });
        sums[0] += found.confirmed ?? 0;
        sums[1] += found.total ?? 0;
        total.textContent = `${sums[0]} of ${counted(sums[1], "reference")} confirmed, in ${counted(file + 1, "file")}`;
      }
    })();
    return [total, ...lines];
  });
}

/** Resolves to {target}, which is null for leaving it to the rules. */
export async function chooseWork() {
  const { candidates, full } = await request("pointer", store.item);
  const isEarlier = (item) => item.block < store.item.block || (item.block === store.item.block && item.reference < store.item.reference);
  const others = allItems().filter((item) => referenceOf(item) && !isSame(item, store.item));
  const first = candidates.map(itemAt);
  const isFull = new Set(full.map(String));
  const works = [...first, ...[...others.filter(isEarlier).reverse(), ...others.filter((item) => !isEarlier(item))]
    .filter((item) => isFull.has(`${item.block},${item.reference}`) && !first.some((own) => isSame(own, item)))];
  return ask("Which work does it point to?", (close) => {
    const found = make("div");
    const input = make("input", { type: "search", placeholder: "Filter", ariaLabel: "Filter the works", dir: "auto" });
    input.oninput = () => {
      const query = queryOf(input);
      found.replaceChildren(...works.filter((item) => hasWords(item, query)).slice(0, MOST_CHOICES).map((item) =>
        choice(() => close({ target: [item.block, item.reference] }), referenceOf(item).text,
          make("span", { className: "caption" }, placeOf(item)))));
    };
    onEnter(input, () => found.firstChild?.click());
    input.oninput();
    return [input, found];
  }, { Cancel: undefined, "Leave it to the rules": { target: null } });
}

export function askForLabel(suggestion = "") {
  const input = make("input", { value: suggestion, placeholder: "siglum", ariaLabel: "The label" });
  return ask("A label of your own", (close) => {
    onEnter(input, () => close(true));
    input.select();
    return [...paragraphs("It is written as the type of a <seg>, and Teach learns it like any other."), input];
  }, { Label: true, Cancel: undefined }).then((isChosen) => isChosen && input.value.trim());
}

export function askAboutConflict(clashes) {
  const link = make("a", { href: `files/${store.file}/download`, download: "" }, "Download your version");
  const text = clashes
    ? `Both versions changed the ${clashes.length > 1 ? "references at lines" : "reference at line"} ${clashes.join(", ")}. `
      + "A merge keeps the disk's version there, and your other corrections."
    : "Another program has changed it since it was opened here. Nothing has been overwritten.";
  return ask("The file has changed on disk", [...paragraphs(text), make("p", {}, link, " to keep a copy of it as it is.")], {
    [clashes ? "Merge the rest and save" : "Merge and save"]: "merge",
    "Discard my changes": "reload",
    Cancel: undefined,
  });
}

export function showTeaching(teaching, changed) {
  const gain = (what, before, after) =>
    before !== null && `${what} went from ${(100 * before).toFixed(1)} to ${(100 * after).toFixed(1)}.`;
  const gains = [
    gain("On confirmed references that it had not seen, its field F1", teaching.before, teaching.after),
    gain("Its F1 for the edges of references in notes", teaching.notes_before, teaching.notes_after),
  ].filter(Boolean);
  const notes = teaching.notes ? ` and ${counted(teaching.notes, "note")}` : "";
  const lessons = counted(teaching.references, "reference") + notes;
  if (teaching.kept === "nothing") {
    return ask(`Teaching from ${lessons} made the model worse`, paragraphs(
      ...gains,
      "So this model was not saved, and nothing was relabelled.",
      "Check that the confirmed references agree with each other, confirm some more, and teach again.",
    ));
  }
  return ask(`Taught from ${lessons}`, paragraphs(
    ...gains,
    !gains.length && "That is too few to measure the gain.",
    gains.length && !teaching.helped && teaching.kept === "all" && "Teaching did not help yet. Correct and confirm some more.",
    teaching.kept === "fields" && "What it learnt about the edges of references in notes showed no gain, and was neither saved nor used.",
    changed
      ? `It changed ${counted(changed, "reference")} in this file, and none that you confirmed or corrected. Undo takes that back.`
      : "It changed no label in this file.",
    `The model is saved as ${store.model}. Give it as --model next time.`,
  ), changed ? { "Show what changed": true, Close: undefined } : undefined);
}
