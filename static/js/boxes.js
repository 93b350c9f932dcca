// The article boxes. They belong to the browser: no reply draws them again.
// Each has a key, by which replies, pins and drops know it.

import { all, field, fromTemplate, form, one } from "./dom.js";
import { describe, details } from "./imported.js";

/**
 * @typedef {Record<string, string | boolean>} Values the fields of a box, by name
 * @typedef {{values: Values, index: number}} Removed
 */

/** The boxes that can be put back, by the row that offers it. @type {WeakMap<Element, Removed>} */
const removals = new WeakMap();

export const boxes = () => all(".box");
/** @param {HTMLElement} box */
export const keyOf = (box) => field("key", box).value;
/** @param {string} key */
export const boxOf = (key) => boxes().find((box) => keyOf(box) === key);
/** @param {HTMLElement} box */
export const hasText = (box) => /\S/.test(field("text", box).value);
/** @param {HTMLElement} box */
export const isBlank = (box) =>
  !box.matches(".reading") && ["text", "failure", ...details].every((name) => !/\S/.test(field(name, box).value));
export const removed = () => all("#removed > *").map((row) => /** @type {Removed} */ (removals.get(row)));

/** @param {HTMLElement[]} fields @returns {Values} */
export function valuesOf(fields) {
  const inputs = /** @type {HTMLInputElement[]} */ (fields);
  return Object.fromEntries(inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]));
}

/** @param {HTMLElement} box */
const fieldsOf = (box) => valuesOf(all("[name]:not(button)", box));

/** What is left of a box once it is off the page. A file on its way is not. @param {HTMLElement} box @returns {Values} */
export const contentOf = (box) => ({ ...fieldsOf(box), ...(box.dataset.file && { failure: `${box.dataset.file} was not read. Add it again.` }) });

/** @param {HTMLElement} input @param {string | boolean} value */
export const setValue = (input, value) => Object.assign(input, typeof value === "boolean" ? { checked: value } : { value });

/** Sets some of a box's fields. @param {HTMLElement} box @param {Values} values */
export function fill(box, values) {
  for (const [name, value] of Object.entries(values)) if (field(name, box)) setValue(field(name, box), value);
  if ("text" in values) describe(box, String(values.text));
  const failure = field("failure", box).value;
  field("known", box).value = field("aside", box).value = keyOf(box);
  field("published", box).id = "date-" + keyOf(box);
  one(".failure span", box).textContent = failure;
  one(".failure", box).hidden = !failure;
  one(".failure button", box).hidden = !field("url", box).value;
}

const newKey = () => "k" + Math.random().toString(36).slice(2, 10);

/** @param {Values} values @param {Element | null} [before] the box to precede; the default is to go last */
export function addBox(values, before = null) {
  const box = fromTemplate("blank-box");
  fill(box, { ...values, key: values.key || newKey() });
  one("#boxes").insertBefore(box, before);
  return box;
}

/** Moves a box's article, with its key and details, to a new box in front. The text field and its cursor stay behind.
 * @param {HTMLElement} box @param {string} text the article's own */
export function moveOut(box, text) {
  const moved = addBox({ ...fieldsOf(box), text }, box);
  const { text: _, ...blank } = fieldsOf(fromTemplate("blank-box"));
  fill(box, { ...blank, key: newKey() });
  return moved;
}

/** @param {HTMLElement} box */
export function removeBox(box) {
  if (!isBlank(box)) offerBack({ values: contentOf(box), index: boxes().indexOf(box) });
  box.remove();
  one("#add").focus({ preventScroll: true });
  changed();
}

/** Lists a removed box, with a button that puts it back. @param {Removed} removal */
export function offerBack(removal) {
  const row = fromTemplate("removed-box");
  const { title, source, text, url, failure } = removal.values;
  one(".name", row).textContent = String(title || source || text || url || failure).slice(0, 200);
  one("button", row).onclick = () => {
    row.remove();
    field("text", addBox(removal.values, boxes()[removal.index])).focus();
    changed();
  };
  removals.set(row, removal);
  one("#removed").prepend(row);
}

/** Gives each box in use the number that it has as a source. */
export function renumber() {
  const away = one("#away").textContent.split(" ");
  let number = 0;
  for (const box of boxes()) {
    const used = !box.classList.toggle("away", away.includes(keyOf(box))) && hasText(box) && !field("aside", box).checked;
    one(".badge", box).className = used ? `badge c${number++ % 8}` : "badge unused";
    for (const label of all(".number", box)) setText(label, used ? String(number) : "");
    setText(one("summary", box), field("source", box).value || one("summary", box).title);
  }
  const count = boxes().filter(hasText).length;
  setText(one("#article-count"), count === 1 ? "1 article" : `${count} articles`);
  one("#example").classList.toggle("spent", count > 0);
}

/** Leaves the same text alone, which spares the browser a layout. @param {HTMLElement} element @param {string} text */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Reports a change that the script made to the boxes, as typing reports its own. */
export const changed = () => form.dispatchEvent(new Event("input"));
