// A draw or an event as the page shows it: the list's hash, the rounds and the corrections.

import { drawSquares } from "./board.js";
import { complain, copy, html, svg } from "./dom.js";
import { correctionsOf, standingRounds } from "./event.js";
import { linkTo } from "./route.js";
import { headingOf, linkOfHandout, printSheets, setupNamed } from "./sheets.js";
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
  return [
    html("p", { class: "list-hash" }, words, html("code", {}, hash), " ", copier),
    html("p", { class: "remark" }, "The hash is a code that changes if the list changes."),
  ];
}

/** @param {import("./event-check.js").Draw} draw */
function drawnBoard({ round, start }) {
  const squares = drawSquares(parseStart(start) ?? CLASSICAL, [], false);
  const label = `The start of round ${round}`;
  return html(
    "figure",
    { class: "drawn" },
    html("figcaption", {}, `Round ${round}: `, html("b", {}, headingOf(start))),
    svg("svg", { viewBox: "0 0 800 800", role: "img", "aria-label": label }, ...squares),
  );
}

/**
 * @param {import("./sheets.js").Handout} handout
 * @param {number} round
 */
function buttonsOfRound(handout, round) {
  const printer = button("Print", () => printSheets(handout, round));
  printer.ariaLabel = `Print the sheet of round ${round}`;
  if (!handout.link) return [printer];
  // The window has a name, so that every round appears in the one that is on the projector.
  const shower = button("Show", () => open(linkOfHandout(handout, "hall", round), "hall"));
  shower.ariaLabel = `Show round ${round} to the hall`;
  return [shower, printer];
}

/**
 * @param {import("./sheets.js").Handout} handout
 * @param {import("./event-check.js").Draw} [featured] The draw whose board is shown.
 */
export function describeRounds(handout, featured) {
  const items = handout.rounds.map(({ round, seed, start }) => {
    const address = `index.html${linkTo(parseStart(start) ?? CLASSICAL)}`;
    const link = html("a", { href: address, target: "_blank" }, start);
    return html(
      "li",
      {},
      html("b", {}, `Round ${round}: `, link),
      html("code", {}, setupNamed(start)),
      html("span", { class: "remark" }, `Seed: ${seed}`),
      html("div", {}, ...buttonsOfRound(handout, round)),
    );
  });
  return [
    ...(featured ? [drawnBoard(featured)] : []),
    ...(items.length ? [html("ol", { class: "rounds" }, ...items)] : []),
    ...handout.corrections.map((words) => html("p", { class: "correction" }, words)),
    ...(items.length > 1 ? [button("Print all sheets", () => printSheets(handout, 0))] : []),
  ];
}

/**
 * @param {import("./event-check.js").Tournament} event
 * @param {Record<string, string>} [link] The fields of its address, if this browser keeps it.
 * @returns {import("./sheets.js").Handout}
 */
export function handoutOf(event, link) {
  const { name, list_hash, planned_rounds, credit, rounds: draws } = event;
  const rounds = standingRounds(event);
  const corrections = correctionsOf(event);
  return { name, list_hash, planned_rounds, credit, rounds, draws, corrections, link };
}

/**
 * @param {import("./event-check.js").Tournament} event
 * @param {string} advice
 * @param {Record<string, string>} [link]
 */
export function describeEvent(event, advice, link) {
  const handout = handoutOf(event, link);
  const latest = event.rounds.filter((draw) => draw.void === undefined).at(-1);
  const voided = event.rounds.filter((draw) => draw.void !== undefined);
  return [
    html("h2", {}, event.name || "Chess960"),
    html("p", {}, `Rounds drawn: ${handout.rounds.length} of ${event.planned_rounds}. ${advice}`),
    ...describeRounds(handout, link && latest),
    ...voided.map(({ start, seed }) =>
      html("p", { class: "remark" }, `The void draw of ${start} had the seed: ${seed}`),
    ),
    ...describeList(event.candidates.length, event.list_hash),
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
  if (!place.firstElementChild) return;
  place.firstElementChild.scrollIntoView({ block: "nearest" });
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
