// One round for the playing hall: the event, the round and the board, with no value and no arrows.

import { drawSquares } from "./board.js";
import { byId, html, typed } from "./dom.js";
import { headingOf, linkOfHandout, whyNotDrawn } from "./sheets.js";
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
  const board = typed("hall-board", SVGSVGElement);
  board.replaceChildren(...squares);
  board.toggleAttribute("hidden", !squares.length);
}

/**
 * @param {Handout} handout
 * @param {number} asked The round, or 0 for the one that was drawn last.
 */
export function showHall(handout, asked) {
  const round = asked || (handout.draws.at(-1)?.round ?? 1);
  const draw = handout.rounds.find((one) => one.round === round);
  const start = parseStart(draw?.start ?? "");
  const neighbours = handout.rounds.filter((one) => Math.abs(one.round - round) === 1);
  const links = neighbours.map((one) =>
    html("a", { href: linkOfHandout(handout, "hall", one.round) }, `Round ${one.round}`),
  );
  const words = {
    event: handout.name,
    round: `Round ${round}`,
    start: draw ? headingOf(draw.start) : whyNotDrawn(handout, round),
  };
  fillHall(words, start ? drawSquares(start, [], false) : [], links);
}

/** @param {string} words */
export function showNoticeInHall(words) {
  fillHall({ round: "No round to show", start: words }, [], []);
}
