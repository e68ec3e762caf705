// Binds keys and buttons to commands, and starts the page.
import * as actions from "./actions.js";
import { drawLater, drawSelection } from "./card.js";
import { showHelp } from "./dialogs.js";
import { $, $$, focusWork, make, say } from "./dom.js";
import * as files from "./files.js";
import { KEYS } from "./labels.js";
import * as linking from "./linking.js";
import { drawList, rows } from "./list.js";
import * as selection from "./selection.js";
import { noteOf, referenceOf, spansUnder, store } from "./store.js";

const selecting = (change) => (event) => {
  change(event);
  actions.followSelection();
  drawSelection();
};

/** An arrow goes the way that it points, also in text that runs from right to left. */
const arrow = (direction) => selecting((event) => {
  const onward = $(store.inNote ? "#note" : "#reference").matches(":dir(rtl)") ? -direction : direction;
  if (event.altKey) selection.refine(event.shiftKey ? "start" : "end", onward);
  else selection.step(onward, event.shiftKey);
});

function switchSurface() {
  if (!noteOf(store.item) || !referenceOf(store.item)) return;
  const [start, end] = referenceOf(store.item).extent;
  if (store.inNote) return actions.focus({ ...store.item, reference: spansUnder(store.selection)[0]?.reference ?? store.item.reference });
  Object.assign(store, { inNote: true, selection: { start, end } });
  drawSelection();
}

async function travel(job) {
  await actions.travel(job);
  if (store.view === "links") await linking.showUndone();
}

// Each command's keys, of which its button shows the first, and what it does.
const OF_FILE = {
  save: ["Ctrl+S", files.save],
  saveAll: ["Ctrl+Shift+S", files.saveAll],
  undo: ["Ctrl+Z", () => travel("undo")],
  redo: ["Ctrl+Y", "Ctrl+Shift+Z", () => travel("redo")],
  teach: ["Ctrl+E", actions.teach],
  files: ["f", files.switchFile],
  help: ["?", showHelp],
  filter: ["/", () => $("#filter").select()],
  links: ["w", () => linking.enter()],
};
const OF_ITEM = {
  accept: ["Enter", actions.accept],
  reopen: ["Shift+Enter", actions.reopen],
  previous: ["↑", () => actions.go(-1)],
  next: ["↓", () => actions.go(1)],
  left: ["←", arrow(-1)],
  right: ["→", arrow(1)],
  first: ["Home", selecting((event) => selection.toEdge(-1, event.shiftKey))],
  last: ["End", selecting((event) => selection.toEdge(1, event.shiftKey))],
  previousField: [",", selecting(() => selection.stepField(-1))],
  nextField: [".", selecting(() => selection.stepField(1))],
  deselect: ["Escape", selecting(() => selection.select(null))],
  letters: ["'", selecting(() => (store.byLetter = !store.byLetter))],
  clear: ["Del", "Backspace", () => actions.correct("clear")],
  split: ["-", () => actions.correct("split")],
  join: ["=", "+", () => actions.correct("join")],
  startOut: ["[", () => actions.moveEdge("start", -1)],
  startIn: ["{", () => actions.moveEdge("start", 1)],
  endIn: ["}", () => actions.moveEdge("end", -1)],
  endOut: ["]", () => actions.moveEdge("end", 1)],
  houseLabel: ["N", actions.houseLabel],
  surface: ["o", switchSurface],
  mark: ["m", actions.mark],
  reject: ["X", actions.reject],
};
const OF_LINKS = {
  fields: ["Escape", linking.leave],
  take: ["Enter", () => linking.takeCandidate()],
  none: ["0", () => linking.choose("no-work")],
  noCitation: ["-", () => linking.choose("no-citation")],
  unsettle: ["Shift+Enter", () => linking.choose("")],
  everywhere: ["=", "+", linking.everywhere],
  previousLink: ["↑", () => linking.go(-1)],
  nextLink: ["↓", () => linking.go(1)],
  search: ["/", () => $("#search").select()],
};
const KEY_NAMES = { ArrowUp: "↑", ArrowDown: "↓", ArrowLeft: "←", ArrowRight: "→", Delete: "Del" };

const withItem = (job) => (event) => store.item && job(event);
const commands = new Map();
const byKey = new Map([...KEYS].map(([label, key]) => [key, withItem(() => actions.label(label))]));
const byKeyInLinks = new Map([1, 2, 3, 4, 5].map((rank) => [`${rank}`, () => linking.takeCandidate(rank - 1)]));
for (const [name, entry] of Object.entries({ ...OF_FILE, ...OF_ITEM, ...OF_LINKS })) {
  commands.set(name, name in OF_ITEM ? withItem(entry.at(-1)) : entry.at(-1));
  for (const key of entry.slice(0, -1)) {
    if (!(name in OF_LINKS)) byKey.set(key, commands.get(name));
    if (name in OF_LINKS || (name in OF_FILE && !/^[a-z]$/.test(key))) byKeyInLinks.set(key, commands.get(name));
  }
  $$(`[data-command=${name}]`).forEach((button) => button.append("", make("kbd", {}, entry[0].replace("Escape", "Esc"))));
}

