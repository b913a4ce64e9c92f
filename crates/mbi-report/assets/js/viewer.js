// The look-up's board with everything around it. The address holds the whole state: a control only
// changes the address, and each change of the address updates the page.

import { drawArrows, drawCircle, drawSquares } from "./board.js";
import { BoardInput } from "./board-input.js";
import { boardMovesOf, gesturesOf, LAST_PLY_WITH_LEGAL_MOVES } from "./board-moves.js";
import { showDetails } from "./details.js";
import {
  byId,
  copyToClipboard,
  downloadFile,
  html,
  isShortcut,
  showProblem,
  typedById,
} from "./dom.js";
import { choiceAtPly, lineOf, playableMoves, withMoveNumber } from "./lines.js";
import { initMoveLists, showMoveLists } from "./move-lists.js";
import { entryIn, isLoaded, partOf, pgnOf } from "./parts.js";
import { fenAfter, linkToLichess, piecesAfter } from "./position.js";
import { fieldsInAddress, linkTo, navigate, routeInAddress } from "./route.js";
import { keyOf, mirrorOf, nameOf, setupsOf, undefendedPawns } from "./starts.js";

/** @import { Line, Step } from "./lines.js" */
/** @import { Entry, Part } from "./parts.js" */
/** @import { Choice, Route, View } from "./route.js" */
/** @import { Start } from "./starts.js" */

/** The most arrows that are drawn for good moves. More arrows would hide the pieces. */
const MAX_ARROWS = 5;
const PAGE_TITLE = document.title;

export class Viewer {
  #home;
  #describe;
  #board = typedById("board", SVGSVGElement);
  #input = new BoardInput(this.#board);
  /** @type {(Route & { line: Line }) | undefined} */
  #shown;

  /**
   * @param {Start} home The start to show until the reader picks one.
   * @param {(start: Start, part: Part) => import("./details.js").Description} describe
   */
  constructor(home, describe) {
    this.#home = home;
    this.#describe = describe;
    this.#listen();
    initMoveLists();
    addEventListener("hashchange", () => this.#followAddress());
    this.#followAddress();
  }

  /**
   * Returns the link to another start, seen from the same side of the board.
   * @param {Start} start
   */
  linkTo(start) {
    return linkTo(start, { side: fieldsInAddress().get("side") ?? undefined });
  }

  #listen() {
    /** @type {Record<string, () => void>} */
    const clicks = {
      "step-first": () => this.#step(-Infinity),
      "step-back": () => this.#step(-1),
      "step-next": () => this.#step(1),
      "step-last": () => this.#step(Infinity),
      flip: () => this.#toggle("side", "black"),
      number: () => this.#toggle("explain", "number"),
      "all-moves": () => this.#toggle("moves", "all"),
      "show-search": () => this.#toggle("details", "search"),
      copy: () => copyToClipboard(typedById("fen", HTMLInputElement).value, byId("copy")),
      "save-pgn": () => this.#savePgn(),
      "copy-link": () =>
        copyToClipboard(new URL(this.#link({}), location.href).href, byId("copy-link")),
    };
    for (const [id, onClick] of Object.entries(clicks)) byId(id).addEventListener("click", onClick);
    addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || isShortcut(event) || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#step(direction);
    });
  }

  /**
   * Returns the link to the current state, with some fields changed.
   * @param {Choice & View} changes
   */
  #link(changes) {
    if (!this.#shown) return linkTo(this.#home);
    const { start, line, view } = this.#shown;
    return linkTo(start, { ...choiceAtPly(line, line.played), ...view, ...changes });
  }

