// The draft in the tab's session storage. It is written only after a change,
// so a page that the browser brings back cannot write over a newer one.

import { addBox, boxes, contentOf, isBlank, offerBack, removed, setValue, valuesOf } from "./boxes.js";
import { all, editor, field, form, make, one } from "./dom.js";

/**
 * @typedef {import("./boxes.js").Values} Values
 * @typedef {{boxes: Values[], fields: Values, history: string[], editing: boolean,
 *   removed?: import("./boxes.js").Removed[], pending?: string[]}} Draft
 */

/** A desk that opened with articles, such as a saved summary's copy, has a draft of its own under its address. */
const address = location.pathname === "/" ? (new URLSearchParams(location.search).get("draft") ?? "/") : location.pathname + location.search;
const storageKey = "verbatim" + address;

/** A desk for this page's draft, which opens whatever has become of the page. */
export const bareDesk = address === "/" ? "/" : "/?draft=" + encodeURIComponent(address);

/** Actions that the server has yet to carry out. @type {string[]} */
export const pending = [];

let unwritten = false;
let discarded = false;
let timer = 0;

export function keepSoon() {
  unwritten = true;
  clearTimeout(timer);
  timer = setTimeout(keep, 400);
}

/** Writes any change, and reports whether the draft is safe. */
export function keep() {
  if (!unwritten || discarded) return true;
  /** @type {Draft} */
  const draft = {
    boxes: boxes().map(contentOf),
    fields: valuesOf(all("#controls [name]:not(button), #links, [name=view], [name=marks], #state [name=layout], [name=layout]:checked")),
    history: all("[name=history]").map((input) => /** @type {HTMLInputElement} */ (input).value),
    editing: editor.open,
    removed: removed(),
    pending,
  };
  try {
    sessionStorage.removeItem(storageKey); // An older draft must not outlive one that is too large.
    sessionStorage.setItem(storageKey, JSON.stringify(draft));
    unwritten = false;
  } catch {
    // It is too large, or storage is off.
  }
  return !unwritten;
}

/** @returns {Draft | null} */
export function stored() {
  try {
    return JSON.parse(sessionStorage.getItem(storageKey) ?? "null");
  } catch {
    return null; // Storage is off.
  }
}

/** Puts a draft in the form. @param {Draft} draft */
export function restore(draft) {
  /** @param {string} name @param {string | boolean} value */
  const addState = (name, value) => one("#state").append(make("input", { type: "hidden", name, value: String(value) }));
  for (const stale of all("#boxes, #removed, #result, #receipt")) stale.replaceChildren();
  for (const stale of all("#state :is([name=history], [name=drawn], [name=layout])")) stale.remove();
  for (const values of draft.boxes) addBox(values);
  for (const removal of [...(draft.removed ?? [])].reverse()) offerBack(removal);
  for (const [name, value] of Object.entries(draft.fields)) {
    if (field(name)) setValue(field(name), value);
    else addState(name, value);
  }
  for (const marks of draft.history) addState("history", marks);
  pending.splice(0, Infinity, ...(draft.pending ?? []));
  editor.open = true;
  form.classList.remove("has-result");
}

/** Clears this draft and no other, after asking if anything would be lost. */
export function startOver() {
  const typed = !boxes().every(isBlank) || removed().length || field("links").value.trim() || field("query").value.trim();
  if (typed && !confirm("Clear this desk and start a new summary?")) return;
  discarded = true;
  if (stored()) sessionStorage.removeItem(storageKey);
  location.replace(bareDesk);
}
