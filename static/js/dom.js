// What every module needs of the page.

/** @param {string} selector @param {ParentNode} [root] */
export const all = (selector, root = document) => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
/** @param {string} selector @param {ParentNode} [root] */
export const one = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));
/** @param {string} id */
export const byId = (id) => document.getElementById(id);

/** The desk's form. Other pages have none. */
export const form = /** @type {HTMLFormElement} */ (byId("desk"));
export const editor = /** @type {HTMLDetailsElement} */ (byId("editor"));

/** @param {string} name @param {ParentNode} [root] */
export const field = (name, root = form) => /** @type {HTMLInputElement} */ (one(`[name="${name}"]`, root));

/** Copies the element that a template holds. @param {string} id */
export const fromTemplate = (id) =>
  /** @type {HTMLElement} */ (document.importNode(/** @type {HTMLTemplateElement} */ (byId(id)).content, true).firstElementChild);

/** @param {string} tag @param {object} properties */
export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** Tells a screen reader. @param {string} text */
export const announce = (text) => { one("#status").textContent = text; };

/** Takes down the problem of a topic. @param {string} [topic] the default is the last request's */
export function clearWarning(topic) {
  for (const notice of all("#alert > *")) if (notice.dataset.topic === topic) notice.remove();
}

/** Shows a problem at the top, in the place of the last of its topic. One with a topic outlives replies, and can be closed.
 * @param {string} text @param {{retry?: () => void, topic?: string}} [options] */
export function warn(text, { retry, topic } = {}) {
  const notice = make("p", { className: "notice problem" });
  notice.append(make("span", { textContent: text }));
  if (retry || topic) notice.append(make("button", { type: "button", textContent: retry ? "Try again" : "Close", onclick: () => { notice.remove(); retry?.(); } }));
  if (topic) notice.dataset.topic = topic;
  clearWarning(topic);
  one("#alert").append(notice);
  return notice;
}

/** A failure, in words for the user. */
export class Refusal extends Error {}

export const unreachable = "The server could not be reached.";

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Refusal ? error.message : unreachable);

/** Says why a reply is not the one asked for. A page that does not say is some proxy's. @param {number} status @param {string} page */
export const complaint = (status, page) =>
  new DOMParser().parseFromString(page, "text/html").querySelector(".problem, #message p")?.textContent ?? `The server answered with status ${status}.`;

/** Fetches from the server, and throws unless it agrees. @param {string} url @param {RequestInit} [options] */
export async function ask(url, options) {
  const reply = await fetch(url, { ...options, headers: { "HX-Request": "true" } });
  if (!reply.ok) throw new Refusal(complaint(reply.status, await reply.text()));
  return reply;
}

/** One of the server's limits. @param {"maxArticles" | "maxText" | "maxFile"} name */
export const limit = (name) => Number(form.dataset[name]);

/** @param {number} bytes */
export const size = (bytes) => (bytes < 2 ** 20 ? `${Math.ceil(bytes / 1024)} KiB` : `${Math.ceil((10 * bytes) / 2 ** 20) / 10} MiB`);
