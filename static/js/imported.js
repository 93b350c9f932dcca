// Which of a box's details the user typed, and which an import filled in. What
// was typed stays. What was filled in describes the text that came with it: it
// outlives a correction, and goes when that text is replaced.

import { field } from "./dom.js";

export const details = ["title", "source", "url", "published"];

/** The text that a box's imported details describe, without what was since added at its end. @type {WeakMap<Element, string>} */
const described = new WeakMap();
/** What went with a replaced text, for the browser's own undo. @type {WeakMap<Element, {text: string, values: Record<string, string>}>} */
const replaced = new WeakMap();

/** @param {HTMLElement} box */
export const describedText = (box) => described.get(box) ?? field("text", box).defaultValue;
/** @param {HTMLElement} box @param {string} text */
export const describe = (box, text) => described.set(box, text);

/** @param {HTMLElement} box @param {string} name one of the details */
export const isTyped = (box, name) => !["", JSON.parse(field("imported", box).value || "{}").filled?.[name]].includes(field(name, box).value);

/** Reports whether an edit corrects a text: what it leaves at the two ends is half of the shorter version, and more than a few letters.
 * @param {string} before @param {string} after */
function corrects(before, after) {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  let end = 0;
  while (start < shorter && before[start] === after[start]) start++;
  while (start + end < shorter && before.at(-1 - end) === after.at(-1 - end)) end++;
  return start + end >= Math.max(shorter / 2, Math.min(before.length, 20));
}

/** Keeps the imported details true to the text, after the user has changed it. @param {HTMLElement} box */
export function followText(box) {
  const [before, text] = [describedText(box).trim(), field("text", box).value];
  const gone = replaced.get(box);
  if (!field("imported", box).value) {
    if (!gone || !text.trim().startsWith(gone.text)) return;
    for (const [name, value] of Object.entries(gone.values)) field(name, box).value ||= value;
    describe(box, text);
  } else if (!corrects(before, text.trim())) {
    const names = [...details.filter((name) => !isTyped(box, name)), "imported"];
    replaced.set(box, { text: before, values: Object.fromEntries(names.map((name) => [name, field(name, box).value])) });
    for (const name of names) field(name, box).value = "";
  } else if (!before || !text.startsWith(describedText(box).trimEnd())) {
    describe(box, text);
  }
}

/** Returns what the user has added at the end of an imported text. @param {HTMLElement} box */
export function addition(box) {
  const [before, text] = [describedText(box).trimEnd(), field("text", box).value];
  return field("imported", box).value && before && text.startsWith(before) ? text.slice(before.length) : "";
}
