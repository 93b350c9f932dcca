// Files and links. Each has its box at once, and its text arrives by itself
// while the user works on. A reply never writes over the user's text: typing in
// a box that waits moves the wait to a box of its own.

import { addBox, boxes, boxOf, changed, fill, hasText, isBlank, keyOf, moveOut } from "./boxes.js";
import { ask, causeOf, clearWarning, editor, field, form, limit, one, Refusal, size, unreachable, warn } from "./dom.js";
import { addition, describedText, details, followText, isTyped } from "./imported.js";

/**
 * @typedef {{key: string, boxes: Record<string, string>[]}} Arrival what becomes of the box with that key
 * @typedef {{request: AbortController, asked: string}} Wait asked is the box's text, if the server is to look for links in it
 */

/** What each reading box waits for. @type {Map<HTMLElement, Wait>} */
const awaited = new Map();
/** A browser opens six connections to a server, so links share one request, and files take turns. */
let linkRequest = new AbortController();
let exampleRequest = new AbortController();
let lastFile = Promise.resolve();
/** How many boxes have been read since none was waiting. */
let done = 0;

export const isReading = () => awaited.size > 0;

/** @param {AbortController} request */
const waitingFor = (request) => [...awaited].filter(([, wait]) => wait.request === request).map(([box]) => box);

/** @param {HTMLElement} box @param {AbortController} request @param {string} [file] its name */
function start(box, request, file = "") {
  awaited.set(box, { request, asked: hasText(box) ? field("text", box).value : "" });
  box.dataset.file = file;
  box.classList.add("reading");
  one(".waiting span", box).textContent = `Reading ${field("url", box).value || field("source", box).value}…`;
  showProgress();
}

/** @param {HTMLElement} box */
function release(box) {
  awaited.delete(box);
  box.dataset.file = "";
  box.classList.remove("reading");
  showProgress();
}

/** Stops waiting for a box, and ends its request if no other box needs it. @param {HTMLElement} box */
export function stop(box) {
  const request = awaited.get(box)?.request;
  release(box);
  if (request && !waitingFor(request).length) request.abort();
}

/** @param {HTMLElement[]} waiting @param {string} cause */
function giveUp(waiting, cause) {
  for (const box of waiting) {
    const name = field("url", box).value || field("source", box).value;
    done++;
    stop(box);
    if (name) fill(box, { failure: `${name} was not read. ${cause}` });
    else warn(cause);
  }
  if (waiting.length) changed();
}

/** @param {HTMLElement} [box] the default is every box */
export const cancel = (box) => giveUp(box ? [box] : [...awaited.keys()], "It was cancelled.");

/** Sorts a box out after the user has changed its text. @param {HTMLElement} box */
export function textEdited(box) {
  const [wait, text] = [awaited.get(box), field("text", box).value];
  if (wait && text.trim() === wait.asked.trim()) return;
  if (wait && !wait.asked) {
    start(moveOut(box, ""), wait.request, box.dataset.file);
    release(box);
  } else if (hasText(box) && field("failure", box).value && /^\s*\n/.test(text)) {
    moveOut(box, ""); // On a new line it follows the link that failed, and does not stand in for it.
  } else {
    stop(box);
    if (hasText(box)) fill(box, { failure: "" });
    followText(box);
  }
}

function showProgress() {
  if (!isReading()) done = 0;
  one("#reading").hidden = !isReading();
  one("#reading span").textContent = `Reading files and links: ${done} of ${done + awaited.size} done.`;
  Object.assign(one("#reading progress"), { max: done + awaited.size || 1, value: done });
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
  giveUp(waitingFor(request), cause);
}

/** @param {Arrival} arrival @param {AbortController} request */
function arrive({ key, boxes: [first, ...more] }, request) {
  const box = boxOf(key);
  const wait = box && awaited.get(box);
  if (!box || wait?.request !== request) return;
  const next = box.nextElementSibling;
  if (first) {
    for (const name of details) if (name !== "url" && isTyped(box, name)) delete first[name];
    const text = field("text", box).value;
    // A line that was started meanwhile is where the next link will go.
    fill(box, { ...first, text: first.text + (text.startsWith(wait.asked) ? text.slice(wait.asked.length) : "") });
  }
  for (const each of [...more.map((values) => addBox(values, next)), box]) {
    if (isUnread(each)) {
      start(each, request);
    } else if (each === box) {
      done++;
      release(box); // The reply ends by itself.
    }
  }
  changed();
}

/** @param {HTMLElement} box */
const isUnread = (box) => !hasText(box) && /\S/.test(field("url", box).value) && !field("failure", box).value;

