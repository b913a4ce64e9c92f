// The map's cursor, moved by pointer or keyboard.

import { byId, isShortcut, typed } from "./dom.js";
import { LOUPE_REACH, paintKey, paintLoupe, paintMap } from "./painter.js";
import { Patches } from "./patches.js";
import { linkTo, navigate } from "./route.js";
import { CLASSICAL, RANKS } from "./starts.js";

/** @import { Grid } from "./grid.js" */
/** @import { Start } from "./starts.js" */

/** How many pixels of the screen a finger may miss by. */
const FINGER_PIXELS = 22;
const SHIFT_STRIDE = 16;

/**
 * The cell under the pointer, on an element that is `cells` wide and high.
 * @param {MouseEvent} event
 * @param {HTMLElement} element
 * @param {number} cells
 * @returns {Start}
 */
function cellUnder(event, element, cells) {
  const { top, left, width, height } = element.getBoundingClientRect();
  return {
    white: Math.floor(((event.clientY - top) / height) * cells),
    black: Math.floor(((event.clientX - left) / width) * cells),
  };
}

export class PairMap {
  #grid;
  #describe;
  #cursor = CLASSICAL;

  /**
   * @param {Grid} grid
   * @param {(start: Start) => import("./viewer.js").Description} describe
   */
  constructor(grid, describe) {
    this.#grid = grid;
    this.#describe = describe;
    const patches = new Patches(grid);
    byId("map-enlarged").hidden = !patches.areEnlarged;
    paintMap(grid, patches);
    paintKey();

    const [frame, loupe] = [byId("map-frame"), byId("map-loupe")];
    frame.addEventListener("click", (event) => {
      const reach = (FINGER_PIXELS * RANKS) / frame.clientWidth;
      this.moveTo(patches.nearest(cellUnder(event, frame, RANKS), reach));
      byId("map-readout").scrollIntoView({ block: "nearest" });
    });
    frame.addEventListener("keydown", (event) => this.#press(event));
    loupe.addEventListener("click", (event) => {
      const { white, black } = cellUnder(event, loupe, 2 * LOUPE_REACH + 1);
      this.#moveBy(white - LOUPE_REACH, black - LOUPE_REACH);
    });
  }

  /** @param {Start} target */
  moveTo(target) {
    const [white, black] = [target.white, target.black].map((number) =>
      Math.max(0, Math.min(number, RANKS - 1)),
    );
    this.#cursor = { white, black };
    const offset = (/** @type {number} */ number) => `${(100 * (number + 0.5)) / RANKS}%`;
    Object.assign(byId("map-cursor").style, { top: offset(white), left: offset(black) });
    paintLoupe(this.#grid, this.#cursor);
    const { name, brief, summary } = this.#describe(this.#cursor);
    const link = typed("map-link", HTMLAnchorElement);
    link.href = linkTo(this.#cursor);
    link.textContent = `${name}: ${brief}`;
    byId("map-summary").textContent = summary;
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #moveBy(down, across) {
    this.moveTo({ white: this.#cursor.white + down, black: this.#cursor.black + across });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isShortcut(event)) return;
    if (event.key === "Enter") navigate(linkTo(this.#cursor));
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
    if (!down && !across) return;
    event.preventDefault();
    const stride = event.shiftKey ? SHIFT_STRIDE : 1;
    this.#moveBy(down * stride, across * stride);
  }
}
