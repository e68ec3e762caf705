// Cuts a text into what can be selected, and draws it. Offsets count code points, as the server's do.
import { make } from "./dom.js";
import { colourOf, NAME_PARTS } from "./labels.js";

const WORD = new RegExp([
  String.raw`(?:https?://|www\.|10\.\d{4,9}/)\S*[^\s.,;:)\]>]`,
  String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]`,
  String.raw`\p{Lu}\p{M}*\.`,
  String.raw`(?:(?!\p{sc=Han})[\p{L}\p{M}\u00ad\u200c\u200d])+[?!]?|\p{N}+`,
].join("|"), "gu");
const LETTER = /\S\p{M}*/gu;
const PAIRS = ["()", "[]", "“”", "«»", "„“"];

function matches(text, pattern) {
  let units = 0;
  let end = 0;
  return [...text.matchAll(pattern)].map((found) => {
    const start = end + [...text.slice(units, found.index)].length;
    units = found.index + found[0].length;
    end = start + [...found[0]].length;
    return { start, end };
  });
}

export const stepsOf = (text, byLetter) => matches(text, byLetter ? LETTER : WORD);
const RIGHT_TO_LEFT = /[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}]+/gu;

/** That of most of its words. dir="auto" would go by the first, which may be a foreign name. */
export function directionOf(text) {
  const leftward = text.match(RIGHT_TO_LEFT)?.length;
  const others = leftward && (text.replace(RIGHT_TO_LEFT, "").replace(/https?:\S+/g, "").match(/\p{L}{2,}/gu) ?? []).length;
  return leftward > others ? "rtl" : "ltr";
}

export const slice = (text, { start, end }) => [...text].slice(start, end).join("");

/** Takes in the other half of a bracket or a quotation mark, if it lies next to the range. */
export function balanced(text, { start, end }) {
  const characters = [...text];
  for (const [opener, closer] of PAIRS) {
    const inside = characters.slice(start, end);
    if (inside.lastIndexOf(opener) > inside.lastIndexOf(closer) && characters[end] === closer) end += 1;
    else if (inside.includes(closer) && !inside.includes(opener) && characters[start - 1] === opener) start -= 1;
  }
  return { start, end };
}

/** Fields in a row that run against the text's direction are read together, as they are printed. */
function withForeignRuns(nodes, direction) {
  const result = [];
  let run = null;
  for (const node of nodes) {
    const hasLetters = /\p{L}/u.test(node.textContent);
    const isForeign = hasLetters && directionOf(node.textContent) !== direction;
    if (hasLetters && !isForeign) run = null;
    if (isForeign && !run) result.push((run = make("bdi", { dir: direction === "ltr" ? "rtl" : "ltr" })));
    if (run && (isForeign || /\p{N}/u.test(node.textContent))) run.append(...result.splice(result.indexOf(run) + 1), node);
    else result.push(node);
  }
  return result;
}

/**
 * The text as nodes, with an element for each span and part. With `steps`, each of those is a
 * piece of its own that knows its offsets, and the spans get grips for moving their edges.
 */
export function drawn({ text, styles }, spans, { steps, selection, decorate } = {}) {
  const characters = [...text];
  const ranges = [...(steps ?? []), ...(selection ? [selection] : [])];
  const cuts = new Set([...styles.flatMap(([, ...ends]) => ends), ...ranges.flatMap((r) => [r.start, r.end])]);

  function pieces(first, last) {
    const nodes = [];
    for (let start = first, end = first + 1; end <= last; end += 1) {
      if (end < last && !cuts.has(end)) continue;
      const style = styles.find(([, from, to]) => from <= start && start < to)?.[0] ?? "";
      const piece = make("span", { className: style }, characters.slice(start, end).join("").replaceAll("\u2028", " "));
      piece.classList.toggle("chosen", Boolean(selection) && selection.start <= start && end <= selection.end);
      if (steps) Object.assign(piece.dataset, { start, end });
      nodes.push(piece);
      start = end;
    }
    return nodes;
  }

  function level(inner, start, end, isTop) {
    const nodes = [];
    for (const span of inner) {
      const element = make("span", {}, ...level(span.parts ?? [], span.start, span.end, false));
      if (NAME_PARTS.includes(span.label)) {
        element.className = span.label;
      } else {
        element.className = `field ${colourOf(span.label)}`;
        element.dir = directionOf(slice(text, span));
        decorate?.(element, span);
      }
      if (steps && isTop) {
        Object.assign(element.dataset, { start: span.start, end: span.end, label: span.label });
        element.prepend(make("span", { className: "grip start" }));
        element.append(make("span", { className: "grip end" }));
      }
      nodes.push(...pieces(start, span.start), element);
      start = span.end;
    }
    return [...nodes, ...pieces(start, end)];
  }

  return withForeignRuns(level(spans, 0, characters.length, true), directionOf(text));
}
