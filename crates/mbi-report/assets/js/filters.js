// The part of a form in which an organiser chooses the starts. A preset only fills in filters, so
// that the same choice can be made in the programs.

import { describeCandidates, pool, usualDrawRate } from "./candidates.js";
import { complain } from "./dom.js";

/** The classical start and its mirror. */
const CLASSICAL_RANKS = ["518", "534"];
const MIDDLE_OF_THE_SCALE = "50";
/** The place in a candidate of the figure that a filter needs. */
const FIGURE_NEEDED = { "min-mbi": 2, "draw-rate": 3, "min-consensus": 5, "max-consensus": 5 };

/**
 * The text of each field of a form, by its name.
 * @param {HTMLFormElement} form
 */
export function fieldsOf(form) {
  const fields = new FormData(form);
  return (/** @type {string} */ name) => String(fields.get(name) ?? "");
}

/**
 * A filter that a preset fills in.
 * @typedef {object} Preset
 * @property {string} name That of its box.
 * @property {HTMLInputElement | undefined} filter Missing if this report cannot offer it.
 * @property {(text: string) => boolean} isIn
 * @property {(text: string, isTicked: boolean) => string} applyTo
 */

/** @param {string} list */
function itemsOf(list) {
  return list
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/** @param {HTMLFormElement} form */
export function runFilters(form) {
  const input = (/** @type {string} */ name) =>
    [...form.querySelectorAll("input")].find((field) => field.name === name);
  for (const [name, place] of Object.entries(FIGURE_NEEDED)) {
    const isKnown = pool.candidates?.some((candidate) => typeof candidate[place] === "number");
    if (!isKnown) input(name)?.closest("label")?.remove();
  }
  input("draw-rate")?.setAttribute("placeholder", usualDrawRate());

  /** @type {Preset[]} */
  const presets = [
    {
      name: "fairer-half",
      filter: input("min-consensus") ?? input("min-mbi"),
      isIn: (text) => text === MIDDLE_OF_THE_SCALE,
      applyTo: (_, isTicked) => (isTicked ? MIDDLE_OF_THE_SCALE : ""),
    },
    {
      name: "not-classical",
      filter: input("exclude"),
      isIn: (text) => CLASSICAL_RANKS.every((rank) => itemsOf(text).includes(rank)),
      applyTo: (text, isTicked) => {
        const others = itemsOf(text).filter((item) => !CLASSICAL_RANKS.includes(item));
        return others.concat(isTicked ? CLASSICAL_RANKS : []).join(",");
      },
    },
  ];
  /** @param {EventTarget | null} changed */
  const update = (changed) => {
    for (const { name, filter, isIn, applyTo } of presets) {
      const box = input(name);
      if (!box || !filter) box?.closest("label")?.remove();
      else if (changed === box) filter.value = applyTo(filter.value, box.checked);
      else box.checked = isIn(filter.value);
    }
    for (const count of form.querySelectorAll("output")) {
      try {
        count.textContent = describeCandidates(fieldsOf(form));
      } catch (error) {
        complain(count, error);
      }
    }
  };
  form.addEventListener("input", (event) => update(event.target));
  // A browser cannot point at a wrong value that is folded away.
  form.addEventListener(
    "invalid",
    ({ target }) => {
      if (target instanceof Element) target.closest("details")?.setAttribute("open", "");
    },
    true,
  );
  update(null);
}
