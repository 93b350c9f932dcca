// Checking a sentence against its source, and keeping the reader's place.

import { all, byId, one } from "./dom.js";

const narrow = matchMedia("(width < 56rem)");

/** Marks a source sentence, and its place in the summary if it has one. @param {HTMLElement | null | undefined} line */
function mark(line) {
  for (const element of all(".current")) element.classList.remove("current");
  line?.classList.add("current");
  if (line) byId("pick-" + line.id)?.classList.add("current");
}

export function followHash() {
  const id = location.hash.replace(/^#(pick-)?/, "");
  if (/^a\d+s\d+$/.test(id)) mark(byId(id));
}

/** Opens the evidence under a summary sentence. On a phone that stands in for the jump. @param {HTMLElement} link @param {Event} event */
export function choose(link, event) {
  const evidence = /** @type {HTMLDetailsElement} */ (link.nextElementSibling);
  if (narrow.matches) {
    event.preventDefault();
    evidence.open = !evidence.open;
    return;
  }
  // Closing evidence higher up must not move the sentence from under the pointer.
  const top = link.getBoundingClientRect().top;
  for (const other of all(".evidence")) other.toggleAttribute("open", other === evidence);
  one("#summary-scroll")?.scrollBy(0, link.getBoundingClientRect().top - top);
  const origin = /** @type {HTMLElement} */ (event.target).dataset.origin;
  if (origin && byId(origin)) {
    event.preventDefault();
    location.hash = origin;
  }
}

/** Lights the edges of the graph node under the pointer or the focus. @param {Event} event */
export function light(event) {
  const graph = byId("graph");
  if (!graph) return;
  const id = /** @type {Element} */ (event.target).closest(".node")?.getAttribute("href")?.slice(1);
  for (const edge of all(".lit", graph)) edge.classList.remove("lit");
  if (id) for (const edge of all(`[data-ends~="${id}"]`, graph)) edge.classList.add("lit");
  graph.classList.toggle("tracing", Boolean(id));
}

/** Goes back from a source sentence to the summary. */
export function backToSummary() {
  (one(".choice.current .sentence") ?? byId("pick-section-" + one(".current")?.id) ?? one(".evidence[open] summary") ?? one("#summary-heading"))?.focus();
}

/** Returns what finds a source sentence after a swap: by its article and words, since ids are positions. @param {Element | null | undefined} line */
function follow(line) {
  const key = line?.closest(".source")?.getAttribute("data-key");
  return () => {
    if (!line) return undefined;
    const alike = all(`.source[data-key="${key}"] .line > [id]`).filter((other) => other.textContent === line.textContent);
    return alike.find((other) => other.id === line.id) ?? alike[0];
  };
}

/** Notes scroll, focus and what is open, and returns what puts them back after a swap. */
export function notePlace() {
  const active = /** @type {HTMLElement} */ (document.activeElement);
  const inResult = active.closest("#result");
  const row = all("#summary .choice").findIndex((choice) => choice.contains(active));
  const focused = follow(active.closest(".line")?.querySelector("[id]"));
  const current = follow(one(".line > .current"));
  const open = all("#summary details[open][id]:not(.evidence)").map((details) => details.id);
  const evidenced = all("#summary .evidence[open]").map((details) => follow(byId(details.id.replace("evidence-", ""))));
  const panes = all(".scroll");
  const scrolls = panes.map((pane) => pane.scrollTop);
  return () => {
    for (const id of [...open, ...evidenced.map((find) => "evidence-" + find()?.id)]) byId(id)?.setAttribute("open", "");
    mark(focused() ?? current());
    all(".scroll").forEach((pane, i) => { if (pane !== panes[i] && scrolls[i]) pane.scrollTop = scrolls[i]; });
    if (!inResult || document.activeElement === active) return;
    const same = byId(active.id);
    (focused() ?? (same?.matches(":not(:disabled)") ? same : (all(".sentence")[row] ?? byId("summary-heading"))))?.focus({ preventScroll: true });
  };
}
