// Opening and saving files, and what happens when the disk has other ideas.
import { draw, take } from "./actions.js";
import { drawHeader } from "./card.js";
import { forgetLinks, refreshLinks } from "./citations.js";
import { askAboutClashes, askAboutConflict, askAboutGone, askToRestore, chooseFile } from "./dialogs.js";
import { $, counted, focusWork, meanwhile, say } from "./dom.js";
import * as linking from "./linking.js";
import { drawList } from "./list.js";
import { request, send, store } from "./store.js";

export async function start() {
  const { files, unsaved, isLinking } = await request("files");
  const file = Number(location.hash.slice(1));
  Object.assign(store, { files, isLinking, unsaved: new Set(unsaved), file: file in files ? file : 0 });
  if (isLinking) store.view = "links";
  if (files.length === 1 || location.hash) return openFile();
  $("#nothing").textContent = "Press f to choose a file.";
  $("#file-name").textContent = "Files";
  await switchFile();
  if (!store.version) store.view = "fields";
}

export async function openFile(file = store.file) {
  const answer = await request("open", {}, file);
  if (file !== store.file) {
    Object.assign(store, { file, item: null, version: 0, blocks: [] });
    forgetLinks();
  }
  if (!store.item) [$("#filter").value, $("#show").value] = ["", "all"];
  history.replaceState(null, "", store.files.length > 1 ? `#${file}` : location.pathname);
  take(answer);
  focusWork();
  labelTheRest(file);
  const choice = answer.left && (await askToRestore(answer.left));
  if (choice === "forget") await request("forget");
  if (choice === "restore" && (await carryOver("restore"))) say("Restored. It is not saved yet.");
  if (store.view === "links") await linking.enter();
}

/** Beside the commands, which need not wait for it. */
async function labelTheRest(file) {
  while (store.file === file && store.unlabelled) {
    const answer = await send("more").catch((error) => say(error.message, true));
    if (!answer || store.file !== file) return;
    take(answer);
    drawHeader();
    drawList();
  }
}

export async function switchFile() {
  const file = store.files.length > 1 ? await chooseFile() : undefined;
  if (file !== undefined) await meanwhile("Opening…", openFile(file));
}

/** Resolves to whether it was done. */
async function carryOver(job, choices = {}) {
  try {
    take(await send(job, choices));
    draw();
    labelTheRest(store.file);
    return true;
  } catch (error) {
    if (error.kind !== "clashes") throw error;
    const chosen = await askAboutClashes(error.clashes);
    return chosen && carryOver(job, chosen);
  }
}

async function saveFile(options) {
  try {
    const answer = await meanwhile("Saving…", send("save", options));
    take(answer);
    draw();
    if (store.view === "links") await linking.refresh();
    return answer.written;
  } catch (error) {
    if (error.kind === "gone") return saveElsewhere();
    if (error.kind !== "conflict") throw error;
    const choice = await askAboutConflict();
    return choice && (await carryOver(choice)) && choice === "merge" && saveFile();
  }
}

async function saveElsewhere() {
  const choice = await askAboutGone((await request("disk")).renamed);
  if (choice === "follow") store.files = (await request("follow")).files;
  return choice && saveFile({ anew: choice === "anew" });
}

export async function save() {
  const written = store.version && (await saveFile());
  if (!written) return;
  const added = Object.entries({ label: written.labels, link: written.links })
    .filter(([, count]) => count).map(([noun, count]) => counted(count, `unconfirmed ${noun}`));
  const others = store.unsaved.size ? ` Ctrl+Shift+S saves the ${counted(store.unsaved.size, "other file")} with changes.` : "";
  say(`Saved ${store.files[store.file]}${added.length ? `, with ${added.join(" and ")}` : ""}.${others}`);
}

/** A file about which there is a question is opened. */
export async function saveAll() {
  const { unsaved } = await request("files");
  for (const file of unsaved) {
    const isSaved = file !== store.file && (await request("save", {}, file).catch(() => false));
    if (!isSaved && file !== store.file) await openFile(file);
    if (!isSaved && !(await saveFile())) return;
    store.unsaved.delete(file);
  }
  say(`Saved ${counted(unsaved.length, "file")}.`);
}

/** On coming back from another program or tab. Unsaved work waits for the next save. */
export async function followDisk() {
  if (!store.version) return;
  take(await send("more"));
  draw();
  if (store.view === "links") await refreshLinks();
  if (store.unsaved.has(store.file) || !(await request("disk")).changed) return;
  await carryOver("merge");
  if (store.view === "links") await linking.refresh();
  say("The file had changed on disk, and was read again.");
}