const wholeLink = /(?:https?:\/\/|www\.)\S*/gi;

/** The server decides what is a link. Prose need not be sent to ask. @param {string} text */
function mayHoldLinks(text) {
  if (text.length > 2 ** 19 || !/\w[.:]\S/.test(text)) return false;
  const count = text.match(wholeLink)?.length ?? 0;
  const labels = text.replace(/\[.*?\]\(/g, "(").replace(wholeLink, "");
  return !/(^|\s)\p{L}+\s+\p{L}+\s/u.test(labels) || (labels.length < 400 * count && !/\p{L}{2}\.\s*$/mu.test(labels));
}

/** Parts an imported article from the links that were added under it. @param {HTMLElement} box */
function partFromLinks(box) {
  const added = addition(box);
  if (!/^(\s*\n|https?:)/.test(added) || !added.match(wholeLink) || !mayHoldLinks(added)) return;
  moveOut(box, describedText(box));
  fill(box, { text: added.trimStart() });
  changed();
}

/** Reads every link that waits in a box. */
export function readLinks() {
  boxes().forEach(partFromLinks);
  const fresh = boxes().filter((box) => !awaited.has(box) && (isUnread(box) || mayHoldLinks(field("text", box).value)));
  if (!fresh.length) return;
  const earlier = linkRequest;
  const body = new FormData();
  linkRequest = new AbortController();
  for (const box of boxes().filter((box) => fresh.includes(box) || awaited.get(box)?.request === earlier)) {
    for (const name of ["key", "text", "url", "imported"]) body.append(name, field(name, box).value);
    start(box, linkRequest);
  }
  earlier.abort();
  read(body, linkRequest);
}

/** Takes a stored draft's links up again. Firefox fails them on leaving a page, as if the server were lost. */
export function resumeLinks() {
  for (const box of boxes()) if (field("url", box).value && field("failure", box).value.endsWith(unreachable)) fill(box, { failure: "" });
  readLinks();
}

/** Clears blank boxes away for some new ones, and reports whether those fit. @param {number} count @param {"links" | "files" | "examples"} kind */
function makeRoom(count, kind) {
  const blank = boxes().filter(isBlank);
  clearWarning(kind);
  if (count && boxes().length - blank.length + count > limit("maxArticles")) {
    warn(`The form takes ${limit("maxArticles")} articles at most, so these ${count} were not added.`, { topic: kind });
    return false;
  }
  if (count) for (const box of blank) box.remove();
  return count > 0;
}

/** Gives each line of the list of links a box, and reads them. */
export function takeLinks() {
  const lines = field("links").value.split("\n").map((line) => line.trim()).filter(Boolean);
  if (makeRoom(lines.length, "links")) {
    for (const url of lines) addBox({ url });
    field("links").value = "";
    changed();
  }
  readLinks();
}

/** @param {File[]} files */
export function takeFiles(files) {
  if (!makeRoom(files.length, "files")) return;
  for (const file of files) {
    const box = addBox({ source: file.name, imported: JSON.stringify({ filled: { source: file.name } }) });
    const [key, request] = [keyOf(box), new AbortController()];
    start(box, request, file.name);
    lastFile = lastFile.then(() => readFile(key, file, request)).catch((error) => {
      giveUp(waitingFor(request), error instanceof Refusal ? error.message : "The browser could not open it.");
    });
  }
  changed();
}

/** @param {string} key @param {File} file @param {AbortController} request */
async function readFile(key, file, request) {
  if (request.signal.aborted) return;
  if (file.size > limit("maxFile")) throw new Refusal(`It has ${size(file.size)}, and the limit is ${size(limit("maxFile"))} a file.`);
  const body = new FormData();
  body.append("key", key);
  body.append("text", "");
  body.append("file", new Blob([await file.arrayBuffer()]), file.name);
  await read(body, request);
}

export function takeExample() {
  if (waitingFor(exampleRequest).length || !makeRoom(1, "examples")) return;
  const box = addBox({});
  const body = new FormData();
  exampleRequest = new AbortController();
  for (const [name, value] of [["key", keyOf(box)], ["text", ""], ["do", "example"]]) body.append(name, value);
  start(box, exampleRequest);
  read(body, exampleRequest);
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
  if (!files.length) warn("There are no files in that folder.", { topic: "files" });
  else takeFiles(files);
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
    takeDropped(data.items).catch(() => warn("The browser could not open that folder.", { topic: "files" }));
  } else {
    field("links").value += "\n" + data.getData("URL");
    takeLinks();
  }
}
