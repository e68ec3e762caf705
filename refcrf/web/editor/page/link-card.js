// Draws a citation beside its candidates, or a work above its citations.
import { fellowsOf, links, standingOf } from "./citations.js";
import { $, counted, make } from "./dom.js";
import { store } from "./store.js";
import { directionOf } from "./text.js";

const SIGNS = { agrees: "✓", "nearly agrees": "≈", conflicts: "✗" };
const MOST_BEFORE_IN_A_ROW = 30;
const percent = (share) => `${Math.round(100 * share)}%`;
const citationsOf = (work) => [...links.citations.values()].filter((one) => one.work === work.key);
const placeOf = ({ line, note }) => `line ${line}${note ? ` · note ${note}` : ""}`;

function inSentence([before, words, after], name = "bdi") {
  return make(name, { dir: directionOf(before + words + after) }, before, before || after ? make("mark", {}, words) : words, after);
}

export function newRow(item) {
  if (!item.sentence) {
    const sign = make("span", { className: "sign", title: "Citations" }, `${citationsOf(item).length}×`);
    return make("div", { className: "row", role: "option" }, sign, make("span", { className: "words", dir: directionOf(item.text) }, item.text));
  }
  const [before, ...rest] = item.sentence;
  const lead = before.length > MOST_BEFORE_IN_A_ROW ? `…${before.slice(-MOST_BEFORE_IN_A_ROW).replace(/^\S*/, "")}` : before;
  const [className, sign] = item.problem ? ["low", item.confidence >= 0.01 ? percent(item.confidence) : "?"] : item.choice ? ["confirmed", "✓"] : ["", item.work ? "→" : "–"];
  return make("div", { className: "row", role: "option" },
    make("span", { className: `sign ${className}` }, sign), Object.assign(inSentence([lead, ...rest], "span"), { className: "words" }));
}

/** What was searched for, or else the work that it points to and the other candidates. */
export function choicesFor(citation, found) {
  if (found) return found;
  const linked = citation.work ? [citation.candidates.find(({ key }) => key === citation.work) ?? { key: citation.work }] : [];
  return [...linked, ...citation.candidates.filter(({ key }) => key !== citation.work)].slice(0, 5)
    .map((candidate) => ({ ...links.works.get(candidate.key), ...candidate }));
}

function candidateButton({ key, text, place, probability, evidence = [] }, shortcut, isLinked) {
  const verdicts = evidence.toSorted((a, b) => Object.keys(SIGNS).indexOf(b[1]) - Object.keys(SIGNS).indexOf(a[1]))
    .map(([field, verdict]) => make("span", { className: verdict.split(" ")[0], title: verdict }, `${SIGNS[verdict]} ${field}`));
  const button = make("button", { className: "choice" }, make("kbd", {}, shortcut),
    make("div", {}, make("bdi", { dir: directionOf(text) }, text), make("span", { className: "evidence" }, ...verdicts, make("span", {}, place))),
    make("span", { className: "caption" }, [isLinked && "linked", probability !== undefined && percent(probability)].filter(Boolean).join(" · ")));
  Object.assign(button.dataset, { work: key, goesOn: "" });
  return button;
}

function drawCitation(citation, { found, ringed }) {
  const buttons = choicesFor(citation, found).map((work, at) => candidateButton(work, found ? "" : `${at + 1}`, work.key === citation.work));
  Object.assign($("#link-status"), { textContent: standingOf(citation), className: citation.problem ? "unresolved" : "" });
  const others = fellowsOf(citation.key).filter((one) => one.work).length;
  $("#sentence").replaceChildren(inSentence(citation.sentence, "div"));
  if (others) $("#sentence").append(make("div", { className: "caption" }, `These words cite ${counted(others, "other work")} too. A choice here keeps ${others > 1 ? "them" : "it"}.`));
  const nothing = make("p", { className: "caption" }, found ? "No work has these words." : "There is no candidate.");
  $("#candidates").replaceChildren(...(buttons.length ? buttons : [nothing]));
  buttons[ringed]?.classList.add("current");
  if (found) buttons[ringed]?.scrollIntoView({ block: "nearest" });
  $("[data-command=take]").disabled = !buttons.length;
  $("[data-command=unsettle]").disabled = !citation.choice;
}

function drawWork(work) {
  const buttons = citationsOf(work).map((citation) => {
    const button = make("button", { className: "choice" }, inSentence(citation.sentence), make("span", { className: "caption" }, placeOf(citation)));
    button.dataset.citation = citation.key;
    return button;
  });
  Object.assign($("#link-status"), { textContent: buttons.length ? counted(buttons.length, "citation") : "Never cited in this file", className: "" });
  $("#sentence").replaceChildren(make("div", { dir: directionOf(work.text) }, work.text));
  $("#candidates").replaceChildren(...buttons);
}

function drawOffer(offer) {
  const count = (places) => places.flatMap(({ keys }) => keys).length;
  const places = offer?.places ?? [];
  const elsewhere = places.filter(({ file }) => file !== store.file);
  $("#offer").hidden = !places.length;
  if (!places.length) return;
  $("#offer span").replaceChildren("“", make("bdi", {}, offer.words), `” stands in ${counted(count(places), "more place")}`,
    elsewhere.length ? `, ${count(elsewhere)} of them in ${counted(elsewhere.length, "other file")}.` : ".");
}

export function drawLink(item, queue) {
  const nothing = $("#link-show").value === "doubtful" ? "No link needs checking." : "There is none.";
  const hint = store.isLinking ? "" : " For citations in the running text, start refcrf edit with --link.";
  $("#link").hidden = !item;
  $("#no-link").textContent = item ? "" : links.version ? nothing + hint : "Resolving the citations…";
  drawOffer(queue.offer);
  if (!item) return;
  $("#link-where").textContent = `${queue.rank + 1} of ${queue.rows.length} · ${item.sentence ? placeOf(item) : item.place}`;
  $("#search").hidden = $("#link-controls").hidden = !item.sentence;
  if (item.sentence) drawCitation(item, queue);
  else drawWork(item);
}
