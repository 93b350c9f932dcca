// A reply may draw the page again under the pointer. A click still does what it
// was aimed at, once.

/** @param {Event} event */
const buttonOf = (event) => /** @type {Element} */ (event.target).closest("button");

export function wirePointer() {
  /** @type {HTMLButtonElement | null} */
  let pressed = null;
  let undoing = false;
  document.addEventListener("mousedown", (event) => { pressed = event.button === 0 ? buttonOf(event) : null; });
  // The browser sends no click to a button that was replaced while it was held down.
  document.addEventListener("mouseup", (event) => {
    const button = buttonOf(event);
    if (pressed?.name === "do" && !pressed.isConnected && button?.value === pressed.value) button.dispatchEvent(new MouseEvent("click", event));
  });
  // The second half of a double click would press whatever the first put under the pointer. Only Undo is meant to be repeated.
  document.addEventListener("click", (event) => {
    const repeated = event.detail > 1 && /** @type {Element} */ (event.target).closest("button, summary");
    undoing = buttonOf(event)?.id === "undo" && (undoing || !repeated);
    if (!repeated || undoing) return;
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
