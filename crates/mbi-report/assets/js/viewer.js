// The look-up. The address holds its whole state, and each change of the address shows it anew.

import { drawArrows, drawCircle, drawSquares } from "./board.js";
import { BoardInput } from "./board-input.js";
import { showChoices } from "./choices.js";
import { showDetails } from "./details.js";
import { byId, complain, copy, isShortcut, typed } from "./dom.js";
import { lineOf, numbered, playableMoves, steppedTo } from "./lines.js";
import { entryIn, partOf } from "./parts.js";
import { linkTo, navigate, routeInAddress } from "./route.js";
import { fenOf, keyOf, nameOf, setupsOf, undefendedPawns } from "./starts.js";

/** @import { Line } from "./lines.js" */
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
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  /**
   * The link of another start, seen from the same side.
   * @param {Start} start
   */
  linkTo(start) {
    return linkTo(start, { side: this.#shown?.view.side });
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
      copy: () => copy(fenOf(this.#shown?.start ?? this.#home), byId("copy")),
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
    complain(byId("finder-status"), !asked && problem);
    const route = asked ?? this.#shown ?? { start: this.#home, choice: {}, view: {} };
    try {
      const part = await partOf(route.start.white);
      if (address === location.href) this.#show(route, part);
    } catch (error) {
      if (address !== location.href) return;
      // The start before must not pass for the one that was asked for.
      byId("viewer").hidden = true;
      complain(byId("finder-status"), error);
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
      showDetails(start, entry, this.#describe(start, part));
      if (this.#board.getBoundingClientRect().top < 0) scrollTo(0, 0);
    }
    this.#shown = { ...route, line };
    byId("explanation").hidden = view.explain !== "number";
    byId("number").ariaExpanded = String(view.explain === "number");
    byId("flip").ariaPressed = String(view.side === "black");
    showChoices(entry, line, (other) => linkTo(start, { ...other, ...view }));
    this.#showPosition(route, entry, line);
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
    const offers = moves.map(({ uci, choice }) => ({
      uci,
      play: () => navigate(linkTo(start, { ...choice, ...view })),
    }));
    this.#input.offer(offers, isTurned);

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
