// Paints the map, its close-up and its key.

import { isOnTheMap } from "./atlas.js";
import {
  colourOf,
  cssColour,
  UNEXPLORED_COLOUR,
  VALUELESS_COLOUR,
  valueOnScale,
} from "./colours.js";
import { byId, html, typed } from "./dom.js";
import { signed } from "./sentence.js";

/** @import { Atlas, Cell } from "./atlas.js" */

/** How many cells the close-up shows on each side of the chosen one. */
export const LOUPE_REACH = 7;
const LOUPE_CELL_PIXELS = 40;

/** @param {string} id */
function contextOf(id) {
  const context = typed(id, HTMLCanvasElement).getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas");
  return context;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {(x: number, y: number) => import("./colours.js").Colour} colourAt
 */
function paintPixels(context, colourAt) {
  const { width, height } = context.canvas;
  const image = context.createImageData(width, height);
  const pixels = image.data.fill(255);
  for (let y = 0, byte = 0; y < height; y++) {
    for (let x = 0; x < width; x++, byte += 4) {
      const colour = colourAt(x, y);
      pixels[byte] = colour[0];
      pixels[byte + 1] = colour[1];
      pixels[byte + 2] = colour[2];
    }
  }
  context.putImageData(image, 0, 0);
}

/**
 * @param {Atlas} atlas
 * @param {import("./patches.js").Patches} patches
 */
export function paintMap(atlas, patches) {
  paintPixels(contextOf("map-cells"), (column, row) => {
    const cell = { row, column };
    if (patches.isOnARim(cell)) return UNEXPLORED_COLOUR;
    return colourOf(atlas.valueAt(patches.ownerOf(cell) ?? cell));
  });
}

/**
 * @param {Atlas} atlas
 * @param {Cell} centre
 */
export function paintLoupe(atlas, centre) {
  const context = contextOf("map-loupe");
  const [cells, size] = [2 * LOUPE_REACH + 1, LOUPE_CELL_PIXELS];
  context.canvas.width = cells * size;
  context.canvas.height = cells * size;
  for (let y = 0; y < cells; y++) {
    for (let x = 0; x < cells; x++) {
      const cell = { row: centre.row + y - LOUPE_REACH, column: centre.column + x - LOUPE_REACH };
      if (!isOnTheMap(cell)) continue;
      context.fillStyle = cssColour(colourOf(atlas.valueAt(cell)));
      context.fillRect(x * size + 1, y * size + 1, size - 2, size - 2);
      if (!atlas.showsEstimates || !atlas.searchAt(cell)) continue;
      context.fillStyle = cssColour(UNEXPLORED_COLOUR);
      context.fillRect((x + 3 / 8) * size, (y + 3 / 8) * size, size / 4, size / 4);
    }
  }
  // Dark around light shows on a cell of any colour.
  for (const outline of [
    { strokeStyle: "black", lineWidth: 10 },
    { strokeStyle: "white", lineWidth: 4 },
  ]) {
    Object.assign(context, outline);
    context.strokeRect(LOUPE_REACH * size - 2, LOUPE_REACH * size - 2, size + 4, size + 4);
  }
}

export function paintKey() {
  const context = contextOf("map-scale");
  const middle = (context.canvas.width - 1) / 2;
  paintPixels(context, (x) => colourOf(valueOnScale(x / middle - 1)));
  const ticks = [-1, -0.5, 0, 0.5, 1].map((place) => html("span", {}, signed(valueOnScale(place))));
  byId("map-ticks").replaceChildren(...ticks);
  byId("swatch-unexplored").style.background = cssColour(UNEXPLORED_COLOUR);
  byId("swatch-valueless").style.background = cssColour(VALUELESS_COLOUR);
}
