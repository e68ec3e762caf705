// The file's citations and works, as the server last resolved them.
import { $, say } from "./dom.js";
import { itemsOf, referenceOf, request, store } from "./store.js";

const LEAST_PAUSE_MS = 400;
const PROBLEMS = {
  unlisted: "No work fits",
  ambiguous: "Several works fit",
  year: "The year differs",
  edition: "The edition differs",
  spelling: "The name is spelt otherwise",
  conflict: "Its link leads to another work than its words",
  lacking: "It is not in the library",
  "no-doi": "Its DOI is not at Crossref",
  "other-doi": "Its DOI is that of another work",
  doubtful: "A doubtful link",
};

export const links = { version: 0, citations: new Map(), works: new Map() };

function setLinks({ version, citations, works }) {
  const byKey = (items) => new Map(items.map((item) => [item.key, item]));
  Object.assign(links, { version, citations: byKey(citations), works: byKey(works) });
  document.dispatchEvent(new Event("resolved"));
}

export const forgetLinks = () => setLinks({ version: 0, citations: [], works: [] });

export function standingOf({ problem, choice, work, pointers, candidates }) {
  if (problem === "broken") return `Unresolved: it points to ${pointers.join(" ")}, which is gone`;
  if (choice === "no-work") return "Cites none of the works, as you chose";
  if (choice === "no-citation") return "Not a citation, as you chose";
  if (problem === "ambiguous" && candidates.length === 1) return "One work fits, but not well enough";
  if (problem) return PROBLEMS[problem] ?? problem;
  if (choice && !work) return "Linked, as you chose";
  return work ? `Points to ${links.works.get(work).place}${choice ? ", as you chose" : ""}` : "Read as a first citation";
}

export function citationOf(item) {
  const letters = (text) => text?.replace(/\s/g, "");
  const words = letters(referenceOf(item)?.text);
  const twins = itemsOf(item.block).filter((other) => other.reference < item.reference && letters(referenceOf(other).text) === words);
  return [...links.citations.values()]
    .filter((one) => one.block === item.block && one.key.endsWith("/0") && letters(one.sentence[1]) === words)[twins.length];
}

/** The other citations that the same words make, as in "[3–5]". */
export function fellowsOf(key) {
  const name = key.replace(/\d+$/, "");
  return [...links.citations.values()].filter((one) => one.key !== key && one.key.startsWith(name));
}

export function drawDoubts() {
  const doubts = [...links.citations.values()].filter((one) => one.problem).length;
  $("#doubts").textContent = doubts ? ` (${doubts})` : "";
}

let timer;
let pause = LEAST_PAUSE_MS;

/** An answer from before the last change would take a choice off the screen. */
export async function refreshLinks() {
  clearTimeout(timer);
  if (links.version === store.version) return;
  const [{ file }, start] = [store, performance.now()];
  const answer = await request("links");
  pause = Math.max(LEAST_PAUSE_MS, 2 * (performance.now() - start));
  if (file === store.file && (answer.version >= store.version || !links.version)) setLinks(answer);
}

/** The longer a file takes to resolve, the longer its editor must have been still. */
export function refreshSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => refreshLinks().catch((error) => say(error.message, true)), links.version ? pause : 0);
}
