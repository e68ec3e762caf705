// Selecting by key and by pointer. A selection is {start, end}, and remembers its anchor and head.
import { spansUnder, store, surface } from "./store.js";
import { balanced, stepsOf } from "./text.js";

const steps = (byLetter = store.byLetter) => stepsOf(surface().source.text, byLetter);

function between(anchor, head) {
  const range = { start: Math.min(anchor.start, head.start), end: Math.max(anchor.end, head.end) };
  return { ...(store.byLetter ? range : balanced(surface().source.text, range)), anchor, head };
}

function beside(ranges, range, direction) {
  if (!range) return ranges.at(direction > 0 ? 0 : -1);
  return direction > 0
    ? ranges.find((one) => one.start >= range.end)
    : ranges.findLast((one) => one.end <= range.start);
}

export function select(range) {
  store.selection = range ? { start: range.start, end: range.end } : null;
}

/** From a whole field, a step goes to its own first or last word. */
export function step(direction, extend) {
  const { selection } = store;
  const inside = steps().filter((one) => selection && one.end > selection.start && one.start < selection.end);
  const [near, far] = direction > 0 ? [inside[0], inside.at(-1)] : [inside.at(-1), inside[0]];
  if (extend && near) {
    const head = selection.head ?? far;
    const anchor = selection.anchor ?? near;
    store.selection = between(anchor, beside(steps(), head, direction) ?? head);
  } else if (inside.length > 1 && !selection.head) {
    select(near);
  } else {
    select(beside(steps(), selection, direction) ?? selection);
  }
}

export function stepField(direction) {
  const { spans } = surface();
  select(beside(spans, store.selection, direction) ?? beside(spans, null, direction));
}

export function toEdge(direction, extend) {
  const last = beside(steps(), null, -direction);
  if (last && extend && store.selection) store.selection = between(store.selection.anchor ?? store.selection, last);
  else select(last);
}

/** The range with one edge a word or a letter further on, or undefined if nothing would be left. */
export function shifted(range, edge, direction, byLetter = store.byLetter) {
  const places = steps(byLetter).map((one) => one[edge]);
  const place = direction > 0 ? places.find((at) => at > range[edge]) : places.findLast((at) => at < range[edge]);
  const moved = { start: range.start, end: range.end, [edge]: place };
  return moved.start < moved.end ? moved : undefined;
}

export function refine(edge, direction) {
  if (store.selection) select(shifted(store.selection, edge, direction, true) ?? store.selection);
}

const rangeOf = (element) => ({ start: Number(element.dataset.start), end: Number(element.dataset.end) });

/** The word under the pointer, or beside the separator under it. */
function stepAt(container, event, anchor) {
  const piece = document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-start]:not(.field)");
  if (!container.contains(piece)) return undefined;
  const range = rangeOf(piece);
  return steps().find((one) => one.start < range.end && range.start < one.end)
    ?? (anchor && beside(steps(), range, range.start >= anchor.end ? -1 : 1));
}

/** Drag over words to select them, click a field's name for all of it, or drag its edge. */
export function followPointer(container, { enter, redraw, move }) {
  let drag = null;
  container.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const field = event.target.closest(".field[data-start]");
    const word = (enter(), stepAt(container, event));
    if (event.target.matches(".grip")) {
      const { start, end } = rangeOf(field);
      const kept = event.target.matches(".start") ? end - 1 : start;
      drag = { anchor: { start: kept, end: kept + 1 }, at: start };
      select({ start, end });
    } else if (word) {
      const anchor = event.shiftKey && store.selection ? store.selection.anchor ?? store.selection : word;
      drag = { anchor };
      store.selection = between(anchor, word);
    } else {
      select(field && rangeOf(field));
    }
    container.setPointerCapture(event.pointerId);
    redraw();
  });
  container.addEventListener("pointermove", (event) => {
    const word = drag && stepAt(container, event, drag.anchor);
    if (word && word.start !== store.selection.head?.start) {
      store.selection = between(drag.anchor, word);
      redraw();
    }
  });
  container.addEventListener("pointerup", () => {
    if (drag?.at !== undefined && store.selection.head) move(drag.at, store.selection);
    drag = null;
  });
  container.addEventListener("pointercancel", () => (drag = null));
  container.addEventListener("dblclick", () => {
    select(spansUnder(store.selection)[0] ?? store.selection);
    redraw();
  });
}
