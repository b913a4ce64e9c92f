// A draw or an event as the page shows it: the list's hash, the rounds and the corrections.

import { complain, copy, html } from "./dom.js";
import { correctionsOf, standingRounds } from "./event.js";
import { linkTo } from "./route.js";
import { printSheets, setupNamed } from "./sheets.js";
import { CLASSICAL, parseStart } from "./starts.js";

/**
 * @param {string} label
 * @param {(button: HTMLElement) => void} act
 */
function button(label, act) {
  const made = html("button", { type: "button" }, label);
  made.addEventListener("click", () => act(made));
  return made;
}

/**
 * @param {number} candidates
 * @param {string} hash
 */
export function describeList(candidates, hash) {
  const words = `Starts in the list: ${candidates.toLocaleString("en")}. Its hash: `;
  const copier = button("Copy the hash", (own) => copy(hash, own));
  return html("p", { class: "list-hash" }, words, html("code", {}, hash), " ", copier);
}

/** @param {import("./sheets.js").Handout} handout */
export function describeRounds(handout) {
  const items = handout.rounds.map(({ round, seed, start }) => {
    const address = `index.html${linkTo(parseStart(start) ?? CLASSICAL)}`;
    const printer = button("Print", () => printSheets(handout, round));
    printer.ariaLabel = `Print the sheet of round ${round}`;
    const link = html("a", { href: address, target: "_blank" }, start);
    return html(
      "li",
      {},
      html("b", {}, `Round ${round}: `, link),
      html("code", {}, setupNamed(start)),
      html("span", { class: "remark" }, `Seed: ${seed}`),
      printer,
    );
  });
  return [
    ...(items.length ? [html("ol", { class: "rounds" }, ...items)] : []),
    ...handout.corrections.map((words) => html("p", { class: "correction" }, words)),
    ...(items.length > 1 ? [button("Print all sheets", () => printSheets(handout, 0))] : []),
  ];
}

/**
 * @param {import("./event-check.js").Tournament} event
 * @param {string} [id] That under which this browser keeps it.
 */
export function handoutOf(event, id) {
  return { ...event, id, rounds: standingRounds(event), corrections: correctionsOf(event) };
}

/**
 * @param {import("./event-check.js").Tournament} event
 * @param {string} advice
 * @param {string} [id]
 */
export function describeEvent(event, advice, id) {
  const handout = handoutOf(event, id);
  const voided = event.rounds.filter((draw) => draw.void !== undefined);
  return [
    html("h2", {}, event.name || "Chess960"),
    html("p", {}, `Rounds drawn: ${handout.rounds.length} of ${event.planned_rounds}. ${advice}`),
    describeList(event.candidates.length, event.list_hash),
    ...describeRounds(handout),
    ...voided.map(({ start, seed }) =>
      html("p", { class: "remark" }, `The void draw of ${start} had the seed: ${seed}`),
    ),
  ];
}

/**
 * Shows what `work` gives, or why it failed, unless newer work has begun by then.
 * @param {HTMLElement} place
 * @param {() => Promise<Node[]>} work
 */
export async function present(place, work) {
  const waiting = html("p", {}, "Working…");
  place.replaceChildren(waiting);
  try {
    waiting.replaceWith(...(await work()));
  } catch (error) {
    complain(waiting, error);
  }
  place.firstElementChild?.scrollIntoView({ block: "nearest" });
  if (place.offsetHeight < innerHeight) place.scrollIntoView({ block: "nearest" });
}

/**
 * Hands each file that is chosen to `take`. The picker is emptied, so that a file which has changed
 * can be chosen again.
 * @param {HTMLInputElement} picker
 * @param {HTMLElement} outcome
 * @param {(text: string, name: string) => Promise<Node[]>} take
 */
export function onFileChosen(picker, outcome, take) {
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    if (file) present(outcome, async () => take(await file.text(), file.name));
    picker.value = "";
  });
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement} outcome
 * @param {() => Promise<Node[]>} work
 */
export function onSubmit(form, outcome, work) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    present(outcome, work);
  });
}
