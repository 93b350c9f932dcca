// The list of summaries saved from this browser, with their delete tokens.

import { byId, fromTemplate, one } from "./dom.js";

/** @typedef {{path: string, token: string, title: string, expires: string}} Save expires is an RFC 3339 time, or "" for never */

const storageKey = "verbatim:saves";

/** Lists the saves that have not expired, newest first. @returns {Save[]} */
function saves() {
  try {
    /** @type {Save[]} */
    const list = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
    return list.filter(({ expires }) => !expires || Date.parse(expires) > Date.now());
  } catch {
    return []; // Storage is off.
  }
}

/** Reports whether the list could be stored. @param {Save[]} list */
function store(list) {
  try {
    localStorage.setItem(storageKey, JSON.stringify(list));
  } catch {
    return false;
  }
  listSaves();
  return true;
}

/** Adds a save to the list, and reports whether it could. @param {HTMLElement} receipt */
export function remember(receipt) {
  const { title = "", expires = "" } = receipt.dataset;
  const path = new URL(one("#saved-link", receipt).textContent).pathname;
  return store([{ path, token: one("#delete-token", receipt).textContent, title, expires }, ...saves()]);
}

/** @param {string} path */
export const forget = (path) => store(saves().filter((save) => save.path !== path));

/** Draws the list, and on a saved summary's page fills its token in. */
export function listSaves() {
  const list = saves();
  one("#saves").hidden = !list.length;
  one("#saves ul").replaceChildren(...list.map(({ path, token, title, expires }) => {
    const row = fromTemplate("save-row");
    Object.assign(one("a", row), { href: path, textContent: title || path });
    one("span", row).textContent = expires ? "Expires on " + new Date(expires).toLocaleDateString("en-GB", { dateStyle: "long" }) : "Does not expire";
    one("code", row).textContent = token;
    one("button", row).onclick = () => confirm("Forget this link and its delete token? The summary stays on the server.") && forget(path);
    return row;
  }));
  const input = /** @type {HTMLInputElement | null} */ (byId("token"));
  if (input) input.value ||= list.find((save) => save.path === location.pathname)?.token ?? "";
}
