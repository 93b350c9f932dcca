// The desk works without this script. With it, the form is sent by htmx as the
// user goes, and the page keeps its place, its focus and its draft. This module
// hands each event to the one whose job it is.

import { addBox, boxes, changed, fill, removeBox, renumber } from "./boxes.js";
import { backToSummary, choose, followHash, light } from "./check.js";
import { all, byId, editor, field, form, one } from "./dom.js";
import { bareDesk, hasDrafts, keep, keepSoon, openCopy, pending, restore, startOver, stored } from "./draft.js";
import { cancel, drag, readLinks, resumeLinks, stop, takeExample, takeFiles, takeLinks, textEdited } from "./intake.js";
import { wirePointer } from "./pointer.js";
import { markUnread } from "./reading.js";
import { cancelRequest, refresh, send, wireResult } from "./result.js";
import { forget, listSaves } from "./saves.js";
import { copy, download, printResult, save } from "./take.js";

/** The actions that the script carries out, in whole or in part. Others go to the server as they are.
 * @type {Record<string, (argument: string, box: HTMLElement) => void>} */
const actions = {
  add() {
    field("text", addBox({})).focus();
    keepSoon();
  },
  remove(_, box) {
    removeBox(box);
    stop(box);
  },
  retry(_, box) {
    fill(box, { failure: "" });
    readLinks();
  },
  import: takeLinks,
  example() {
    takeExample();
    send("summarize");
  },
  summarize() {
    if (document.activeElement?.closest("#articles")) one("#summarize").focus({ preventScroll: true });
    takeLinks();
    send("summarize");
  },
  restore() {
    if (!one("#away").textContent) for (const box of boxes()) fill(box, { aside: false });
    send("restore");
  },
  focus(term) {
    field("query").value = term;
    send("focus");
  },
  move: () => send(`move ${field("to").value} ${field("moved").value}`),
  save,
};

/** @param {HTMLButtonElement} button */
function act(button) {
  const [verb] = button.value.split(" ");
  if (Object.hasOwn(actions, verb)) actions[verb](button.value.slice(verb.length + 1), /** @type {HTMLElement} */ (button.closest(".box")));
  else send(button.value);
}

/** Keeps a slider and its number equal, and the last number as the placeholder. @param {HTMLInputElement} changed */
function pairLength(changed) {
  if (!changed.value) return;
  for (const input of /** @type {HTMLInputElement[]} */ (all("input", /** @type {HTMLElement} */ (changed.parentElement)))) {
    if (input !== changed) input.value = changed.value;
    if (input.name) input.placeholder = changed.value;
  }
}

/** How many milliseconds the result waits after a change to a field. @param {HTMLElement} target */
function pause(target) {
  if (target.matches("[type=range], [type=checkbox], select")) return 0;
  if (target.matches("[name=published], [name=url]")) return Infinity; // Until the field is left: half of either is an error.
  return target.closest(".box") ? 700 : 250;
}

/** @param {Event} event */
function input(event) {
  const target = /** @type {HTMLInputElement} */ (event.target);
  const box = /** @type {HTMLElement | null} */ (target.closest(".box"));
  keepSoon();
  if (target.name === "file") {
    takeFiles([...(target.files ?? [])]);
    target.value = "";
  }
  if (box && (target.name === "text" || target.name === "url")) {
    if (target.name === "text") {
      textEdited(box);
    } else {
      stop(box);
      fill(box, { failure: "" });
    }
    if (/** @type {InputEvent} */ (event).inputType === "insertFromPaste") readLinks();
  }
  if (target.closest(".length")) pairLength(target);
  if (box || event.target === form) renumber();
  if (box || event.target === form || target.closest("#controls")) refresh(pause(target));
}

