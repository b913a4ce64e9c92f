// The view for a projector in the playing hall. It shows the event, the round and the board, and
// gives away no value and no move.

import { drawSquares } from "./board.js";
import { byId, html, typedById } from "./dom.js";
import { explainMissingDraw, headingOf, linkOfHandout } from "./sheets.js";
import { parseStart } from "./starts.js";

/** @import { Handout } from "./sheets.js" */

/**
 * @param {{ event?: string, round: string, start: string }} words
 * @param {SVGElement[]} squares
 * @param {HTMLElement[]} links
 */
function fillHall({ event, round, start }, squares, links) {
  byId("hall-event").textContent = event || "Chess960";
  byId("hall-round").textContent = round;
  byId("hall-start").textContent = start;
  byId("hall-rounds").replaceChildren(...links);
  const board = typedById("hall-board", SVGSVGElement);
  board.replaceChildren(...squares);
  board.toggleAttribute("hidden", !squares.length);
}

/**
 * @param {Handout} handout
 * @param {number} requestedRound The round, or 0 for the round that was drawn last.
 */
export function showHall(handout, requestedRound) {
  const round = requestedRound || (handout.draws.at(-1)?.round ?? 1);
  const draw = handout.rounds.find((other) => other.round === round);
  const start = parseStart(draw?.start ?? "");
  const neighbours = handout.rounds.filter((other) => Math.abs(other.round - round) === 1);
  const links = neighbours.map((other) =>
    html("a", { href: linkOfHandout(handout, "hall", other.round) }, `Round ${other.round}`),
  );
  const words = {
    event: handout.name,
    round: `Round ${round}`,
    start: draw ? headingOf(draw.start) : explainMissingDraw(handout, round),
  };
  fillHall(words, start ? drawSquares(start, [], false) : [], links);
}

/** @param {string} words */
export function showNoticeInHall(words) {
  fillHall({ round: "No round to show", start: words }, [], []);
}
