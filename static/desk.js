// The desk works without this script. With it, the form is sent by htmx as the
// user goes, and the page keeps its place, its focus and its draft.

/**
 * @typedef {{trigger(element: Element, event: string): void}} Htmx
 * @typedef {{xhr: XMLHttpRequest, formData: FormData, shouldSwap: boolean, isError: boolean}} HtmxDetail
 * @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field
 * @typedef {Record<string, string | boolean>} Values
 * @typedef {{boxes: Values[], fields: Values, history: string[], editing: boolean}} Draft
 */

const htmx = /** @type {{htmx: Htmx}} */ (/** @type {unknown} */ (window)).htmx;
const form = /** @type {HTMLFormElement} */ (document.getElementById("desk"));
const editor = /** @type {HTMLDetailsElement} */ (document.getElementById("editor"));
const narrow = matchMedia("(width < 56rem)");
/** What a screen reader hears of an action. @type {Record<string, string>} */
const outcomes = { pin: "Pinned", drop: "Dropped", swap: "Swapped", clear: "Cleared", undo: "Undone", save: "Saved" };
/** The files on their way, by picker: a new picker comes with their boxes. @type {WeakMap<Element, File[]>} */
const uploads = new WeakMap();
const draftKey = "verbatim" + location.pathname;

/** Actions not yet answered. Each request carries them all, since it drops the one before. @type {string[]} */
let pending = [];
/** The id of the source sentence in view. */
let current = "";
/** Whether an article changed since the last result. */
let edited = false;
let draftKept = true;
let refreshTimer = 0;
let draftTimer = 0;
let restorePlace = () => {};

/** @param {string} selector @param {ParentNode} [root] */
const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @param {string} selector @param {ParentNode} [root] */
const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));
/** @param {string} name @param {ParentNode} [root] */
const field = (name, root = form) => /** @type {HTMLInputElement} */ (one(`[name="${name}"]`, root));
/** @param {string} id */
const byId = (id) => document.getElementById(id);
/** @param {string} name @param {(detail: HtmxDetail, event: Event) => void} handle */
const onHtmx = (name, handle) => form.addEventListener("htmx:" + name, (event) => handle(/** @type {CustomEvent} */ (event).detail, event));
/** @param {string} text */
const announce = (text) => { one("#status").textContent = text; };

/** Shows a message at the top, with at most one button. @param {string} text @param {string} [label] @param {() => void} [act] */
function warn(text, label, act) {
  const notice = Object.assign(document.createElement("p"), { className: "notice problem" });
  notice.append(Object.assign(document.createElement("span"), { textContent: text }));
  if (label && act) {
    const onclick = () => { notice.remove(); act(); };
    notice.append(Object.assign(document.createElement("button"), { type: "button", textContent: label, onclick }));
  }
  one("#alert").replaceChildren(notice);
  return notice;
}

// Checking a sentence against its source.

/** Marks a source sentence, and its place in the summary if it has one. @param {string} id */
function mark(id) {
  current = id;
  for (const element of all(".current")) element.classList.remove("current");
  byId(id)?.classList.add("current");
  byId("pick-" + id)?.classList.add("current");
}

