// The lists of links beside the board: White's first moves, Black's replies, the other lines
// (variations and play-outs), and the moves of the current line.

import { byId, html, scrollWithin } from "./dom.js";
import { choiceAtPly, playableMoves, stepsOf, withMoveNumber } from "./lines.js";

/** @import { Line } from "./lines.js" */
/** @import { Entry, RatedMove } from "./parts.js" */
/** @import { Choice } from "./route.js" */

/**
 * Returns the link that shows a choice of line for the start on the board.
 * @typedef {(choice: Choice) => string} Linker
 */

/**
 * Fills a box and marks one of its links as current. If the box already has the same links, they
 * are left in place, which keeps the keyboard focus and the scroll position.
 * @param {HTMLElement} box
 * @param {(Node | string)[]} children
 * @param {number} current The index of the link to mark, or -1.
 */
function showLinks(box, children, current) {
  const replacement = html("div", {}, ...children);
  const linksIn = (/** @type {Element} */ parent) => [...parent.querySelectorAll("a")];
  const addresses = (/** @type {Element} */ parent) => linksIn(parent).join(" ");
  if (addresses(replacement) !== addresses(box) || replacement.textContent !== box.textContent) {
    const hadFocus = box.contains(document.activeElement);
    box.replaceChildren(...replacement.childNodes);
    box.scrollTo(0, 0);
    if (hadFocus) byId("viewer").focus({ preventScroll: true });
  }

  if (current < 0) box.scrollTo(0, 0);
  linksIn(box).forEach((link, index) => {
    // A whole list of moves is a single tab stop.
    if (box.classList.contains("choices")) link.tabIndex = index === Math.max(current, 0) ? 0 : -1;
    link.ariaCurrent = index === current ? "true" : null;
    if (index === current) scrollWithin(box, link);
  });
}

/** Lets Up and Down move through each list of moves. Left and Right step through the line. */
export function initMoveLists() {
  // Ignore a click on the current line's tab. Following its link would rewind the line.
  byId("lines").addEventListener("click", (event) => {
    if (event.target instanceof Element && event.target.ariaCurrent) event.preventDefault();
  });
  for (const list of [byId("first-move-list"), byId("reply-list")]) {
    list.addEventListener("keydown", (event) => {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const links = [...list.querySelectorAll("a")];
      const focused = links.findIndex((link) => link.contains(document.activeElement));
      links[focused + step]?.focus();
    });
  }
}

/**
 * Returns the list item for a rated move.
 * @param {RatedMove & { choice: Choice }} move
 * @param {Linker} linkOf
 */
function moveItem({ steps, score, loss, good, rough, choice }, linkOf) {
  const verdict = good ? "A good move" : "Not among the good moves";
  const title = loss ? `${verdict}: it loses ${loss} centipawns against the best move` : verdict;
  const attributes = { href: linkOf(choice), class: good ? "good" : "", title };
  const value = html("small", {}, `${rough ? "≈ " : ""}${score}`);
  return html("li", {}, html("a", attributes, html("b", {}, stepsOf(steps)[0].san), " ", value));
}

/**
 * Fills a list of rated moves, and marks the move that has been played.
 * @param {string} id
 * @param {(RatedMove & { choice: Choice })[]} moves
 * @param {RatedMove | undefined} played
 * @param {Linker} linkOf
 */
function showMoveList(id, moves, played, linkOf) {
  const items = moves.map((move) => moveItem(move, linkOf));
  const current = moves.findIndex((move) => move.uci === played?.uci);
  showLinks(byId(id), items, current);
}

/**
 * @param {Line} line
 * @param {boolean} hasReplies Whether any reply to the line's first move is rated.
 */
function repliesTitle(line, hasReplies) {
  if (!line.move || !line.played) return "Play a move to see Black’s replies";
  const move = withMoveNumber(line.steps[0], 0);
  return hasReplies ? `Black’s best replies to ${move}` : `No reply to ${move} is rated`;
}

/**
 * Shows White's first moves, and Black's replies to the move that has been played.
 * @param {Entry} entry
 * @param {Line} line
 * @param {Linker} linkOf
 * @param {boolean} showsAll
 */
function showRatedMoves(entry, line, linkOf, showsAll) {
  const rated = playableMoves(entry, { ...line, played: 0 });
  // A move that is not good stays in the short list while its line is on the board.
  const isListed = (/** @type {RatedMove} */ move) => move.good || move.uci === line.move?.uci;
  const firstMoves = showsAll ? rated : rated.filter(isListed);
  const replies = line.played >= 1 ? playableMoves(entry, { ...line, played: 1 }) : [];
  const goodCount = entry.moves?.count;

  byId("all-moves").hidden = rated.every((move) => move.good);
  byId("all-moves").ariaPressed = String(showsAll);
  byId("first-moves").hidden = !firstMoves.length;
  byId("replies").hidden = !firstMoves.some((move) => move.replies);
  byId("first-moves-title").textContent = showsAll
    ? `White’s moves (good ones: ${goodCount})`
    : `White’s good moves (${goodCount})`;
  byId("replies-title").textContent = repliesTitle(line, replies.length > 0);
  showMoveList("first-move-list", firstMoves, line.played >= 1 ? line.move : undefined, linkOf);
  showMoveList("reply-list", replies, line.played >= 2 ? line.reply : undefined, linkOf);

  const rough = firstMoves.some((move) => move.rough) ? " ≈ marks a rough value." : "";
  byId("moves-source").textContent = entry.moves
    ? `Good moves are green. Values are centipawns for White, and +100 is about a pawn.${rough} Moves that are close may change places in a deeper search. ${entry.moves.source}`
    : "";
}

/**
 * Shows the tabs that switch between lines. "Engine’s line" follows the best rated move, if there
 * is one. "Method’s variation" is the variation of the start's own search, as the published method
 * records it. Each play-out (a game of the engine against itself) has a tab too.
 * @param {Entry} entry
 * @param {Line} shown
 * @param {Linker} linkOf
 */
function showOtherLines({ line: variation, moves, playouts = [] }, shown, linkOf) {
  /** @type {(Choice & { label: string })[]} */
  const tabs = playouts.map(({ nodes }, index) => ({
    playout: String(index + 1),
    label: `Play-out at ${nodes}`,
  }));
  // Rated first moves are better advice than the variation of the start's own search, so that
  // variation gets a separate tab.
  if (moves && variation) tabs.unshift({ line: "method", label: "Method’s variation" });
  if (moves || variation) tabs.unshift({ label: "Engine’s line" });
  showLinks(
    byId("lines"),
    tabs.map(({ label, ...choice }) => html("a", { href: linkOf(choice) }, label)),
    tabs.findIndex((tab) => tab.line === shown.choice.line && tab.playout === shown.choice.playout),
  );
}

/**
 * Updates all the lists beside the board.
 * @param {Entry} entry
 * @param {Line} line
 * @param {Linker} linkOf
 * @param {boolean} showsAll Whether to list all first moves, and not only the good ones.
 */
export function showMoveLists(entry, line, linkOf, showsAll) {
  showRatedMoves(entry, line, linkOf, showsAll);
  showOtherLines(entry, line, linkOf);

  const moves = line.steps.flatMap((step, index) => {
    const attributes = { href: linkOf(choiceAtPly(line, index + 1)), tabindex: -1 };
    return [html("a", attributes, index % 2 ? step.san : withMoveNumber(step, index)), " "];
  });
  const ending = line.steps.length
    ? (line.ending ?? "")
    : "This page has no line for this position.";
  showLinks(byId("moves"), [...moves, html("span", { class: "remark" }, ending)], line.played - 1);
}