// Commands run one after another, so that quick keys act on what the one before has left.
let queue = Promise.resolve();
let pending = 0;

function run(job) {
  pending += 1;
  document.body.ariaBusy = true;
  queue = queue.then(job).catch(async (error) => {
    if (error.kind === "stale") await files.openFile().catch(() => {});
    say(error.message, true);
  }).finally(() => {
    pending -= 1;
    document.body.ariaBusy = pending > 0;
  });
}

/** On a keyboard for another script, a key counts as the Latin letter in its place. */
function keyOf(event) {
  const isForeign = /^Key/.test(event.code) && /^[^ -~]$/u.test(event.key) && !event.altKey;
  const letter = event.shiftKey ? event.code.slice(3) : event.code.slice(3).toLowerCase();
  const key = isForeign ? letter : KEY_NAMES[event.key] ?? event.key;
  if ((event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph")) {
    return `Ctrl+${event.shiftKey ? "Shift+" : ""}${key.toUpperCase()}`;
  }
  if (event.altKey && /^[\w]$/.test(key)) return "";
  return key === "Enter" && event.shiftKey ? "Shift+Enter" : key;
}

function moveInDialog(event) {
  const stops = [...$("#dialog").querySelectorAll("input, .choice")];
  const direction = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!direction || !stops.length) return;
  event.preventDefault();
  stops[stops.indexOf(document.activeElement) + direction]?.focus();
}

document.addEventListener("keydown", (event) => {
  if (event.defaultPrevented) return;
  if ($("#dialog").open) return moveInDialog(event);
  const key = keyOf(event);
  const keys = store.view === "links" ? byKeyInLinks : byKey;
  const isTyping = event.target.matches("input, select") && !/^Ctrl\+(Shift\+)?S$/.test(key);
  const isInSearch = event.target === $("#search");
  if (store.view === "links" && !isTyping && /^\p{L}$/u.test(key)) {
    $("#search").focus(); // the letter goes there
  } else if (isTyping && !(isInSearch && ["Enter", "Escape", "↑", "↓"].includes(key))) {
    if (key === "Enter" || key === "Escape" || (key === "↓" && event.target.matches("input"))) {
      event.preventDefault();
      focusWork();
    }
  } else if (keys.has(key) && !(key === "Enter" && event.target.matches("button, summary"))) {
    event.preventDefault();
    // A key that is held down must not decide anything unseen.
    if (!(event.repeat && /^(Enter|X|[0-5-])$/.test(key))) run(() => keys.get(key)(event));
  }
});

document.addEventListener("click", (event) => {
  const { command, label, work, citation, goesOn } = event.target.closest("button")?.dataset ?? {};
  if (!(command || label || work || citation)) return;
  focusWork();
  // The second click of a double click would land on the next item, which nobody has seen.
  if (goesOn !== undefined && event.detail > 1) return;
  if (work) run(() => linking.choose(work));
  else if (citation) run(() => linking.enter(citation));
  else run(() => (command ? commands.get(command)(event) : actions.label(label)));
});

for (const [surface, inNote] of [["#reference", false], ["#note", true]]) {
  selection.followPointer($(surface), {
    enter: () => store.inNote === inNote || Object.assign(store, { inNote, selection: null }),
    redraw: selecting(() => {}),
    move: (at, range) => run(() => actions.correct("move", { at }, range)),
  });
}

$("#list").addEventListener("scroll", drawList);
$("#list").addEventListener("click", (event) => {
  const item = rows[event.target.closest(".row")?.dataset.rank];
  if (item) run(() => (actions.focus(item), $("#card").focus()));
});
for (const control of ["#filter", "#show", "#order"]) $(control).addEventListener("input", () => run(actions.rearrange));
for (const control of ["#show", "#order", "#link-show"]) {
  // After a choice by mouse, the keys go back to the reference.
  $(control).addEventListener("change", ({ target }) => target.matches(":hover") && focusWork());
}
$("#source").addEventListener("toggle", drawLater);
$("#search").addEventListener("input", () => run(linking.search));
$("#link-show").addEventListener("input", () => run(linking.rearrange));
$("#link-list").addEventListener("scroll", linking.drawQueue);
$("#link-list").addEventListener("click", ({ target }) => target.closest(".row") && run(() => linking.goTo(Number(target.closest(".row").dataset.rank))));
addEventListener("resize", () => store.version && (store.view === "links" ? linking.show() : actions.show()));
addEventListener("focus", () => run(files.followDisk));
addEventListener("beforeunload", (event) => (store.unsaved.size || pending) && event.preventDefault());

run(files.start);
