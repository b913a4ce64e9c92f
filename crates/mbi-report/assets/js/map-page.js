// Starts the page of the map, with its cursor, which a pointer or the keyboard moves.

import { Atlas } from "./atlas.js";
import { byId, complain, html, isShortcut, typed } from "./dom.js";
import { LOUPE_REACH, paintKey, paintLoupe, paintMap } from "./painter.js";
import { ownSearchOf, pairs, takeIn } from "./pairs.js";
import { allParts } from "./parts.js";
import { Patches } from "./patches.js";
import { fieldsInAddress, linkTo, routeInAddress } from "./route.js";
import { sentenceOn, signed } from "./sentence.js";
import { CLASSICAL, fullNameOf, keyOf, parseStart, RANKS } from "./starts.js";

/** @import { Cell } from "./atlas.js" */

/** How many pixels of the screen a finger may miss a searched pair by. */
const FINGER_PIXELS = 22;
const SHIFT_STRIDE = 16;
/** Safari refuses more than 100 changes of the address in ten seconds. */
const ADDRESS_PAUSE_MS = 150;
const OPTIONS = typed("map-options", HTMLFormElement);

/**
 * The cell under the pointer, on an element that is `cells` wide and high.
 * @param {MouseEvent} event
 * @param {HTMLElement} element
 * @param {number} cells
 * @returns {Cell}
 */
function cellUnder(event, element, cells) {
  const { top, left, width, height } = element.getBoundingClientRect();
  return {
    row: Math.floor(((event.clientY - top) / height) * cells),
    column: Math.floor(((event.clientX - left) / width) * cells),
  };
}

/** @returns {Record<string, string>} */
function chosenOptions() {
  return Object.fromEntries([...new FormData(OPTIONS)].map(([name, value]) => [name, `${value}`]));
}

/** Paints the map as the options have it. */
function drawMap() {
  const { shown, order } = chosenOptions();
  const atlas = new Atlas(shown === "all", order === "strength");
  const patches = new Patches(atlas);
  paintMap(atlas, patches);
  for (const [id, side] of Object.entries({ "map-down": "White", "map-across": "Black" })) {
    const labels = [atlas.ends[0], `${side}’s rank`, atlas.ends[1]];
    byId(id).replaceChildren(...labels.map((label) => html("span", {}, label)));
  }
  const marks = [
    patches.haveRims && "Searched pairs are spots with a dark rim, and the rest are estimates.",
    patches.areEnlarged && "A searched pair is drawn larger than it is. The close-up is exact.",
    atlas.showsEstimates && "In the close-up, a searched pair has a dot.",
  ];
  byId("map-marks").textContent = marks.filter(Boolean).join(" ");
  return { atlas, patches };
}

class PairMap {
  #drawn = drawMap();
  #cursor = { row: 0, column: 0 };

  /** The link of the cursor, while the address does not have it yet. */
  #unwritten = "";
  #isPausing = false;

  constructor() {
    this.#follow();
    addEventListener("hashchange", () => {
      readOptions();
      this.#drawn = drawMap();
      this.#follow();
    });
    // Back must lead to the pair that was opened.
    byId("map-link").addEventListener("click", () => this.#writeAddress());
    OPTIONS.addEventListener("change", () => {
      const chosen = this.#drawn.atlas.pairAt(this.#cursor);
      this.#drawn = drawMap();
      this.#moveTo(this.#drawn.atlas.cellOf(chosen));
    });
    const [frame, loupe] = [byId("map-frame"), byId("map-loupe")];
    frame.addEventListener("click", (event) => {
      const { atlas, patches } = this.#drawn;
      const reach = atlas.showsEstimates ? 0 : (FINGER_PIXELS * RANKS) / frame.clientWidth;
      this.#moveTo(patches.nearest(cellUnder(event, frame, RANKS), reach));
    });
    frame.addEventListener("keydown", (event) => this.#press(event));
    loupe.addEventListener("click", (event) => {
      const { row, column } = cellUnder(event, loupe, 2 * LOUPE_REACH + 1);
      this.#moveBy(row - LOUPE_REACH, column - LOUPE_REACH);
    });
  }

  #follow() {
    const home = parseStart(pairs.rating[0] ?? "") ?? CLASSICAL;
    const asked = routeInAddress(home)?.start;
    this.#moveTo(this.#drawn.atlas.cellOf(asked ?? home));
    complain(byId("map-status"), !asked && "This link names no pair: numbers run from 0 to 959.");
  }

  #writeAddress() {
    this.#isPausing = this.#unwritten !== "";
    if (!this.#isPausing) return;
    history.replaceState(null, "", this.#unwritten);
    this.#unwritten = "";
    setTimeout(() => this.#writeAddress(), ADDRESS_PAUSE_MS);
  }

  /** @param {Cell} target */
  #moveTo(target) {
    complain(byId("map-status"));
    const [row, column] = [target.row, target.column].map((place) =>
      Math.max(0, Math.min(place, RANKS - 1)),
    );
    const [cell, { atlas }] = [{ row, column }, this.#drawn];
    this.#cursor = cell;
    const offset = (/** @type {number} */ place) => `${(100 * (place + 0.5)) / RANKS}%`;
    Object.assign(byId("map-cursor").style, { top: offset(row), left: offset(column) });
    paintLoupe(atlas, cell);

    const [start, cp] = [atlas.pairAt(cell), atlas.valueAt(cell)];
    const [search, estimate] = [atlas.searchAt(cell), atlas.estimateAt(cell)];
    const figure = typeof cp === "number" ? `: ${search ? "" : "estimate "}${signed(cp)}` : "";
    const link = typed("map-link", HTMLAnchorElement);
    link.href = `index.html${linkTo(start)}`;
    link.textContent = keyOf(start) + figure;
    byId("map-summary").textContent =
      search || estimate
        ? sentenceOn(fullNameOf(start), search, estimate)
        : "This map has no value for the pair.";
    if (search && !pairs.is_builtin && !ownSearchOf(start)) {
      byId("map-summary").append(" That search is built in, and is not from this run.");
    }
    this.#unwritten = linkTo(start, chosenOptions());
    if (!this.#isPausing) this.#writeAddress();
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #moveBy(down, across) {
    this.#moveTo({ row: this.#cursor.row + down, column: this.#cursor.column + across });
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isShortcut(event)) return;
    if (event.key === "Enter") byId("map-link").click();
    const down = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
    const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
    if (!down && !across) return;
    event.preventDefault();
    const stride = event.shiftKey ? SHIFT_STRIDE : 1;
    this.#moveBy(down * stride, across * stride);
  }
}

function readOptions() {
  OPTIONS.reset();
  for (const select of OPTIONS.querySelectorAll("select")) {
    const asked = fieldsInAddress().get(select.name);
    for (const option of select.options) if (option.value === asked) option.selected = true;
  }
}

async function runMap() {
  paintKey();
  byId("map-summary").textContent = "The map is loading.";
  for (const part of await allParts()) takeIn(part);
  readOptions();
  return new PairMap();
}

runMap().catch((error) => {
  byId("map").hidden = true;
  OPTIONS.hidden = true;
  complain(byId("map-status"), error);
});
