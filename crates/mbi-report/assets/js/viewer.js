// The look-up. The address holds its whole state, and each change of the address shows it anew.

import { drawArrows, drawCircle, drawSquares } from "./board.js";
import { BoardInput } from "./board-input.js";
import { listenToLists, showChoices } from "./choices.js";
import { showDetails } from "./details.js";
import { byId, complain, copy, html, isShortcut, save, typed } from "./dom.js";
import { lineOf, numbered, playableMoves, steppedTo } from "./lines.js";
import { gesturesOf, LAST_PLY_WITH_RULES, offersOf } from "./offers.js";
import { entryIn, isLoaded, partOf, pgnOf } from "./parts.js";
import { fenAfter, linkToLichess, piecesAfter } from "./position.js";
import { fieldsInAddress, linkTo, navigate, routeInAddress } from "./route.js";
import { keyOf, mirrorOf, nameOf, setupsOf, undefendedPawns } from "./starts.js";

/** @import { Line, Step } from "./lines.js" */
/** @import { Entry, Part } from "./parts.js" */
/** @import { Choice, Route, View } from "./route.js" */
/** @import { Start } from "./starts.js" */

/** More arrows than this would hide the pieces. */
const MOST_ARROWS = 5;
const PAGE_TITLE = document.title;

export class Viewer {
  #home;
  #describe;
  #board = typed("board", SVGSVGElement);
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
    listenToLists();
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  /**
   * The link of another start, seen from the same side.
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
      copy: () => copy(typed("fen", HTMLInputElement).value, byId("copy")),
      "save-pgn": () => this.#savePgn(),
      "copy-link": () => copy(new URL(this.#link({}), location.href).href, byId("copy-link")),
    };
    for (const [id, act] of Object.entries(clicks)) byId(id).addEventListener("click", act);
    addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || isShortcut(event) || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#step(direction);
    });
  }

  /**
   * The link of what is shown, with some fields changed.
   * @param {Choice & View} changes
   */
  #link(changes) {
    if (!this.#shown) return linkTo(this.#home);
    const { start, line, view } = this.#shown;
    return linkTo(start, { ...steppedTo(line, line.played), ...view, ...changes });
  }

  async #savePgn() {
    const sp = (this.#shown?.start ?? this.#home).white;
    complain(byId("share-status"));
    try {
      save(`sp-${sp}.pgn`, new Blob([await pgnOf(sp)], { type: "application/x-chess-pgn" }));
    } catch (error) {
      complain(byId("share-status"), error);
      byId("share-status").scrollIntoView({ block: "nearest" });
    }
  }

  /** @param {number} plies */
  #step(plies) {
    const line = this.#shown?.line;
    const wanted = line && this.#link(steppedTo(line, line.played + plies));
    // Back should lead to the move or start before, and not through each ply.
    if (wanted && wanted !== this.#link({})) navigate(wanted, true);
  }

  /**
   * @param {keyof View} field
   * @param {string} value
   */
  #toggle(field, value) {
    navigate(this.#link({ [field]: this.#shown?.view[field] === value ? "" : value }), true);
  }

