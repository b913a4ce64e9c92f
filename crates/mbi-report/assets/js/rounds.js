// Builds the elements that show a draw or an event: the list's hash, the rounds and the
// corrections.

import { drawSquares } from "./board.js";
import { copyToClipboard, html, svg } from "./dom.js";
import { correctionsOf, validDraws } from "./event.js";
import { linkTo } from "./route.js";
import { backRanksOfName, headingOf, linkOfHandout, printSheets } from "./sheets.js";
import { CLASSICAL, parseStart } from "./starts.js";

/**
 * @param {string} label
 * @param {(actionButton: HTMLElement) => void} onClick
 */
function actionButton(label, onClick) {
  const element = html("button", { type: "button" }, label);
  element.addEventListener("click", () => onClick(element));
  return element;
}

/**
 * Returns the elements that show the size and the hash of the list of candidates.
 * @param {number} candidates
 * @param {string} hash
 */
export function describeList(candidates, hash) {
  const words = `Starts in the list: ${candidates.toLocaleString("en")}. The list’s hash: `;
  const copyButton = actionButton("Copy the hash", (clicked) => copyToClipboard(hash, clicked));
  return [
    html("p", { class: "list-hash" }, words, html("code", {}, hash), " ", copyButton),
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
function roundButtons(handout, round) {
  const printButton = actionButton("Print", () => printSheets(handout, round));
  printButton.ariaLabel = `Print the sheet of round ${round}`;
  if (!handout.link) return [printButton];
  // Every round opens in the same window, named "hall", which can stay on the projector.
  const showButton = actionButton("Show", () =>
    open(linkOfHandout(handout, "hall", round), "hall"),
  );
  showButton.ariaLabel = `Show round ${round} to the hall`;
  return [showButton, printButton];
}

/**
 * Returns the elements that list the valid draws and the corrections.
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
      html("code", {}, backRanksOfName(start)),
      html("span", { class: "remark" }, `Seed: ${seed}`),
      html("div", {}, ...roundButtons(handout, round)),
    );
  });
  return [
    ...(featured ? [drawnBoard(featured)] : []),
    ...(items.length ? [html("ol", { class: "rounds" }, ...items)] : []),
    ...handout.corrections.map((words) => html("p", { class: "correction" }, words)),
    ...(items.length > 1 ? [actionButton("Print all sheets", () => printSheets(handout, 0))] : []),
  ];
}

/**
 * Returns what the sheets and the hall need of an event.
 * @param {import("./event-check.js").Tournament} event
 * @param {Record<string, string>} [link] The fields of its address, if the event is stored.
 * @returns {import("./sheets.js").Handout}
 */
export function handoutOf(event, link) {
  const { name, list_hash, planned_rounds, credit, rounds: draws } = event;
  const rounds = validDraws(event);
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
