// The draft in the tab's session storage. It is written only after a change,
// so a page that the browser brings back cannot write over a newer one.

import { addBox, boxes, contentOf, isBlank, offerBack, removed, setValue, valuesOf } from "./boxes.js";
import { all, editor, field, form, make, one } from "./dom.js";
import { pack, unpack } from "./pack.js";

/**
 * @typedef {import("./boxes.js").Values} Values
 * @typedef {{boxes: Values[], fields: Values, history: string[], editing: boolean,
 *   removed: import("./boxes.js").Removed[], pending: string[], given?: string[]}} Draft
 */

/** A story of the briefing has one draft, which it keeps as it grows. */
const story = location.pathname === "/briefing/story" && "/briefing/story?id=" + new URLSearchParams(location.search).get("id");
/** The boxes that a story's page came with. */
const arrived = story ? boxes().map(contentOf) : [];
/** The keys of all that the draft was ever given, so that a box that the user removed stays away. */
let given = arrived.map(({ key }) => String(key));

/** A desk that opened with articles, such as a saved summary's copy, has a draft of its own under its address. */
const address = location.pathname === "/" ? (new URLSearchParams(location.search).get("draft") ?? "/") : story || location.pathname + location.search;
const storageKey = "verbatim" + address;

/** The desk for a draft, which opens whatever has become of the page that it came from. */
export const bareDesk = (draft = address) => (draft === "/" ? "/" : "/?draft=" + encodeURIComponent(draft));

/** Actions that the server has yet to carry out. @type {string[]} */
export const pending = [];

/** The draft's version, the last that was stored, and the last that was sent to be packed. */
const versions = { current: 0, stored: 0, packed: 0 };
let packing = Promise.resolve();
let discarded = false;
let timer = 0;

/** @param {string} key */
function read(key) {
  try {
    return sessionStorage.getItem(key);
  } catch {
    return null; // Storage is off.
  }
}

/** Stores or removes a value, and reports whether it could. @param {string} key @param {string | null} value */
function write(key, value) {
  try {
    if (value === null) sessionStorage.removeItem(key);
    else sessionStorage.setItem(key, value);
    return true;
  } catch {
    return false; // It is too large, or storage is off.
  }
}

export function keepSoon() {
  versions.current++;
  clearTimeout(timer);
  timer = setTimeout(keep, 400);
}

/** Writes any change, and reports whether the draft is safe. One that must be packed takes a moment. */
export function keep() {
  const version = versions.current;
  if (discarded || version === versions.stored) return true;
  if (version === versions.packed) return false;
  const text = JSON.stringify(/** @satisfies {Draft} */ ({
    boxes: boxes().map(contentOf),
    fields: valuesOf(all("#controls [name]:not(button), #links, #state :is([name=view], [name=marks], [name=layout], [name=no_differences]), #layout :checked")),
    history: all("[name=history]").map((input) => /** @type {HTMLInputElement} */ (input).value),
    editing: editor.open,
    removed: removed(),
    pending,
    given,
  }));
  if (write(storageKey, text)) {
    versions.stored = version;
    return true;
  }
  versions.packed = version;
  packing = pack(text).then((packed) => {
    if (discarded || version < versions.stored) return;
    if (write(storageKey, packed)) versions.stored = version;
    else write(storageKey, null); // An older draft must not pass for this one.
  });
  return false;
}

/** Waits for the draft to be written, and reports whether it was. */
export async function isSafe() {
  for (let last; !keep() && last !== packing; ) await (last = packing);
  return keep();
}

/** @returns {Promise<Draft | null>} */
export async function stored() {
  const text = read(storageKey) ?? "null";
  return JSON.parse(/^\d/.test(text) ? await unpack(text) : text);
}

/** The earlier drafts of this address are numbered from 1. @param {number} number */
const earlierAddress = (number) => `${address} ${number}`;
const lastEarlier = () => Number(read(storageKey + " count"));
const earlierNumbers = () => Array.from({ length: lastEarlier() }, (_, i) => i + 1).filter((number) => read("verbatim" + earlierAddress(number)));

export const hasDrafts = () => Boolean(read(storageKey)) || earlierNumbers().length > 0;

/** Following a link to a copy starts afresh, which a reload or Back does not. The earlier drafts are offered. */
export function openCopy() {
  const { type } = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
  const draft = read(storageKey);
  if (draft && type === "navigate" && location.pathname !== "/" && !story) {
    write(storageKey, null); // There may be no room for it twice.
    if (!write(storageKey + " count", String(lastEarlier() + 1)) || !write("verbatim" + earlierAddress(lastEarlier()), draft)) write(storageKey, draft);
  }
  const numbers = earlierNumbers();
  one("#earlier").hidden = !numbers.length;
  for (const number of numbers) {
    one("#earlier").append(make("a", { href: bareDesk(earlierAddress(number)), textContent: numbers.length > 1 ? `Open draft ${number}` : "Open the earlier draft" }));
  }
}

/** Puts a draft in the form. @param {Draft} draft */
export function restore(draft) {
  /** @param {string} name @param {string | boolean} value */
  const addState = (name, value) => one("#state").append(make("input", { type: "hidden", name, value: String(value) }));
  for (const stale of all("#boxes, #removed, #result, #receipt")) stale.replaceChildren();
  for (const stale of all("#state :is([name=history], [name=drawn], [name=layout], [name=no_differences])")) stale.remove();
  for (const values of [...draft.boxes, ...arrived.filter(({ key }) => !draft.given?.includes(String(key)))]) addBox(values);
  given = [...new Set([...given, ...(draft.given ?? [])])];
  for (const removal of [...draft.removed].reverse()) offerBack(removal);
  for (const [name, value] of Object.entries(draft.fields)) {
    if (field(name)) setValue(field(name), value);
    else addState(name, value);
  }
  for (const marks of draft.history) addState("history", marks);
  pending.splice(0, Infinity, ...draft.pending);
  const marks = field("marks");
  for (const { key } of arrived) if (!draft.given?.includes(String(key))) marks.value += " *" + key; // It is kept, as the others are.
  editor.open = true;
  form.classList.remove("has-result");
}

/** Clears this draft and no other, after asking if anything would be lost. */
export function startOver() {
  const typed = !boxes().every(isBlank) || removed().length || field("links").value.trim() || field("query").value.trim();
  if (typed && !confirm("Clear this desk and start a new summary?")) return;
  discarded = true;
  write(storageKey, null);
  location.replace(bareDesk());
}
