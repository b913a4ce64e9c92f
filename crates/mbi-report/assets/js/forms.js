// Runs the work behind a form or a file picker, and shows its outcome or its error.

import { html, showProblem } from "./dom.js";

/**
 * Shows the elements that `work` returns, or why it failed. If newer work has replaced the
 * placeholder by then, the result is dropped.
 * @param {HTMLElement} container
 * @param {() => Promise<Node[]>} work
 */
export async function showOutcome(container, work) {
  const placeholder = html("p", {}, "Working…");
  container.replaceChildren(placeholder);
  try {
    placeholder.replaceWith(...(await work()));
  } catch (error) {
    showProblem(placeholder, error);
  }

  if (!container.firstElementChild) return;
  container.firstElementChild.scrollIntoView({ block: "nearest" });
  if (container.offsetHeight < innerHeight) container.scrollIntoView({ block: "nearest" });
}

/**
 * Passes each file that is chosen to `handle`. The picker is then emptied, so that the same file
 * can be chosen again after it has changed.
 * @param {HTMLInputElement} picker
 * @param {HTMLElement} outcome
 * @param {(text: string, name: string) => Promise<Node[]>} handle
 */
export function onFileChosen(picker, outcome, handle) {
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) showOutcome(outcome, async () => handle(await file.text(), file.name));
    picker.value = "";
  });
}

/**
 * Runs `work` whenever the form is submitted.
 * @param {HTMLFormElement} form
 * @param {HTMLElement} outcome
 * @param {() => Promise<Node[]>} work
 */
export function onSubmit(form, outcome, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    showOutcome(outcome, work);
  });
}
