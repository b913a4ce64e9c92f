// The links beside the board: first moves, Black's replies, other lines, and the moves of a line.

import { byId, html, scrollWithin } from "./dom.js";
import { numbered, playableMoves, steppedTo, stepsOf } from "./lines.js";

/** @import { Line } from "./lines.js" */
/** @import { Entry, RatedMove } from "./parts.js" */
/** @import { Choice } from "./route.js" */

/** @typedef {(choice: Choice) => string} Linker Gives the link of a choice on the start that is shown. */

/**
 * Fills a box and marks one of its links. If it has these links already, they stay, and so do the
 * keyboard's focus and the place that the reader has scrolled to.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} children
 * @param {number} current The place of the link to mark, or -1.
 */
function showLinks(box, children, current) {
  const fresh = html("div", {}, ...children);
  const linksIn = (/** @type {Element} */ parent) => [...parent.querySelectorAll("a")];
  const addresses = (/** @type {Element} */ parent) => linksIn(parent).join(" ");
  if (addresses(fresh) !== addresses(box) || fresh.textContent !== box.textContent) {
    const hadFocus = box.contains(document.activeElement);
    box.replaceChildren(...fresh.childNodes);
    box.scrollTo(0, 0);
    if (hadFocus) byId("viewer").focus({ preventScroll: true });
  }
  if (current < 0) box.scrollTo(0, 0);
  linksIn(box).forEach((link, place) => {
    // A list of moves is one stop of the Tab key.
    if (box.classList.contains("choices")) link.tabIndex = place === Math.max(current, 0) ? 0 : -1;
    link.ariaCurrent = place === current ? "true" : null;
    if (place === current) scrollWithin(box, link);
  });
}

/** Lets Up and Down move through each list of moves. Left and Right step through the line. */
export function listenToLists() {
  // The link of the line that is open would take its moves back.
  byId("lines").addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.ariaCurrent) event.preventDefault();
  });
  for (const list of [byId("first-move-list"), byId("reply-list")]) {
    list.addEventListener("keydown", (event) => {
      const [links, step] = [
        [...list.querySelectorAll("a")],
        { ArrowUp: -1, ArrowDown: 1 }[event.key],
      ];
      if (!step) return;
      event.preventDefault();
      links[links.findIndex((link) => link.contains(document.activeElement)) + step]?.focus();
    });
  }
}

/**
 * @param {RatedMove & { choice: Choice }} move
 * @param {Linker} linkOf
 */
function moveItem({ steps, score, loss, good, rough, choice }, linkOf) {
  const verdict = good ? "A good move" : "Not among the good moves";
  const title = loss ? `${verdict}: it loses ${loss} centipawns against the best` : verdict;
  const attributes = { href: linkOf(choice), class: good ? "good" : "", title };
  const value = html("small", {}, `${rough ? "≈ " : ""}${score}`);
  return html("li", {}, html("a", attributes, html("b", {}, stepsOf(steps)[0].san), " ", value));
}

/**
 * @param {Entry} entry
 * @param {Line} line
 * @param {Linker} linkOf
 * @param {boolean} showsAll
 */
function showRatedMoves(entry, line, linkOf, showsAll) {
  const [rated, replies] = [0, 1].map((played) =>
    played > line.played ? [] : playableMoves(entry, { ...line, played }),
  );
  const isAdvised = (/** @type {RatedMove} */ move) => move.good || move.uci === line.move?.uci;
  const firstMoves = showsAll ? rated : rated.filter(isAdvised);
  byId("all-moves").hidden = rated.every((move) => move.good);
  byId("all-moves").ariaPressed = String(showsAll);
  const hasReplies = firstMoves.some((move) => move.replies);
  byId("first-moves").hidden = !firstMoves.length;
  byId("replies").hidden = !hasReplies;
  byId("first-moves-title").textContent =
    `White’s ${showsAll ? "moves" : "good moves"} (${showsAll ? "good ones: " : ""}${entry.moves?.count})`;
  byId("replies-title").textContent =
    line.move && line.played
      ? `${replies.length ? "Black’s best replies" : "No reply is rated"} to ${numbered(line.steps[0], 0)}`
      : "Play a move to see Black’s replies";
  for (const [ply, moves] of [firstMoves, replies].entries()) {
    const played = ply < line.played ? [line.move, line.reply][ply] : undefined;
    showLinks(
      byId(ply ? "reply-list" : "first-move-list"),
      moves.map((move) => moveItem(move, linkOf)),
      moves.findIndex(({ uci }) => uci === played?.uci),
    );
  }
  const rough = firstMoves.some((move) => move.rough) ? " ≈ marks a rough value." : "";
  byId("moves-source").textContent = entry.moves
    ? `Good moves are green. Values are centipawns for White, and +100 is about a pawn.${rough} Moves that are close may change places in a deeper search. ${entry.moves.source}`
    : "";
}

/**
 * @param {Entry} entry
 * @param {Line} shown
 * @param {Linker} linkOf
 */
function showOtherLines({ line, moves, playouts = [] }, shown, linkOf) {
  /** @type {(Choice & { label: string })[]} */
  const lines = playouts.map(({ nodes }, place) => ({
    playout: String(place + 1),
    label: `Play-out at ${nodes}`,
  }));
  // Where first moves are rated, they are the advice, and the search's own line is only its record.
  if (moves && line) lines.unshift({ line: "method", label: "Method’s variation" });
  if (moves || line) lines.unshift({ label: "Engine’s line" });
  showLinks(
    byId("lines"),
    lines.map(({ label, ...choice }) => html("a", { href: linkOf(choice) }, label)),
    lines.findIndex(
      (one) => one.line === shown.choice.line && one.playout === shown.choice.playout,
    ),
  );
}

/**
 * @param {Entry} entry
 * @param {Line} line
 * @param {Linker} linkOf
 * @param {boolean} showsAll Whether the first moves that are not good are listed too.
 */
export function showChoices(entry, line, linkOf, showsAll) {
  showRatedMoves(entry, line, linkOf, showsAll);
  showOtherLines(entry, line, linkOf);
  const moves = line.steps.flatMap((step, place) => {
    const attributes = { href: linkOf(steppedTo(line, place + 1)), tabindex: -1 };
    return [html("a", attributes, place % 2 ? step.san : numbered(step, place)), " "];
  });
  const ending = line.steps.length ? (line.ending ?? "") : "This page has no moves for it.";
  showLinks(byId("moves"), [...moves, html("span", { class: "remark" }, ending)], line.played - 1);
}