/** Puts the stored draft in the form, if there is one, and picks its work up again. */
async function resume() {
  form.inert = true; // Nothing may be typed that the draft would replace.
  const draft = await stored().finally(() => { form.inert = false; });
  if (!draft) return;
  boxes().forEach(stop);
  restore(draft);
  for (const unit of ["sentences", "entries", "words", "percent"]) pairLength(field(unit));
  renumber();
  resumeLinks();
  if (draft.fields.view || pending.length) send(draft.editing ? undefined : "summarize");
}

function wireDesk() {
  form.autocomplete = "off"; // The draft, not the browser, refills the form.
  wireResult();
  form.addEventListener("input", input);
  form.addEventListener("change", ({ target }) => {
    if (pause(/** @type {HTMLElement} */ (target)) === Infinity) changed();
  });
  editor.addEventListener("toggle", () => { if (form.matches(".has-result")) keepSoon(); });
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) document.addEventListener(type, drag);
  one("#result").addEventListener("dragstart", (event) => event.preventDefault());
  addEventListener("pagehide", keep);
  addEventListener("pageshow", (event) => { if (event.persisted) resume(); });
  addEventListener("beforeunload", (event) => { if (!keep()) event.preventDefault(); });
  if (location.pathname === "/summary") return;
  openCopy();
  resume();
}

/** @param {MouseEvent} event */
function click(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const button = target.closest("button");
  const sentence = /** @type {HTMLElement | null} */ (target.closest("a.sentence"));
  const anchor = target.closest('a[href^="#"]')?.getAttribute("href")?.slice(1);
  for (const menu of all(".menu[open]")) if (!event.composedPath().includes(menu)) menu.removeAttribute("open");
  if (sentence) choose(sentence, event);
  if (anchor) setTimeout(followHash); // The hash may not change.
  if (anchor?.startsWith("date-")) {
    event.preventDefault();
    editor.open = true;
    byId(anchor)?.closest("details")?.setAttribute("open", "");
    byId(anchor)?.focus();
  }
  if (target.id === "start-over") {
    event.preventDefault();
    startOver();
  }
  if (!button) return;
  if (button.name === "format" || (button.name === "do" && form)) event.preventDefault();
  if (button.name === "format") download(button.value);
  else if (button.name === "do" && form) act(button);
  else if (button.dataset.copy) copy(button.dataset.copy);
  else if (button.id === "print") printResult();
  else if (button.id === "close-receipt") one("#receipt").replaceChildren();
  else if (button.id === "cancel-request") cancelRequest();
  else if (button.matches(".cancel")) cancel(/** @type {HTMLElement | null} */ (button.closest(".box")) ?? undefined);
}

/** @param {KeyboardEvent} event */
function key(event) {
  const command = event.ctrlKey || event.metaKey;
  if (command && event.key === "Enter" && form) one("#summarize").click();
  if (command && event.key === "p" && form) {
    event.preventDefault();
    printResult();
  }
  if (event.key !== "Escape") return;
  const menu = one(".menu[open]");
  menu?.removeAttribute("open");
  if (menu) one("summary", menu).focus();
  else if (document.activeElement?.closest("#sources")) backToSummary();
}

/** Paper has nothing to unfold with. @param {Event} event */
function unfold(event) {
  for (const details of all("details.folded")) details.toggleAttribute("open", event.type === "beforeprint");
}

wirePointer();
document.addEventListener("click", click);
document.addEventListener("keydown", key);
document.addEventListener("pointerover", light);
document.addEventListener("focusin", light);
addEventListener("hashchange", followHash);
addEventListener("beforeprint", unfold);
addEventListener("afterprint", unfold);
addEventListener("pageshow", listSaves);
followHash();
if (byId("last-read")) markUnread();
if (byId("deleted")) forget(location.pathname.replace(/\/delete$/, ""));
// htmx starts listening to the form on the same event, having asked first.
if (form) document.addEventListener("DOMContentLoaded", wireDesk);
// A copy's draft outlives the saved summary that it came from.
else if (byId("message") && hasDrafts()) location.replace(bareDesk());
