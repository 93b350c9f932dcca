// Taking the result away. Each way first waits for the screen to show all that
// the user did, so that clipboard, file, paper and screen agree.

import { announce, ask, causeOf, form, make, one, Refusal, warn } from "./dom.js";
import { settled } from "./result.js";
import { forget, remember } from "./saves.js";

let saving = false;

/** Returns what fetches the result on screen in a format. */
async function exporter() {
  const fields = form ? await settled() : new FormData(/** @type {HTMLFormElement} */ (one("#result")));
  if (!fields) throw new Refusal(""); // The page already says why.
  const url = /** @type {HTMLButtonElement} */ (one("[formaction]")).formAction;
  return (/** @type {string} */ format) => {
    fields.set("format", format);
    return form ? ask(url, { method: "POST", body: fields }) : ask(`${url}?${new URLSearchParams(/** @type {string[][]} */ ([...fields]))}`);
  };
}

/** @param {string} what @param {unknown} error @param {() => void} retry */
function report(what, error, retry) {
  if (causeOf(error)) warn(`Nothing was ${what}. ${causeOf(error)}`, { retry });
}

/** Copies one format, or for a mail both text and HTML. @param {string} format */
export async function copy(format) {
  const ready = exporter();
  /** @param {string} as */
  const exported = (as) => ready.then((get) => get(as)).then((reply) => reply.text());
  /** @param {string} type @param {Promise<string>} content */
  const flavour = (type, content) => ({ [type]: content.then((body) => new Blob([body], { type })) });
  const text = exported(format === "mail" ? "text" : format);
  try {
    // The item is made at once, since a browser allows it only during the click.
    await navigator.clipboard.write([
      new ClipboardItem({ ...flavour("text/plain", text), ...(format === "mail" && flavour("text/html", exported("html"))) }),
    ]);
    const button = one(`[data-copy="${format}"]`);
    button.textContent = "Copied";
    setTimeout(() => { button.textContent = "Copy"; }, 2000);
    announce("Copied, with citations.");
  } catch {
    text.then(offerToCopy, (error) => report("copied", error, () => copy(format)));
  }
}

/** Browsers keep the clipboard from a page served over plain HTTP. @param {string} value */
function offerToCopy(value) {
  const area = /** @type {HTMLTextAreaElement} */ (make("textarea", { value, rows: 6, readOnly: true, ariaLabel: "Summary to copy" }));
  one("#export textarea")?.remove();
  one("#export > div").append(area);
  one("#export").setAttribute("open", "");
  area.focus();
  area.select();
  announce("The summary is selected. Copy it with the keyboard.");
}

/** @param {string} format */
export async function download(format) {
  try {
    const reply = await (await exporter())(format);
    const href = URL.createObjectURL(await reply.blob());
    make("a", { href, download: reply.headers.get("Content-Disposition")?.split('"')[1] }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    report("downloaded", error, () => download(format));
  }
}

export async function printResult() {
  if (!form || !one("#summary") || (await settled())) print();
}

/** Reports whether the summary on screen is on the server. A receipt is on show only above the summary that it is for, but its page may have been deleted. */
async function isSaved() {
  const link = /** @type {HTMLAnchorElement | null} */ (one("#saved-link"));
  if (!link) return false;
  if ((await fetch(link.pathname, { method: "HEAD", cache: "no-store" })).status !== 404) return true;
  one("#receipt").replaceChildren();
  forget(link.pathname);
  return false;
}

/** Saves the summary on screen, once. */
export async function save() {
  if (saving) return;
  saving = true;
  try {
    const body = await settled();
    if (!body || (await isSaved())) return;
    const page = new DOMParser().parseFromString(await (await ask("/save", { method: "POST", body })).text(), "text/html");
    const receipt = one(".receipt", page);
    const current = receipt.dataset.edition === one("#headline").dataset.edition;
    const listed = remember(receipt);
    if (current || !listed) one("#receipt").replaceChildren(receipt);
    announce("Saved.");
  } catch (error) {
    report("saved", error, save);
  } finally {
    saving = false;
  }
}
