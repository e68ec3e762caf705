// The open file as the server last described it, and the place in it that has the focus.
// An item is a reference, {block, reference}, or a note that has none, {block, note}.

export const store = {
  files: [],
  file: 0,
  version: 0,
  blocks: [],
  labels: {},
  unsaved: new Set(),
  canUndo: false,
  canRedo: false,
  unlabelled: 0,
  unconfirmed: 0,
  spared: 0,
  isLinking: false,
  view: "fields",
  item: null,
  inNote: false,
  byLetter: false,
  selection: null,
};

export const CERTAIN = 0.99;

export async function request(job, body = {}, file = store.file) {
  const response = await fetch(`files/${file}/${job}`, { method: "POST", body: JSON.stringify(body) })
    .catch(() => {
      throw new Error("refcrf edit is no longer running, so nothing can be changed or saved.");
    });
  const answer = await response.json().catch(() => ({ error: "refcrf edit refused this, or failed." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), answer);
  return answer;
}

export const send = (job, body) => request(job, { ...body, version: store.version });

/** Takes in the server's answer. One with `labels` has the whole file, perhaps numbered anew. */
export function receive({ version, blocks, labels, unsaved, canUndo, canRedo, unlabelled, unconfirmed, spared }) {
  Object.assign(store, { version, canUndo, canRedo, unlabelled, unconfirmed, spared });
  if (labels) Object.assign(store, { labels, blocks: [], item: null });
  store.unsaved[unsaved ? "add" : "delete"](store.file);
  Object.assign(store.blocks, blocks);
}

/** A <bibl> that only points elsewhere has nothing to label. */
const hasText = ({ text }) => /[\p{L}\p{N}]/u.test(text);

export function itemsOf(block) {
  const { references = [], notes = [] } = store.blocks[block] ?? {};
  const bare = [...notes.keys()].filter((note) => !references.some((one) => one.note === note && hasText(one)));
  return [
    ...references.flatMap((one, reference) => (hasText(one) ? [{ block, reference }] : [])),
    ...bare.map((note) => ({ block, note })),
  ];
}

export const allItems = () => store.blocks.flatMap((_, block) => itemsOf(block));
export const isSame = (a, b) => a?.block === b?.block && a?.reference === b?.reference && a?.note === b?.note;
export const referenceOf = (item) => store.blocks[item.block].references[item.reference];
export const noteNumberOf = (item) => item.note ?? referenceOf(item).note;
export const noteOf = (item) => store.blocks[item.block].notes[noteNumberOf(item)];
export const textOf = (item) => referenceOf(item) ?? noteOf(item);
export const isConfirmed = (item) => referenceOf(item)?.status === "confirmed" || Boolean(textOf(item).confirmed);

/** The model's confidence in a reference, or undefined where it has had no say. */
export function confidenceOf(reference) {
  if (!["model", "draft"].includes(reference?.status)) return undefined;
  const one = Number(reference.attributes.cert ?? 1);
  const fields = reference.fields.map((field) => field.confidence ?? 1);
  // A bare "Ibid." rightly has no field.
  const isBare = reference.attributes.cert && reference.text.split(" ").length < 3;
  return fields.length || isBare ? Math.min(one >= 0 ? one : 1, ...fields) : 0;
}

export function doubtfulField(reference) {
  const doubted = reference.fields.filter((field) => field.confidence < CERTAIN);
  return reference.status === "confirmed" ? undefined : doubted.sort((a, b) => a.confidence - b.confidence)[0];
}

/** The text that keys act on, with its spans: a reference's fields, or a note's references. */
export function surface(inNote = store.inNote) {
  const { item } = store;
  if (!inNote) return { source: referenceOf(item), spans: referenceOf(item).fields };
  const spans = store.blocks[item.block].references
    .map(({ note, extent: [start, end] }, reference) => ({ label: "bibl", start, end, note, reference }))
    .filter((span) => span.note === noteNumberOf(item) && hasText(referenceOf({ ...item, reference: span.reference })));
  return { source: noteOf(item), spans };
}

export const spansUnder = (range) =>
  surface().spans.filter((span) => range && span.start < range.end && range.start < span.end);
