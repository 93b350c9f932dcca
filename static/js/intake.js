// Files and links. Each has its box at once, and its text arrives by itself
// while the user works on. A reply fills a box only while that box is still
// marked as reading, and typing in it, Cancel and Remove all end that.

import { addBox, boxes, boxOf, changed, fill, hasText, isBlank, keyOf } from "./boxes.js";
import { all, ask, causeOf, editor, field, form, limit, one, Refusal, size, warn } from "./dom.js";

/** @typedef {{key: string, boxes: Record<string, string>[]}} Arrival what becomes of the box with that key */

/** The request that each reading box waits for. @type {Map<HTMLElement, AbortController>} */
const awaited = new Map();
/** A browser opens six connections to a server, so links share one request, and files take turns. */
let linkRequest = new AbortController();
let lastFile = Promise.resolve();
/** How many boxes have waited since none did. */
let total = 0;

export const isReading = () => awaited.size > 0;

/** @param {HTMLElement} box @param {AbortController} request */
function start(box, request) {
  if (!awaited.has(box)) total++;
  awaited.set(box, request);
  box.classList.add("reading");
  one(".waiting span", box).textContent = `Reading ${field("url", box).value || field("source", box).value}…`;
  showProgress();
}

/** Stops waiting for a box, and ends its request if no other box needs it. @param {HTMLElement} box */
export function stop(box) {
  const request = awaited.get(box);
  awaited.delete(box);
  box.classList.remove("reading");
  if (request && ![...awaited.values()].includes(request)) request.abort();
  showProgress();
}

/** @param {HTMLElement} box @param {string} cause */
function giveUp(box, cause) {
  const name = field("url", box).value || field("source", box).value;
  stop(box);
  if (name) fill(box, { failure: `${name} was not read. ${cause}` });
  else warn(cause);
  changed();
}

/** @param {HTMLElement} [box] the default is every box */
export function cancel(box) {
  for (const each of box ? [box] : [...awaited.keys()]) giveUp(each, "It was cancelled.");
}

function showProgress() {
  if (!isReading()) total = 0;
  one("#reading").hidden = !isReading();
  one("#reading span").textContent = `Reading files and links: ${total - awaited.size} of ${total} done.`;
  Object.assign(one("#reading progress"), { max: total || 1, value: total - awaited.size });
}

/** Sends boxes to be read, and fills each as its line of the reply comes. @param {FormData} body @param {AbortController} request */
async function read(body, request) {
  let cause = "The reply was cut short.";
  try {
    const reply = await ask("/import", { method: "POST", body, signal: request.signal });
    const reader = /** @type {ReadableStream<BufferSource>} */ (reply.body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = "", piece; !(piece = await reader.read()).done; ) {
      const lines = piece.value.split("\n");
      lines[0] = rest + lines[0];
      rest = lines.pop() ?? "";
      for (const line of lines) arrive(JSON.parse(line), request);
    }
  } catch (error) {
    cause = causeOf(error);
  }
  for (const [box, its] of awaited) if (its === request) giveUp(box, cause);
}

/** @param {Arrival} arrival @param {AbortController} request */
function arrive({ key, boxes: [first, ...more] }, request) {
  const box = boxOf(key);
  if (!box || awaited.get(box) !== request) return;
  for (const name of ["title", "source", "published"]) {
    const typed = field(name, box).value;
    if (typed && typed !== box.dataset.file) first[name] = typed;
  }
  if (first.text === field("text", box).value) delete first.structure; // It was no link after all.
  fill(box, first);
  const next = box.nextElementSibling;
  for (const each of [...more.map((values) => addBox(values, next)), box]) {
    if (isUnread(each)) start(each, request);
    else if (each === box) awaited.delete(box); // The reply ends by itself.
  }
  box.classList.toggle("reading", awaited.has(box));
  showProgress();
  changed();
}

/** @param {HTMLElement} box */
const isUnread = (box) => !hasText(box) && /\S/.test(field("url", box).value) && !field("failure", box).value;

