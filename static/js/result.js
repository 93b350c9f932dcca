// Keeping the result in step with the form. One request is under way at most, and
// its reply changes only the result and the state. What the user does meanwhile
// goes in the next, which carries every action not yet carried out.

import { boxes, hasText, keyOf, renumber } from "./boxes.js";
import { notePlace } from "./check.js";
import { all, announce, byId, clearWarning, complaint, editor, field, form, limit, one, size, unreachable, warn } from "./dom.js";
import { isSafe, keepSoon, pending } from "./draft.js";
import { isReading } from "./intake.js";

/**
 * @typedef {{trigger(element: Element, event: string): void}} Htmx
 * @typedef {{xhr: XMLHttpRequest, formData: FormData, target: Element, shouldSwap: boolean, isError: boolean}} HtmxDetail
 */

const htmx = /** @type {{htmx: Htmx}} */ (/** @type {unknown} */ (window)).htmx;
/** What a screen reader hears of an action. @type {Record<string, string>} */
const outcomes = { pin: "Pinned", drop: "Dropped", reword: "Dropped", swap: "Swapped", unnote: "Note removed", clear: "Cleared", undo: "Undone", move: "Moved", more: "Added" };
/** The actions after which the result is read from its start. */
const newView = /^(stories|story|merge|outline|timeline|restore|focus)\b/;

/** How many milliseconds a request may keep the next one waiting, before that takes its place. */
const patience = 1000;

/** The request under way: when it left, and how many of the pending actions it carries. @type {{since: number, actions: number} | null} */
let request = null;
/** Whether another is to follow it at once. */
let queued = false;
/** Whether the form has changed since the last request. */
let stale = false;
let timer = 0;
let restorePlace = () => {};
/** Those who wait for the result to be in step. @type {((inStep: boolean) => void)[]} */
const waiting = [];

/** Makes the fields those of the script, which reads files and links apart. @param {FormData} data */
function asScripted(data) {
  for (const name of ["file", "links", "do"]) data.delete(name);
  data.set("scripted", "on");
  for (const box of all(".box.reading")) data.append("reading", keyOf(box));
  // A length that is being typed again counts as it was.
  for (const input of /** @type {HTMLInputElement[]} */ (all(".length [name]"))) data.set(input.name, input.value || input.placeholder);
  return data;
}

/** Says which limit the form is past, if any. */
function pastLimit() {
  const texts = boxes().map((box) => field("text", box).value);
  if (texts.length > limit("maxArticles")) return `The form takes ${limit("maxArticles")} articles at most. Remove some.`;
  const mayBeOver = 3 * texts.reduce((sum, text) => sum + text.length, 0) > limit("maxText");
  const bytes = mayBeOver ? new Blob(texts).size : 0;
  return bytes > limit("maxText") ? `The articles hold ${size(bytes)} of text, and the limit is ${size(limit("maxText"))}. Shorten or remove some.` : "";
}

/** An action that is still on its way can be undone too. */
function offerUndo() {
  if (pending.some((action) => action !== "undo" && action.split(" ")[0] in outcomes)) byId("undo")?.removeAttribute("disabled");
}

/** Sends the form, with one more action if one is given. @param {string} [action] */
export function send(action) {
  clearTimeout(timer);
  if (action && (action === "undo" || action !== pending.at(-1))) pending.push(action);
  offerUndo();
  keepSoon();
  const refusal = pastLimit();
  if (refusal) return fail(refusal);
  // With nothing to summarize yet, the first text to arrive sends it.
  if (isReading() && all(".box:not(.reading)").every((box) => !hasText(box))) return finish(false);
  const wait = request ? request.since + patience - performance.now() : 0;
  stale = queued = wait > 0;
  if (queued) timer = setTimeout(send, wait);
  else htmx.trigger(form, "refresh");
}

/** Refreshes a result that is on show or asked for, once the user pauses. @param {number} delay in milliseconds */
export function refresh(delay) {
  clearTimeout(timer);
  stale = true;
  if (delay < Infinity && (field("view").value || pending.length)) timer = setTimeout(send, delay);
}

/** Waits until the screen shows all that the user did, and returns the fields behind it. It returns null if that fails. */
export async function settled() {
  if (stale || request || pending.length) {
    const inStep = new Promise((resolve) => waiting.push(resolve));
    if (stale || !request) send();
    if (!(await inStep)) return null;
  }
  return asScripted(new FormData(form));
}

/** @param {boolean} value */
function showProgress(value) {
  one("#progress").hidden = !value;
  one("#summary-scroll")?.setAttribute("aria-busy", String(value));
}

/** @param {boolean} inStep */
function finish(inStep) {
  if (request) htmx.trigger(form, "htmx:abort");
  clearTimeout(timer);
  [request, queued, stale] = [null, false, !inStep];
  showProgress(false);
  for (const resolve of waiting.splice(0)) resolve(inStep);
}

/** The actions stay pending, for the next request to carry. @param {string} text @param {boolean} [mayPass] whether trying again may help */
async function fail(text, mayPass) {
  finish(false);
  const notice = warn(text, mayPass ? { retry: send } : {});
  if (mayPass) one("span", notice).append((await isSafe()) ? " Your draft is safe." : " The browser could not store your draft, so keep this page open.");
}

export const cancelRequest = () => fail("The request was cancelled.", true);

/** Follows a new result up. @param {string[]} actions those that it carried out */
function answered(actions) {
  const finished = editor.open && actions.includes("summarize");
  clearWarning();
  form.classList.add("has-result");
  renumber();
  offerUndo();
  restorePlace();
  // Whoever has gone back to the articles keeps them in view, and whoever is in a field keeps the cursor.
  if ((finished || actions.some((action) => newView.test(action))) && !document.activeElement?.closest("#articles")) {
    editor.open = false;
    one("#summary-scroll").scrollTop = 0;
    if (!document.activeElement?.matches("input, select, textarea")) one("#summary-heading").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
  if (one("#receipt [data-edition]")?.dataset.edition !== byId("headline")?.dataset.edition) one("#receipt").replaceChildren();
  const news = all("#headline, .notice > span, .notice > summary", one("#summary")).map((item) => item.textContent);
  announce([...actions.map((action) => outcomes[action.split(" ")[0]]), ...news].filter(Boolean).join(". "));
  keepSoon();
}

export function wireResult() {
  /** @param {string} name @param {(detail: HtmxDetail) => void} handle */
  const on = (name, handle) => form.addEventListener("htmx:" + name, (event) => handle(/** @type {CustomEvent} */ (event).detail));
  on("configRequest", ({ formData }) => {
    asScripted(formData);
    for (const action of ["refresh", ...pending]) formData.append("do", action);
  });
  on("beforeSend", () => {
    request = { since: performance.now(), actions: pending.length };
    showProgress(true);
  });
  on("beforeSwap", (detail) => {
    detail.isError = false;
    detail.shouldSwap = detail.xhr.status === 200;
    if (!detail.shouldSwap) return;
    restorePlace = notePlace();
    // htmx would fire an event at each element that goes, and none of these needs one.
    for (const pane of all(".scroll", detail.target)) pane.remove();
  });
  on("afterOnLoad", ({ xhr }) => {
    if (xhr.status === 200) answered(pending.splice(0, request?.actions));
    request = null;
    if (queued || (stale && waiting.length)) setTimeout(send);
    else if (stale) showProgress(false); // The user is typing, and the next pause sends it.
    else if (xhr.status === 200) finish(true);
    else fail(complaint(xhr.status, xhr.responseText), xhr.status >= 500 || xhr.status === 429);
  });
  on("sendError", () => fail(unreachable, true));
}