  async #follow() {
    const address = location.href;
    const asked = routeInAddress(this.#home);
    const problem = "This link names no start: numbers run from 0 to 959.";
    complain(byId("viewer-status"), !asked && problem);
    const route = asked ?? this.#shown ?? { start: this.#home, choice: {}, view: {} };
    if (!isLoaded(route.start.white)) {
      // The start before must not pass for the one that was asked for.
      [this.#shown, byId("viewer").hidden] = [undefined, true];
      if (asked) byId("viewer-status").textContent = `Loading ${nameOf(route.start)}…`;
    }
    try {
      const part = await partOf(route.start.white);
      if (address !== location.href) return;
      if (asked) complain(byId("viewer-status"));
      this.#show(route, part);
    } catch (error) {
      if (address === location.href) complain(byId("viewer-status"), error);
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
      complain(byId("share-status"));
      showDetails(start, entry, this.#describe(start, part));
      if (this.#board.getBoundingClientRect().top < 0) scrollTo(0, 0);
    }
    this.#shown = { ...route, line };
    typed("mirror", HTMLAnchorElement).href = this.linkTo(mirrorOf(start));
    const isUnknown = [
      [choice.move, line.choice.move],
      [choice.reply, line.choice.reply],
    ].some(([asked, found]) => asked && asked !== found && !choice.playout && !choice.line);
    complain(
      byId("board-status"),
      isUnknown && "This link names a move that is not rated here, so the board stops before it.",
    );
    byId("explanation").hidden = view.explain !== "number";
    byId("number").ariaExpanded = String(view.explain === "number");
    byId("search-details").hidden = view.details !== "search";
    byId("show-search").ariaExpanded = String(view.details === "search");
    byId("flip").ariaPressed = String(view.side === "black");
    showChoices(entry, line, (other) => linkTo(start, { ...other, ...view }), view.moves === "all");
    this.#showPosition(route, entry, line);
  }

  /**
   * @param {Omit<Route, "choice">} route
   * @param {Entry} entry
   * @param {Line} line
   */
  #offerMoves({ start, view }, entry, line) {
    const isTurned = view.side === "black";
    const before = line.steps.slice(0, line.played);
    /** @type {(words: string, invitation: string, steps: Step[]) => void} */
    const handToLichess = (words, invitation, steps) => {
      const href = linkToLichess(start, steps, isTurned);
      const link = html("a", { href, target: "_blank", rel: "noopener noreferrer" }, invitation);
      byId("board-status").replaceChildren(html("span", { class: "note" }, words, " ", link));
    };
    const offers = offersOf(start, entry, line).flatMap((offer) => {
      const { choice, step } = offer;
      const play = () => {
        if (choice) return navigate(linkTo(start, { ...choice, ...view }));
        const words = `${numbered(step, line.played)} is not rated here.`;
        handToLichess(words, "Try it on Lichess.", [...before, step]);
      };
      return gesturesOf(offer).map((uci) => ({ uci, play, isMarked: choice !== undefined }));
    });
    const refuse = (/** @type {string} */ from, /** @type {string} */ to) => {
      if (line.played <= LAST_PLY_WITH_RULES) {
        return complain(byId("board-status"), `${from}–${to} is not a legal move.`);
      }
      const words = "From here this board follows only the line below.";
      handToLichess(words, "Go on from this position on Lichess.", before);
    };
    const own = line.played % 2 ? /[a-z]/ : /[A-Z]/;
    const pieces = [...piecesAfter(start, before)];
    const ownSquares = pieces.filter(([, piece]) => own.test(piece)).map(([square]) => square);
    this.#input.offer({ offers, ownSquares, isTurned, refuse });
  }

  /**
   * @param {Route} route
   * @param {Entry} entry
   * @param {Line} line
   */
  #showPosition({ start, view }, entry, line) {
    const [{ steps, played }, isTurned] = [line, view.side === "black"];
    const moves = playableMoves(entry, line);
    const good = moves.filter((move) => move.good).map((move) => move.uci);
    const rings = played ? [] : undefendedPawns(start);
    this.#board.replaceChildren(
      ...drawSquares(start, steps.slice(0, played), isTurned),
      ...rings.map((square) => drawCircle(square, "ring", isTurned)),
      ...drawArrows(good.slice(0, MOST_ARROWS), isTurned),
      this.#input.marks,
    );
    this.#offerMoves({ start, view }, entry, line);
    const before = steps.slice(0, played);
    typed("fen", HTMLInputElement).value = fenAfter(start, before);
    typed("lichess", HTMLAnchorElement).href = linkToLichess(start, before, isTurned);

    const step = steps[played - 1];
    const name = step ? numbered(step, played - 1) : "Start";
    const [white, black] = setupsOf(start);
    const label = step ? `Board after ${name}` : `Board with White ${white} and Black ${black}`;
    this.#board.ariaLabel = label;
    byId("step-name").textContent = step?.score ? `${name} (${step.score})` : name;
    // A button that is truly disabled would drop the keyboard's focus.
    for (const id of ["step-first", "step-back"]) byId(id).ariaDisabled = String(played === 0);
    for (const id of ["step-next", "step-last"]) {
      byId(id).ariaDisabled = String(played === steps.length);
    }
  }
}
