// Steps through a line by button, arrow key or a click on a move.

import { drawBoard } from "./board.js";
import { byId, html, isShortcut, scrollWithin } from "./dom.js";
import { hintsOn } from "./preparation.js";
import { CLASSICAL, setupsOf } from "./starts.js";

/** @import { Step } from "./data.js" */
/** @import { Start } from "./starts.js" */

/**
 * "1. e4" or "1… e5".
 * @param {Step} step
 * @param {number} place From 0.
 */
function numbered(step, place) {
  return `${Math.floor(place / 2) + 1}${place % 2 ? "…" : "."} ${step.san}`;
}

export class Stepper {
  #start = CLASSICAL;
  /** @type {Step[]} */
  #steps = [];
  #played = 0;

  constructor() {
    byId("step-first").addEventListener("click", () => this.#go(0));
    byId("step-back").addEventListener("click", () => this.#go(this.#played - 1));
    byId("step-next").addEventListener("click", () => this.#go(this.#played + 1));
    byId("step-last").addEventListener("click", () => this.#go(this.#steps.length));
    byId("explorer").addEventListener("keydown", (event) => {
      const direction = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
      if (!direction || isShortcut(event) || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      this.#go(this.#played + direction);
    });
  }

  /**
   * Shows `start`, ready to step through `steps`.
   * @param {Start} start
   * @param {Step[]} steps
   * @param {string} ending Words to follow the last move.
   * @param {number} played How many of the steps to begin after.
   */
  load(start, steps, ending, played) {
    this.#start = start;
    this.#steps = steps;
    const moves = steps.map((step, place) => {
      const text = place % 2 ? step.san : numbered(step, place);
      const move = html("button", { type: "button", tabindex: -1 }, text);
      move.addEventListener("click", () => this.#go(place + 1));
      return move;
    });
    byId("moves").replaceChildren(
      ...moves.flatMap((move) => [move, " "]),
      html("span", { class: "remark" }, ending),
    );
    byId("moves").scrollTop = 0;
    this.#go(played);
  }

  /** @param {number} wanted How many plies to have played. */
  #go(wanted) {
    const played = Math.max(0, Math.min(wanted, this.#steps.length));
    this.#played = played;
    const step = this.#steps[played - 1];
    const name = step ? numbered(step, played - 1) : "Start";
    const [white, black] = setupsOf(this.#start);
    const label = step ? `Board after ${name}` : `Board with White ${white} and Black ${black}`;
    const hints = step ? { arrows: [], rings: [] } : hintsOn(this.#start);
    drawBoard(this.#start, this.#steps.slice(0, played), label, hints);
    byId("step-name").textContent = step?.score ? `${name} (${step.score})` : name;

    const moves = byId("moves");
    moves.querySelectorAll("button").forEach((move, place) => {
      move.ariaCurrent = place === played - 1 ? "step" : null;
      if (move.ariaCurrent) scrollWithin(moves, move);
    });
    // A button that is truly disabled would drop the keyboard's focus.
    for (const id of ["step-first", "step-back"]) byId(id).ariaDisabled = String(played === 0);
    for (const id of ["step-next", "step-last"]) {
      byId(id).ariaDisabled = String(played === this.#steps.length);
    }
  }
}
