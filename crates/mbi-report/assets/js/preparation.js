// What a player needs before a game: a start's loose pawns, its castlings and its first moves.

import { data, UNDEFINED } from "./data.js";
import { byId, html } from "./dom.js";
import { linkTo } from "./route.js";
import { keyOf } from "./starts.js";

/** @import { Start } from "./starts.js" */

/** The plies after a move that its row shows. */
const REPLIES_SHOWN = 3;

/** @param {Start} start */
function undefendedPawns({ white, black }) {
  return [
    ...[...data.ranks[white].loose].map((file) => `${file}2`),
    ...[...data.ranks[black].loose].map((file) => `${file}7`),
  ];
}

/**
 * Each castling's name, and how it is played.
 * @param {Start} start
 */
export function castlingsOf({ white, black }) {
  const sides = [
    { colour: "White", rank: 1, ...data.ranks[white] },
    { colour: "Black", rank: 8, ...data.ranks[black] },
  ];
  return sides.flatMap(({ colour, rank, setup, rights }) => {
    const king = `${"abcdefgh"[setup.indexOf("K")]}${rank}`;
    return ["O-O", "O-O-O"].map((name, place) => [
      `${colour} ${name}`,
      data.castlings[`${king}${rights[place].toLowerCase()}${rank}`],
    ]);
  });
}

/**
 * What the board shows on a start, before any move.
 * @param {Start} start
 * @returns {import("./board.js").Hints}
 */
export function hintsOn(start) {
  const good = (data.moves[keyOf(start)]?.moves ?? []).filter((move) => move.good);
  return { arrows: good.map((move) => move.uci), rings: undefendedPawns(start) };
}

/** @param {Start} start */
export function showFacts(start) {
  const pawns = undefendedPawns(start).join(", ");
  const facts = [
    ["Undefended", pawns ? `${pawns} (ringed on the board)` : "No pawn"],
    ...castlingsOf(start),
  ];
  byId("facts").replaceChildren(
    ...facts.flatMap(([name, fact]) => [html("dt", {}, name), html("dd", {}, fact)]),
  );
}

/**
 * The line of each rated move, for a link to choose.
 * @param {Start} start
 */
export function firstMoveLines(start) {
  return (data.moves[keyOf(start)]?.moves ?? []).map((move) => ({
    ...move,
    key: `move=${move.uci}`,
    ending: "",
  }));
}

/**
 * @param {Start} start
 * @param {string} chosen The key of the line that is on the board.
 */
export function showFirstMoves(start, chosen) {
  const rated = data.moves[keyOf(start)];
  byId("first-moves").hidden = !rated;
  if (!rated) return;
  byId("good-count").textContent = `Good first moves: ${rated.count}`;
  byId("moves-source").textContent =
    `Good moves are bold, and arrows on the board. ${rated.source}.`;
  const rows = firstMoveLines(start).map(({ key, steps, score, loss, good }) => {
    const attributes = { href: linkTo(start, key), "aria-current": String(key === chosen) };
    const replies = steps.slice(1, 1 + REPLIES_SHOWN).map((step) => step.san);
    return html(
      "tr",
      { class: good ? "good" : "" },
      html("th", { scope: "row", class: "text" }, html("a", attributes, `1. ${steps[0].san}`)),
      html("td", {}, score),
      html("td", {}, String(loss ?? UNDEFINED)),
      html("td", { class: "text" }, replies.join(" ")),
    );
  });
  byId("move-rows").replaceChildren(...rows);
}