/** The server decides what is a link. Prose need not be sent to ask. @param {HTMLElement} box */
function mayHoldLinks(box) {
  const text = field("text", box).value;
  return /\w[.:]\S/.test(text) && !/(^|\s)\p{L}+\s+\p{L}+\s/u.test(text.replace(/\[.*?\]\(/g, "("));
}

/** Reads every link that waits in a box. */
export function readLinks() {
  const fresh = boxes().filter((box) => !awaited.has(box) && (isUnread(box) || mayHoldLinks(box)));
  if (!fresh.length) return;
  const earlier = linkRequest;
  const body = new FormData();
  linkRequest = new AbortController();
  for (const box of boxes().filter((box) => fresh.includes(box) || awaited.get(box) === earlier)) {
    for (const name of ["key", "text", "url"]) body.append(name, field(name, box).value);
    start(box, linkRequest);
  }
  earlier.abort();
  read(body, linkRequest);
}

/** Clears blank boxes away for some new ones, and reports whether those fit. @param {number} count */
function makeRoom(count) {
  const blank = boxes().filter(isBlank);
  if (boxes().length - blank.length + count > limit("maxArticles")) {
    warn(`The form takes ${limit("maxArticles")} articles at most, so these ${count} were not added.`);
    return false;
  }
  if (count) for (const box of blank) box.remove();
  return count > 0;
}

/** Gives each line of the list of links a box, and reads them. */
export function takeLinks() {
  const lines = field("links").value.split("\n").map((line) => line.trim()).filter(Boolean);
  if (makeRoom(lines.length)) {
    for (const url of lines) addBox({ url });
    field("links").value = "";
    changed();
  }
  readLinks();
}

/** @param {File[]} files */
export function takeFiles(files) {
  if (!makeRoom(files.length)) return;
  for (const file of files) {
    // The failure is what a reload finds, since no draft can hold the file.
    const box = addBox({ source: file.name, failure: `${file.name} was not read. Add it again.` });
    const request = new AbortController();
    box.dataset.file = file.name;
    start(box, request);
    lastFile = lastFile.then(() => readFile(box, file, request)).catch((error) => {
      giveUp(box, error instanceof Refusal ? error.message : "The browser could not open it.");
    });
  }
  changed();
}

/** @param {HTMLElement} box @param {File} file @param {AbortController} request */
async function readFile(box, file, request) {
  if (request.signal.aborted) return;
  if (file.size > limit("maxFile")) throw new Refusal(`It has ${size(file.size)}, and the limit is ${size(limit("maxFile"))} a file.`);
  const body = new FormData();
  body.append("key", keyOf(box));
  body.append("text", "");
  body.append("file", new Blob([await file.arrayBuffer()]), file.name);
  await read(body, request);
}

export function takeExample() {
  if (all(".box[data-example].reading").length || !makeRoom(1)) return;
  const box = addBox({});
  const body = new FormData();
  const request = new AbortController();
  for (const [name, value] of [["key", keyOf(box)], ["text", ""], ["do", "example"]]) body.append(name, value);
  box.dataset.example = "";
  start(box, request);
  read(body, request);
}

/** Lists the files in and under an entry by name, without the hidden ones. @param {FileSystemEntry} entry @returns {Promise<File[]>} */
async function filesIn(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject))];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {FileSystemEntry[]} */
  const entries = [];
  for (let batch; (batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject))).length; ) entries.push(...batch);
  const shown = entries.filter(({ name }) => !name.startsWith(".")).sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  return (await Promise.all(shown.map(filesIn))).flat();
}

/** @param {DataTransferItemList} items */
async function takeDropped(items) {
  const lists = [...items].filter((item) => item.kind === "file").map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(entry) : [/** @type {File} */ (item.getAsFile())];
  });
  const files = (await Promise.all(lists)).flat();
  if (!files.length) warn("There are no files in that folder.");
  takeFiles(files);
}

/** Files and folders are taken anywhere; links only outside a text field. @param {DragEvent} event */
export function drag(event) {
  const data = /** @type {DataTransfer} */ (event.dataTransfer);
  const isLink = data.types.includes("text/uri-list") && !(/** @type {Element} */ (event.target).closest("input, textarea"));
  if (!data.types.includes("Files") && !isLink) return;
  event.preventDefault();
  form.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  editor.open = true;
  if (data.types.includes("Files")) {
    takeDropped(data.items).catch(() => warn("The browser could not open that folder."));
  } else {
    field("links").value += "\n" + data.getData("URL");
    takeLinks();
  }
}
