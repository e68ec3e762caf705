// The queue of links, and what its commands do.
import { show as showFields, take } from "./actions.js";
import { drawHeader } from "./card.js";
import { citationOf, drawDoubts, fellowsOf, links, refreshLinks, refreshSoon } from "./citations.js";
import { $, counted, focusWork, meanwhile, say } from "./dom.js";
import { choicesFor, drawLink, newRow } from "./link-card.js";
import { Scroller } from "./scroller.js";
import { request, send, store } from "./store.js";

/** Rows are keys. They keep their places until another kind is shown; new doubts join the end. */
const queue = { show: "doubtful", rows: [], rank: 0, ringed: 0, found: null, query: "", offer: null };

const showsWorks = () => ["works", "uncited"].includes(queue.show);
const itemOf = (key) => (showsWorks() ? links.works : links.citations).get(key);
const current = () => itemOf(queue.rows[queue.rank]);
const scroller = new Scroller($("#link-list"), itemOf, (key) => newRow(itemOf(key)));

/** That the library lacks a work which nothing in it resembles is hardly in doubt. */
const urgency = ({ problem, confidence }) => (problem === "lacking" && confidence < 0.01 ? 1 : confidence);

function wanted() {
  const citations = [...links.citations.values()];
  const cited = new Set(citations.map((one) => one.work));
  const works = [...links.works.values()];
  return {
    doubtful: citations.filter((one) => one.problem).sort((a, b) => urgency(a) - urgency(b)),
    all: citations,
    works: works.filter((work) => work.listed || cited.has(work.key)),
    uncited: works.filter((work) => work.listed && !cited.has(work.key)),
  }[queue.show].map((item) => item.key);
}

export function drawQueue() {
  scroller.draw(queue.rows, queue.rank);
  const open = queue.rows.filter((key) => itemOf(key).problem).length;
  $("#link-shown").textContent = showsWorks() ? counted(queue.rows.length, "work") : `${counted(queue.rows.length, "citation")}, ${open} to check`;
}

function drawAll() {
  drawHeader();
  drawDoubts();
  drawQueue();
  drawLink(current(), queue);
}

export function goTo(rank) {
  Object.assign(queue, { rank: Math.max(0, Math.min(rank, queue.rows.length - 1)), ringed: 0, found: null, query: "" });
  $("#search").value = "";
  show();
  focusWork();
}

/** In a small window, the cited words and the first candidate are both in sight. */
export function show() {
  scroller.reveal(queue.rows, queue.rank);
  drawAll();
  $("#sentence mark")?.scrollIntoView({ block: "center" });
  $("#link-card").scrollTop = 0;
  $("#candidates .current")?.scrollIntoView({ block: "nearest" });
}

export function rearrange() {
  queue.show = $("#link-show").value;
  queue.rows = wanted();
  goTo(0);
}

function follow() {
  const key = queue.rows[queue.rank];
  queue.rows = [...new Set([...queue.rows.filter(itemOf), ...wanted()])];
  queue.rank = queue.rows.includes(key) ? queue.rows.indexOf(key) : Math.max(0, Math.min(queue.rank, queue.rows.length - 1));
  drawAll();
}

document.addEventListener("resolved", follow);

export function refresh() {
  queue.offer = null;
  return refreshLinks();
}

/** At this citation, or else at the reference in focus if it is one, or else at the first doubt. */
export async function enter(key) {
  const item = store.view === "fields" && store.item;
  store.view = "links";
  if (!links.version) Object.assign(queue, { rows: [], offer: null });
  drawAll();
  await meanwhile("Resolving the citations…", refreshLinks());
  key ??= item ? citationOf(item)?.key : undefined;
  if (key) $("#link-show").value = queue.show = links.citations.get(key).problem ? "doubtful" : "all";
  queue.rows = wanted();
  goTo(queue.rows.indexOf(key));
}

export function leave() {
  if ($("#search").value || document.activeElement === $("#search")) return goTo(queue.rank);
  store.view = "fields";
  showFields();
  focusWork();
}

export function go(direction) {
  if (!queue.found) return goTo(queue.rank + direction);
  queue.ringed = Math.max(0, Math.min(queue.ringed + direction, queue.found.length - 1));
  drawLink(current(), queue);
}

export async function search() {
  const query = $("#search").value.trim();
  if (!current() || showsWorks() || query === queue.query) return;
  const { found } = query ? await request("search", { key: current().key, query }) : {};
  Object.assign(queue, { found, query, ringed: 0 });
  drawLink(current(), queue);
}

export function takeCandidate(rank = queue.ringed) {
  if (!current() || showsWorks()) return;
  const work = choicesFor(current(), queue.found)[rank];
  return work ? choose(work.key) : say("There is no such candidate. Type to search, or press 0 for none.");
}

/** Until the server has resolved the file again, the page shows what was chosen. */
function showChosen(keys, choice) {
  const isWork = !["no-work", "no-citation"].includes(choice);
  for (const key of keys.filter((one) => links.citations.has(one))) {
    links.citations.set(key, { ...links.citations.get(key), problem: "", choice: isWork ? "chosen" : choice, work: isWork ? choice : null });
  }
  refreshSoon();
}

function goOn(from) {
  const ranks = [...queue.rows.keys()];
  const next = [...ranks.slice(from), ...ranks.slice(0, from)].find((rank) => itemOf(queue.rows[rank]).problem);
  if (next === undefined) say("No link is left to check.");
  goTo(queue.show === "all" ? from : next ?? queue.rank);
}

/** `choice` is a work's key, no-work, no-citation, or nothing for leaving it to the rules. */
export async function choose(choice) {
  if (!current() || showsWorks()) return;
  const { key, sentence } = current();
  const found = queue.found?.find((work) => work.key === choice);
  take(await send("settle", { key, choice }));
  queue.offer = null;
  if (!choice) return refresh();
  if (found) links.works.set(choice, found);
  // The works of one citation are numbered anew when one of them goes.
  if (fellowsOf(key).length) await refreshLinks();
  else showChosen([key], choice);
  goOn(queue.rank + 1);
  const offer = { words: sentence[1], places: [] };
  offer.ready = request("alike", { key, choice }).then(({ places }) => {
    offer.places = places;
    if (queue.offer === offer) drawLink(current(), queue);
  }, () => {});
  queue.offer = offer;
}

export async function everywhere() {
  await queue.offer?.ready;
  const places = queue.offer?.places ?? [];
  if (!places.length) return say("Your last choice fits no other citation.");
  for (const { file, keys, choice } of places) {
    const answer = await request("spread", { keys, choice, version: file === store.file ? store.version : 0 }, file);
    if (answer.unsaved) store.unsaved.add(file);
    if (file !== store.file) continue;
    take(answer);
    showChosen(keys, choice);
  }
  queue.offer = null;
  goOn(queue.rank);
  const isElsewhere = places.some(({ file }) => file !== store.file);
  say(`Settled ${places.flatMap(({ keys }) => keys).length} more.${isElsewhere ? " Ctrl+Shift+S saves all files." : ""}`);
}

/** After undo or redo, the citation that it changed. */
export async function showUndone() {
  const before = new Map(links.citations);
  await refresh();
  const rank = queue.rows.findIndex((key) => ["choice", "work"].some((name) => before.get(key)?.[name] !== links.citations.get(key)?.[name]));
  if (rank >= 0) goTo(rank);
}