  async #savePgn() {
    const sp = (this.#shown?.start ?? this.#home).white;
    showProblem(byId("share-status"));
    try {
      downloadFile(
        `sp-${sp}.pgn`,
        new Blob([await pgnOf(sp)], { type: "application/x-chess-pgn" }),
      );
    } catch (error) {
      showProblem(byId("share-status"), error);
      byId("share-status").scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {number} plies */
  #step(plies) {
    const line = this.#shown?.line;
    const target = line && this.#link(choiceAtPly(line, line.played + plies));
    // Stepping replaces the history's entry, so that Back does not go through every ply.
    if (target && target !== this.#link({})) navigate(target, true);
  }

  /**
   * @param {keyof View} field
   * @param {string} value
   */
  #toggle(field, value) {
    navigate(this.#link({ [field]: this.#shown?.view[field] === value ? "" : value }), true);
  }

  /** Loads and shows the start that the address names. */
  async #followAddress() {
    const address = location.href;
    const requested = routeInAddress(this.#home);
    const problem = "This link names no start: numbers run from 0 to 959.";
    showProblem(byId("viewer-status"), !requested && problem);
    const route = requested ?? this.#shown ?? { start: this.#home, choice: {}, view: {} };
    if (!isLoaded(route.start.white)) {
      // The previous start is hidden, so that nobody mistakes it for the one that is loading.
      this.#shown = undefined;
      byId("viewer").hidden = true;
      if (requested) byId("viewer-status").textContent = `Loading ${nameOf(route.start)}…`;
    }
    try {
      const part = await partOf(route.start.white);
      if (address !== location.href) return;
      if (requested) showProblem(byId("viewer-status"));
      this.#show(route, part);
    } catch (error) {
      if (address === location.href) showProblem(byId("viewer-status"), error);
    }
  }

  /**
   * @param {Route} route
   * @param {Part} part
   */
  #show(route, part) {
    const { start, choice, view } = route;
    const entry = entryIn(part, start);
    const line = lineOf(entry, choice);
    byId("viewer").hidden = false;
    if (!this.#shown || keyOf(this.#shown.start) !== keyOf(start)) {
      document.title = `${nameOf(start)} · ${PAGE_TITLE}`;
      showProblem(byId("share-status"));
      showDetails(start, entry, this.#describe(start, part));
      if (this.#board.getBoundingClientRect().top < 0) scrollTo(0, 0);
    }
    this.#shown = { ...route, line };
    typedById("mirror", HTMLAnchorElement).href = this.linkTo(mirrorOf(start));

    const isUnratedMove = choice.move && choice.move !== line.choice.move;
    const isUnratedReply = choice.reply && choice.reply !== line.choice.reply;
    const isUnknown = (isUnratedMove || isUnratedReply) && !choice.playout && !choice.line;
    showProblem(
      byId("board-status"),
      isUnknown && "This link names a move that is not rated here, so the board stops before it.",
    );

    byId("explanation").hidden = view.explain !== "number";
    byId("number").ariaExpanded = String(view.explain === "number");
    byId("search-details").hidden = view.details !== "search";
    byId("show-search").ariaExpanded = String(view.details === "search");
    byId("flip").ariaPressed = String(view.side === "black");
    showMoveLists(
      entry,
      line,
      (other) => linkTo(start, { ...other, ...view }),
      view.moves === "all",
    );
    this.#showPosition(route, entry, line);
  }

  /**
   * Tells the board which moves it accepts, and what to do with each.
   * @param {Omit<Route, "choice">} route
   * @param {Entry} entry
   * @param {Line} line
   */
  #acceptMoves({ start, view }, entry, line) {
    const isFlipped = view.side === "black";
    const before = line.steps.slice(0, line.played);
    /** @type {(words: string, invitation: string, steps: Step[]) => void} */
    const suggestLichess = (words, invitation, steps) => {
      const href = linkToLichess(start, steps, isFlipped);
      const link = html("a", { href, target: "_blank", rel: "noopener noreferrer" }, invitation);
      byId("board-status").replaceChildren(html("span", { class: "note" }, words, " ", link));
    };

    const inputMoves = boardMovesOf(start, entry, line).flatMap((boardMove) => {
      const { choice, step } = boardMove;
      const play = () => {
        if (choice) return navigate(linkTo(start, { ...choice, ...view }));
        const words = `${withMoveNumber(step, line.played)} is not rated here.`;
        suggestLichess(words, "Try it on Lichess.", [...before, step]);
      };
      return gesturesOf(boardMove).map((uci) => ({ uci, play, isMarked: choice !== undefined }));
    });
    const refuse = (/** @type {string} */ from, /** @type {string} */ to) => {
      if (line.played <= LAST_PLY_WITH_LEGAL_MOVES) {
        return showProblem(byId("board-status"), `${from}–${to} is not a legal move.`);
      }
      const words = "From here on, only the moves of the line below can be played.";
      suggestLichess(words, "Continue from this position on Lichess.", before);
    };

    const ownPiece = line.played % 2 ? /[a-z]/ : /[A-Z]/;
    const pieces = [...piecesAfter(start, before)];
    const ownSquares = pieces.filter(([, piece]) => ownPiece.test(piece)).map(([square]) => square);
    this.#input.setTurn({ moves: inputMoves, ownSquares, isFlipped, refuse });
  }

  /**
   * Shows the position after the played steps: the board, its FEN and the stepping controls.
   * @param {Route} route
   * @param {Entry} entry
   * @param {Line} line
   */
  #showPosition({ start, view }, entry, line) {
    const { steps, played } = line;
    const isFlipped = view.side === "black";
    const playedSteps = steps.slice(0, played);
    const moves = playableMoves(entry, line);
    const good = moves.filter((move) => move.good).map((move) => move.uci);
    const rings = played ? [] : undefendedPawns(start);
    this.#board.replaceChildren(
      ...drawSquares(start, playedSteps, isFlipped),
      ...rings.map((square) => drawCircle(square, "ring", isFlipped)),
      ...drawArrows(good.slice(0, MAX_ARROWS), isFlipped),
      this.#input.marks,
    );
    this.#acceptMoves({ start, view }, entry, line);
    typedById("fen", HTMLInputElement).value = fenAfter(start, playedSteps);
    typedById("lichess", HTMLAnchorElement).href = linkToLichess(start, playedSteps, isFlipped);

    const step = steps[played - 1];
    const name = step ? withMoveNumber(step, played - 1) : "Start";
    const [white, black] = setupsOf(start);
    const label = step ? `Board after ${name}` : `Board with White ${white} and Black ${black}`;
    this.#board.ariaLabel = label;
    byId("step-name").textContent = step?.score ? `${name} (${step.score})` : name;
    // These buttons only look disabled, because a disabled button would lose the keyboard focus.
    for (const id of ["step-first", "step-back"]) byId(id).ariaDisabled = String(played === 0);
    for (const id of ["step-next", "step-last"]) {
      byId(id).ariaDisabled = String(played === steps.length);
    }
  }
}
