// One round for the playing hall: the event, the round and the board, with no value and no arrows.

import { drawSquares } from "./board.js";
import { byId, typed } from "./dom.js";
import { standingRounds } from "./event.js";
import { headingOf } from "./sheets.js";
import { parseStart } from "./starts.js";

/**
 * @param {import("./event-check.js").Tournament} event
 * @param {number} asked The round, or 0 for the one that was drawn last.
 */
export function showHall(event, asked) {
  const round = asked || (event.rounds.at(-1)?.round ?? 1);
  const draw = standingRounds(event).find((one) => one.round === round);
  const start = parseStart(draw?.start ?? "");
  const isVoid = event.rounds.some((one) => one.round === round);
  byId("hall-event").textContent = event.name || "Chess960";
  byId("hall-round").textContent = `Round ${round}`;
  byId("hall-start").textContent = draw
    ? headingOf(draw.start)
    : isVoid
      ? "Its draw is void, and it will be drawn anew."
      : "It is not drawn yet.";
  typed("hall-board", SVGSVGElement).replaceChildren(
    ...(start ? drawSquares(start, [], false) : []),
  );
}
