// What this browser has read of the briefing. It goes by story, so that a visit
// with a query or a short period does not count the other stories as read.

import { all, make, one } from "./dom.js";

/** @typedef {{at: number, stories: Record<string, number[]>}} Reading when the page was read; by story, when it was last shown and its version then */

const storageKey = "verbatim:read";
const forgetAfter = 60 * 24 * 60 * 60 * 1000;

/** @param {HTMLElement} story */
const versionOf = (story) => (story.dataset.version ?? "").split(" ").map(Number);

/** Notes the stories as read, and returns the reading before. Back finds the page as it was left.
 * @param {HTMLElement[]} stories @returns {Reading | null} */
function read(stories) {
  const { type } = /** @type {PerformanceNavigationTiming} */ (performance.getEntriesByType("navigation")[0]);
  try {
    /** @type {Reading | null} */
    const last = JSON.parse(localStorage.getItem(storageKey) ?? "null");
    const at = Date.now();
    const kept = Object.entries(last?.stories ?? {}).filter(([, [shown]]) => at - shown < forgetAfter);
    const shown = stories.map((story) => [story.dataset.story, [at, ...versionOf(story)]]);
    localStorage.setItem(storageKey, JSON.stringify({ at, stories: Object.fromEntries([...kept, ...shown]) }));
    if (type !== "back_forward" || !history.state) history.replaceState({ last }, "");
    return history.state.last;
  } catch {
    return null; // Storage is off.
  }
}

/** Marks the stories that are new since the last visit, and puts them first. */
export function markUnread() {
  const stories = all("#told > *, #more > ul > li");
  const last = stories.length ? read(stories) : null;
  if (!last) return;
  const unread = stories.filter((story) => {
    const seen = last.stories[story.dataset.story ?? ""];
    if (seen && versionOf(story).every((part, i) => part <= seen[i + 1])) return false;
    one(".brief-facts", story).prepend(make("span", { className: "running unread", textContent: seen ? "New report" : "New" }));
    return true;
  });
  for (const list of all("#told, #more > ul")) {
    const first = unread.filter((story) => story.parentElement === list);
    if (!first.length) continue;
    // The best match for a query stays first.
    if (!new URLSearchParams(location.search).get("query")) list.prepend(...first);
    list.closest("details")?.setAttribute("open", "");
  }
  const when = new Date(last.at).toLocaleString("en-GB", { weekday: "short", day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });
  const count = ["Nothing is", "1 story is"][unread.length] ?? `${unread.length} stories are`;
  Object.assign(one("#last-read"), { hidden: false, textContent: `${count} new since you last read, on ${when}.` });
}
