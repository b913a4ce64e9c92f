// The part of a form in which an organiser chooses the candidates. A preset, such as "The fairer
// half", is a checkbox that only fills in a filter, so the programs' flags can make the same
// choice.

import { allCandidates, describeCandidates, splitList, usualDrawRate } from "./candidates.js";
import { showProblem } from "./dom.js";

/** The back ranks of the classical start and of its mirror. */
const CLASSICAL_BACK_RANKS = ["518", "534"];
/** The consensus or MBI at which the fairer half begins. */
const MIDDLE_OF_THE_SCALE = "50";
/**
 * The figure of a candidate that each of these filters needs. Not every report has them all.
 * @type {Record<string, "mbi" | "draws" | "consensus">}
 */
const FIGURE_NEEDED = {
  "min-mbi": "mbi",
  "draw-rate": "draws",
  "min-consensus": "consensus",
  "max-consensus": "consensus",
};

/**
 * Returns a function that gives the text of each of the form's fields, by the field's name.
 * @param {HTMLFormElement} form
 */
export function fieldReader(form) {
  const fields = new FormData(form);
  return (/** @type {string} */ name) => String(fields.get(name) ?? "");
}

/**
 * A checkbox that fills in a filter.
 * @typedef {object} Preset
 * @property {string} name The name of the checkbox.
 * @property {HTMLInputElement | undefined} filter The filter's field, if this report offers it.
 * @property {(text: string) => boolean} isSetIn Whether the filter's text includes the preset.
 * @property {(text: string, isTicked: boolean) => string} applyTo Returns the filter's new text.
 */

/**
 * @param {HTMLFormElement} form
 * @param {string} name
 */
function inputNamed(form, name) {
  return [...form.querySelectorAll("input")].find((input) => input.name === name);
}

/**
 * Removes the filters whose figure no candidate has.
 * @param {HTMLFormElement} form
 */
function removeUnusableFilters(form) {
  for (const [name, figure] of Object.entries(FIGURE_NEEDED)) {
    const isKnown = allCandidates.some((candidate) => typeof candidate[figure] === "number");
    if (!isKnown) inputNamed(form, name)?.closest("label")?.remove();
  }
}

/**
 * @param {HTMLFormElement} form
 * @returns {Preset[]}
 */
function presetsOf(form) {
  return [
    {
      name: "fairer-half",
      filter: inputNamed(form, "min-consensus") ?? inputNamed(form, "min-mbi"),
      isSetIn: (text) => text === MIDDLE_OF_THE_SCALE,
      applyTo: (_, isTicked) => (isTicked ? MIDDLE_OF_THE_SCALE : ""),
    },
    {
      name: "not-classical",
      filter: inputNamed(form, "exclude"),
      isSetIn: (text) => CLASSICAL_BACK_RANKS.every((sp) => splitList(text).includes(sp)),
      applyTo: (text, isTicked) => {
        const others = splitList(text).filter((item) => !CLASSICAL_BACK_RANKS.includes(item));
        return others.concat(isTicked ? CLASSICAL_BACK_RANKS : []).join(",");
      },
    },
  ];
}

/**
 * Keeps a form's presets, its filters and its count of candidates in step.
 * @param {HTMLFormElement} form
 */
export function initFilters(form) {
  removeUnusableFilters(form);
  inputNamed(form, "draw-rate")?.setAttribute("placeholder", usualDrawRate());
  const presets = presetsOf(form);

  /** @param {EventTarget | null} changed */
  const update = (changed) => {
    for (const { name, filter, isSetIn, applyTo } of presets) {
      const box = inputNamed(form, name);
      if (!box || !filter) box?.closest("label")?.remove();
      else if (changed === box) filter.value = applyTo(filter.value, box.checked);
      else box.checked = isSetIn(filter.value);
    }
    for (const output of form.querySelectorAll("output")) {
      try {
        output.textContent = describeCandidates(fieldReader(form));
      } catch (error) {
        showProblem(output, error);
      }
    }
  };

  form.addEventListener("input", (event) => update(event.target));
  // Open the `details` element around an invalid field, because a browser cannot point at the field
  // while that element is closed.
  form.addEventListener(
    "invalid",
    ({ target }) => {
      if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
    },
    true,
  );
  update(null);
}