function followHash() {
  const id = location.hash.replace(/^#(pick-)?/, "");
  if (/^a\d+s\d+$/.test(id)) mark(id);
}

/** Opens the evidence under a summary sentence. On a phone that stands in for the jump. @param {HTMLElement} link @param {Event} event */
function choose(link, event) {
  const evidence = /** @type {HTMLDetailsElement} */ (link.nextElementSibling);
  if (narrow.matches) {
    event.preventDefault();
    evidence.open = !evidence.open;
    return;
  }
  // Closing evidence higher up must not move the sentence from under the pointer.
  const top = link.getBoundingClientRect().top;
  for (const other of all(".evidence")) other.toggleAttribute("open", other === evidence);
  one("#summary-scroll").scrollTop += link.getBoundingClientRect().top - top;
}

/** Lights the edges of the graph node under the pointer or the focus. @param {Event} event */
function light(event) {
  const id = /** @type {Element} */ (event.target).closest(".node")?.getAttribute("href")?.slice(1);
  for (const edge of all(".lit")) edge.classList.remove("lit");
  if (id) for (const edge of all(`[data-ends~="${id}"]`)) edge.classList.add("lit");
}

/** Notes scroll, focus and open evidence, and returns what puts them back after a swap. */
function notePlace() {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const inResult = active.closest("#result");
  const row = all(".choice").findIndex((choice) => choice.contains(active));
  const line = active.closest(".line")?.querySelector("[id]")?.id ?? "";
  const open = all("#result details[open]").map((details) => details.id);
  const panes = all(".scroll");
  const scrolls = panes.map((pane) => pane.scrollTop);
  return () => {
    for (const id of open) byId(id)?.setAttribute("open", "");
    all(".scroll").forEach((pane, i) => { if (pane !== panes[i]) pane.scrollTop = scrolls[i] ?? 0; });
    mark(line || current);
    if (active.isConnected && document.activeElement === active) return;
    const same = byId(active.id);
    const near = inResult && (byId(line) ?? all(".sentence")[row] ?? byId("summary-heading"));
    (same?.matches(":not(:disabled)") ? same : near)?.focus({ preventScroll: true });
  };
}

// Taking the summary away.

/** @param {string} format */
async function exported(format) {
  const button = /** @type {HTMLButtonElement} */ (one("[formaction]"));
  const data = new FormData(/** @type {HTMLFormElement} */ (button.form));
  data.set("format", format);
  const reply = form
    ? await fetch(button.formAction, { method: "POST", body: data })
    : await fetch(`${button.formAction}?format=${format}&layout=${data.get("layout")}`);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.text();
}

/** Copies one format, or for a mail both text and HTML. @param {HTMLElement} button @param {string} format */
async function copy(button, format) {
  const text = exported(format === "mail" ? "text" : format);
  /** @param {string} type @param {Promise<string>} content */
  const flavour = (type, content) => ({ [type]: content.then((body) => new Blob([body], { type })) });
  try {
    const html = format === "mail" ? flavour("text/html", text.then(() => exported("html"))) : {};
    await navigator.clipboard.write([new ClipboardItem({ ...flavour("text/plain", text), ...html })]);
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
    announce("Copied, with citations.");
  } catch {
    text.then(offerToCopy, () => warn("The summary could not be exported.", "Try again", () => copy(button, format)));
  }
}

/** Browsers keep the clipboard from a page served over plain HTTP. @param {string} value */
function offerToCopy(value) {
  const area = Object.assign(document.createElement("textarea"), { value, rows: 6, readOnly: true, ariaLabel: "Summary to copy" });
  one("#export textarea")?.remove();
  one("#export > div").append(area);
  one("#export").setAttribute("open", "");
  area.focus();
  area.select();
  announce("The summary is selected. Copy it with the keyboard.");
}

// The article boxes and the draft.

/** @param {HTMLElement[]} fields @returns {Values} */
function valuesOf(fields) {
  const inputs = /** @type {HTMLInputElement[]} */ (fields);
  return Object.fromEntries(inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]));
}

/** @param {ParentNode} root @param {Values} values */
function fill(root, values) {
  for (const [name, value] of Object.entries(values)) {
    Object.assign(field(name, root), typeof value === "boolean" ? { checked: value } : { value });
  }
}

/** @param {Values} values */
function addBox(values) {
  const box = /** @type {HTMLElement} */ (one(".box", /** @type {HTMLTemplateElement} */ (byId("blank-box")).content).cloneNode(true));
  fill(box, values);
  one(".failure span", box).textContent = String(values.failure ?? "");
  one(".failure", box).hidden = !values.failure;
  one(".failure button", box).hidden = !values.url;
  one("#boxes").append(box);
  return box;
}

/** @param {HTMLElement} box */
function removeBox(box) {
  const values = valuesOf(all("input, textarea", box));
  const index = all(".box").indexOf(box);
  box.remove();
  one("#add").focus({ preventScroll: true });
  boxesChanged();
  if (!values.text) return;
  warn(`Article ${index + 1} was removed.`, "Put it back", () => {
    one("#boxes").insertBefore(addBox(values), all(".box")[index]);
    boxesChanged();
  }).classList.remove("problem");
}

function boxesChanged() {
  edited = true;
  renumber();
  keepDraft();
}

function renumber() {
  const boxes = all(".box");
  boxes.forEach((box, i) => {
    for (const number of all(".number", box)) number.textContent = String(i + 1);
    one(".badge", box).className = `badge number c${i % 8}`;
    field("known", box).value = field("aside", box).value = String(i);
    one("summary", box).textContent = field("source", box).value || one("summary", box).title;
  });
  const count = boxes.filter((box) => field("text", box).value).length;
  one("#article-count").textContent = count === 1 ? "1 article" : `${count} articles`;
}

function keepDraft() {
  /** @type {Draft} */
  const draft = {
    boxes: all(".box").map((box) => valuesOf(all("input, textarea", box))),
    fields: valuesOf(all("#controls [name]:not(button), #links, [name=view], [name=marks]")),
    history: new FormData(form).getAll("history").map(String),
    editing: editor.open,
  };
  try {
    sessionStorage.removeItem(draftKey);
    sessionStorage.setItem(draftKey, JSON.stringify(draft));
    draftKept = true;
  } catch {
    draftKept = false; // Too large, or storage is off: ask before the page is left.
  }
}

