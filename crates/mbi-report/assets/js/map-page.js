// The entry point of the Map page. It draws the map, and moves a cursor over it with the pointer or
// the keyboard. The address follows the cursor.

import { byId, html, isShortcut, showProblem, typedById } from "./dom.js";
import { MapLayout } from "./map-layout.js";
import { LOUPE_RADIUS, paintKey, paintLoupe, paintMap } from "./map-painter.js";
import { Patches } from "./map-patches.js";
import { ownSearchOf, pairs, unpackPart } from "./pairs.js";
import { allParts } from "./parts.js";
import { fieldsInAddress, linkTo, routeInAddress } from "./route.js";
import { sentenceOn, signed } from "./sentence.js";
import { BACK_RANK_COUNT, CLASSICAL, fullNameOf, keyOf, parseStart } from "./starts.js";

/** @import { Cell } from "./map-layout.js" */

/** How many pixels of the screen a finger may miss a searched pair by. */
const FINGER_PIXELS = 22;
/** How many cells an arrow key moves the cursor while Shift is held. */
const SHIFT_STRIDE = 16;
/** The pause between two changes of the address. Safari refuses more than 100 in ten seconds. */
const ADDRESS_PAUSE_MS = 150;
const OPTIONS = typedById("map-options", HTMLFormElement);

/**
 * Returns the cell under the pointer, on an element that is `cells` wide and high.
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

/** Paints and labels the map as the options ask. */
function drawMap() {
  const { shown, order } = chosenOptions();
  const layout = new MapLayout(shown === "all", order === "strength");
  const patches = new Patches(layout);
  paintMap(layout, patches);
  for (const [id, side] of Object.entries({ "map-down": "White", "map-across": "Black" })) {
    const labels = [layout.ends[0], `${side}’s back rank`, layout.ends[1]];
    byId(id).replaceChildren(...labels.map((label) => html("span", {}, label)));
  }
  const marks = [
    patches.haveRims && "Searched pairs are spots with a dark rim, and the rest are estimates.",
    patches.areEnlarged &&
      "Searched pairs are enlarged so that they can be seen. The close-up is exact.",
    layout.showsEstimates && "In the close-up, a searched pair has a dot.",
  ];
  byId("map-marks").textContent = marks.filter(Boolean).join(" ");
  return { layout, patches };
}

class PairMap {
  #map = drawMap();
  #cursor = { row: 0, column: 0 };

  /** The cursor's link while it waits to be written to the address, and otherwise "". */
  #pendingLink = "";
  /** Whether the pause after the last write of the address is still running. */
  #isPausing = false;

  constructor() {
    this.#followAddress();
    addEventListener("hashchange", () => {
      readOptions();
      this.#map = drawMap();
      this.#followAddress();
    });
    // Write the pending address before the link is followed, so that Back returns to this pair.
    byId("map-link").addEventListener("click", () => this.#writeAddress());
    OPTIONS.addEventListener("change", () => {
      const chosen = this.#map.layout.pairAt(this.#cursor);
      this.#map = drawMap();
      this.#moveTo(this.#map.layout.cellOf(chosen));
    });

    const frame = byId("map-frame");
    const loupe = byId("map-loupe");
    frame.addEventListener("click", (event) => {
      const { layout, patches } = this.#map;
      const radius = layout.showsEstimates
        ? 0
        : (FINGER_PIXELS * BACK_RANK_COUNT) / frame.clientWidth;
      this.#moveTo(patches.nearest(cellUnder(event, frame, BACK_RANK_COUNT), radius));
    });
    frame.addEventListener("keydown", (event) => this.#onKeyDown(event));
    loupe.addEventListener("click", (event) => {
      const { row, column } = cellUnder(event, loupe, 2 * LOUPE_RADIUS + 1);
      this.#moveBy(row - LOUPE_RADIUS, column - LOUPE_RADIUS);
    });
  }

  /** Moves the cursor to the pair in the address. */
  #followAddress() {
    const home = parseStart(pairs.rating[0] ?? "") ?? CLASSICAL;
    const requested = routeInAddress(home)?.start;
    this.#moveTo(this.#map.layout.cellOf(requested ?? home));
    showProblem(
      byId("map-status"),
      !requested && "This link names no pair: back rank numbers run from 0 to 959.",
    );
  }

  /**
   * Writes the pending link to the address and begins a pause, after which it runs again. Without a
   * pending link, it only ends the pause.
   */
  #writeAddress() {
    this.#isPausing = this.#pendingLink !== "";
    if (!this.#isPausing) return;
    history.replaceState(null, "", this.#pendingLink);
    this.#pendingLink = "";
    setTimeout(() => this.#writeAddress(), ADDRESS_PAUSE_MS);
  }

  /** @param {Cell} target */
  #moveTo(target) {
    showProblem(byId("map-status"));
    const clamp = (/** @type {number} */ index) =>
      Math.max(0, Math.min(index, BACK_RANK_COUNT - 1));
    const cell = { row: clamp(target.row), column: clamp(target.column) };
    const { layout } = this.#map;
    this.#cursor = cell;

    const offset = (/** @type {number} */ index) => `${(100 * (index + 0.5)) / BACK_RANK_COUNT}%`;
    Object.assign(byId("map-cursor").style, { top: offset(cell.row), left: offset(cell.column) });
    paintLoupe(layout, cell);
    this.#describe(cell);

    this.#pendingLink = linkTo(layout.pairAt(cell), chosenOptions());
    if (!this.#isPausing) this.#writeAddress();
  }

  /**
   * Shows the name, the value and the verdict of a cell's pair beside the map.
   * @param {Cell} cell
   */
  #describe(cell) {
    const { layout } = this.#map;
    const start = layout.pairAt(cell);
    const cp = layout.valueAt(cell);
    const search = layout.searchAt(cell);
    const estimate = layout.estimateAt(cell);

    const figure = typeof cp === "number" ? `: ${search ? "" : "estimate "}${signed(cp)}` : "";
    const link = typedById("map-link", HTMLAnchorElement);
    link.href = `index.html${linkTo(start)}`;
    link.textContent = keyOf(start) + figure;
    byId("map-summary").textContent =
      search || estimate
        ? sentenceOn(fullNameOf(start), search, estimate)
        : "This map has no value for the pair.";
    if (search && !pairs.is_builtin && !ownSearchOf(start)) {
      byId("map-summary").append(" That search is built in, and is not from this run.");
    }
  }

  /**
   * @param {number} down
   * @param {number} across
   */
  #moveBy(down, across) {
    this.#moveTo({ row: this.#cursor.row + down, column: this.#cursor.column + across });
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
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

/** Sets the form's options from the address. */
function readOptions() {
  OPTIONS.reset();
  for (const select of OPTIONS.querySelectorAll("select")) {
    const requested = fieldsInAddress().get(select.name);
    for (const option of select.options) if (option.value === requested) option.selected = true;
  }
}

async function initMap() {
  paintKey();
  byId("map-summary").textContent = "The map is loading.";
  for (const part of await allParts()) unpackPart(part);
  readOptions();
  return new PairMap();
}

initMap().catch((error) => {
  byId("map").hidden = true;
  OPTIONS.hidden = true;
  showProblem(byId("map-status"), error);
});