function restoreDraft() {
  /** @type {Draft | null} */
  let draft = null;
  try {
    draft = JSON.parse(sessionStorage.getItem(draftKey) ?? "null");
  } catch {
    // Storage is off.
  }
  if (!draft) return;
  one("#boxes").replaceChildren();
  draft.boxes.forEach(addBox);
  fill(form, draft.fields);
  for (const value of draft.history) {
    one("#state").append(Object.assign(document.createElement("input"), { type: "hidden", name: "history", value }));
  }
  for (const unit of ["sentences", "words", "percent"]) pairLength(field(unit));
  renumber();
  if (draft.fields.view) send(draft.editing ? "refresh" : "summarize");
}

/** Keeps a slider and its number equal. @param {HTMLInputElement} changed */
function pairLength(changed) {
  for (const input of all("input", /** @type {HTMLElement} */ (changed.parentElement))) {
    if (input !== changed) Object.assign(input, { value: changed.value });
  }
}

// Sending.

/** Says which limit the form is past, if any. */
function pastLimit() {
  /** @param {string} name */
  const limit = (name) => Number(form.dataset[name]);
  /** @param {number} bytes */
  const size = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MiB`);
  const data = new FormData(form);
  const text = new Blob(data.getAll("text")).size;
  const body = new Blob([...data.values()]).size;
  if (text > limit("maxText")) return `The articles hold ${size(text)} of text, and the limit is ${size(limit("maxText"))}. Shorten or remove some.`;
  if (all(".box").length > limit("maxArticles")) return `The form takes ${limit("maxArticles")} articles at most. Remove some.`;
  if (body <= limit("maxBody")) return "";
  field("file").value = "";
  uploads.delete(field("file"));
  return `That is ${size(body)} to send at once, and the limit is ${size(limit("maxBody"))}. Add fewer or smaller files at a time.`;
}

/** @param {string} action */
function send(action) {
  clearTimeout(refreshTimer);
  const refusal = pastLimit();
  if (refusal) return warn(refusal);
  pending.push(action);
  htmx.trigger(form, "refresh");
}

/** Sends files along with any still on their way. @param {FileList} files */
function upload(files) {
  const picker = field("file");
  const batch = new DataTransfer();
  for (const file of [...(uploads.get(picker) ?? []), ...files]) batch.items.add(file);
  uploads.set(picker, [...batch.files]);
  picker.files = batch.files;
  send("import");
}

/** Refreshes a result that is on show, once the user pauses. @param {number} delay in milliseconds */
function refresh(delay) {
  clearTimeout(refreshTimer);
  if (field("view").value) refreshTimer = setTimeout(send, delay, "refresh");
}

/** The boxes are read-only while the server may rewrite them. @param {boolean} busy */
function showProgress(busy) {
  one("#progress").hidden = !busy;
  one("#result").ariaBusy = String(busy);
  for (const input of all("#articles textarea, #articles input")) input.toggleAttribute("readonly", busy);
}

/** @param {string} text */
function fail(text) {
  const actions = pending;
  pending = [];
  showProgress(false);
  warn(text + " Your draft is safe.", "Try again", () => {
    pending = actions;
    send("refresh");
  });
}

/** @param {XMLHttpRequest} xhr */
function answered(xhr) {
  showProgress(false);
  renumber();
  if (xhr.status >= 500 || xhr.status === 429) return fail(one("#alert").textContent ?? "");
  const actions = pending;
  pending = [];
  if (xhr.status >= 400) return;
  edited = false;
  one("#alert").replaceChildren();
  const verbs = actions.map((action) => action.split(" ")[0]);
  const finished = editor.open && verbs.some((verb) => verb === "summarize" || verb === "example");
  if (finished || verbs.some((verb) => /^(stories|story|merge|restore)$/.test(verb))) {
    editor.open = false;
    one("#summary-heading").focus({ preventScroll: true });
    scrollTo(0, 0);
  } else {
    restorePlace();
  }
  const news = all(byId("headline") ? "#headline, #result .notice span" : "#article-count, .failure span");
  announce([...verbs.map((verb) => outcomes[verb]), ...news.map((item) => item.textContent)].filter(Boolean).join(". "));
}

/** @param {SubmitEvent} event */
function submit(event) {
  const button = /** @type {HTMLButtonElement | null} */ (event.submitter);
  if (button?.hasAttribute("formaction")) return; // A download.
  event.preventDefault();
  const action = button?.value ?? "summarize";
  if (action === "add") {
    field("text", addBox({})).focus();
    renumber();
  } else if (button?.matches(".remove")) {
    removeBox(/** @type {HTMLElement} */ (button.closest(".box")));
  } else if (action.startsWith("focus ")) {
    field("query").value = action.slice("focus ".length);
    send("refresh");
  } else {
    send(action);
  }
}

/** @param {Event} event */
function input(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  if (target.closest(".length")) pairLength(target);
  if (target.closest(".box")) edited = true;
  if (target.files) upload(target.files);
  else if (target.matches("[name=known]")) refresh(0);
  else if (target.matches("[type=number]") && !target.value) clearTimeout(refreshTimer);
  else if (target.closest("#controls")) refresh(target.matches("[type=range], select") ? 40 : 250);
  clearTimeout(draftTimer);
  draftTimer = setTimeout(keepDraft, 400);
}

/** Files are taken anywhere; links only outside a text field. @param {DragEvent} event */
function drag(event) {
  const data = /** @type {DataTransfer} */ (event.dataTransfer);
  const isLink = data.types.includes("text/uri-list") && !(/** @type {Element} */ (event.target).closest("input, textarea"));
  if (!data.types.includes("Files") && !isLink) return;
  event.preventDefault();
  form.classList.toggle("dragging", event.type === "dragover");
  if (event.type !== "drop") return;
  editor.open = true;
  if (data.files.length) return upload(data.files);
  field("links").value += "\n" + data.getData("URL");
  send("import");
}

function wireDesk() {
  form.autocomplete = "off"; // The draft, not the browser, refills the form.
  form.addEventListener("submit", submit);
  form.addEventListener("input", input);
  editor.addEventListener("toggle", () => { if (edited && !editor.open) send("summarize"); });
  document.addEventListener("dragover", drag);
  document.addEventListener("dragleave", drag);
  document.addEventListener("drop", drag);
  one("#result").addEventListener("dragstart", (event) => event.preventDefault());
  addEventListener("pagehide", keepDraft);
  addEventListener("beforeunload", (event) => { if (!draftKept) event.preventDefault(); });

  onHtmx("configRequest", ({ formData }) => {
    formData.delete("do");
    for (const action of pending) formData.append("do", action);
  });
  onHtmx("beforeSend", () => showProgress(true));
  onHtmx("beforeSwap", (detail) => {
    // A failure with no target of its own is some proxy's page.
    detail.shouldSwap = detail.xhr.status === 200 || detail.xhr.getResponseHeader("HX-Retarget") !== null;
    detail.isError = false;
    if (!detail.shouldSwap) warn(`The server answered with status ${detail.xhr.status}.`);
    restorePlace = notePlace();
  });
  onHtmx("afterOnLoad", ({ xhr }) => {
    answered(xhr);
    keepDraft();
  });
  onHtmx("sendError", () => fail("The server could not be reached."));
  if (location.pathname !== "/summary") restoreDraft();
}

/** @param {MouseEvent} event */
function click(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const sentence = /** @type {HTMLElement | null} */ (target.closest(".sentence"));
  for (const menu of all(".menu[open]")) if (!menu.contains(target)) menu.removeAttribute("open");
  if (sentence) choose(sentence, event);
  if (target.closest('a[href^="#"]')) setTimeout(followHash); // The hash may not change.
  if (target.matches(".add[type=button]")) send(/** @type {HTMLButtonElement} */ (target).value);
  if (edited && target.closest("[data-copy], [formaction]")) refresh(0); // Show what is being taken away.
  if (target.dataset.copy) copy(target, target.dataset.copy);
  if (target.id === "print") print();
  if (target.id === "close-receipt") one("#receipt").replaceChildren();
  if (target.id === "start-over") {
    const typed = new FormData(form).getAll("text").some(Boolean);
    if (typed && !confirm("Clear the articles and start a new summary?")) return event.preventDefault();
    removeEventListener("pagehide", keepDraft);
    clearTimeout(draftTimer);
    draftKept = true;
    sessionStorage.removeItem("verbatim/");
  }
}

/** Escape closes a menu, or returns from a source to the summary. @param {KeyboardEvent} event */
function key(event) {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && form) send("summarize");
  if (event.key !== "Escape") return;
  const menu = one(".menu[open]");
  if (menu) {
    menu.removeAttribute("open");
    one("summary", menu).focus();
  } else if (document.activeElement?.closest("#sources")) {
    (byId("text-" + current) ?? one(".evidence[open] summary") ?? one("#summary-heading")).focus();
  }
}

document.addEventListener("click", click);
document.addEventListener("keydown", key);
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
addEventListener("hashchange", followHash);
followHash();
// htmx starts listening to the form on the same event, having asked first.
if (form) document.addEventListener("DOMContentLoaded", wireDesk);
