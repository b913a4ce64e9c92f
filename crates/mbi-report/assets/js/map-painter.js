// Paints the map, its close-up (the "loupe") and the legend of its colours.

import { byId, html, typedById } from "./dom.js";
import {
  colourOf,
  cssColour,
  UNEXPLORED_COLOUR,
  VALUELESS_COLOUR,
  valueOnScale,
} from "./map-colours.js";
import { isOnTheMap } from "./map-layout.js";
import { signed } from "./sentence.js";

/** @import { MapLayout, Cell } from "./map-layout.js" */

/** How many cells the close-up shows on each side of the chosen one. */
export const LOUPE_RADIUS = 7;
const LOUPE_CELL_PIXELS = 40;

/** @param {string} id */
function contextOf(id) {
  const context = typedById(id, HTMLCanvasElement).getContext("2d");
  if (!context) throw new Error("This browser cannot draw on a canvas");
  return context;
}

/**
 * Sets every pixel of a canvas. Filling with 255 first makes all pixels opaque.
 * @param {CanvasRenderingContext2D} context
 * @param {(x: number, y: number) => import("./map-colours.js").Colour} colourAt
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
 * @param {MapLayout} layout
 * @param {import("./map-patches.js").Patches} patches
 */
export function paintMap(layout, patches) {
  paintPixels(contextOf("map-cells"), (column, row) => {
    const cell = { row, column };
    if (patches.isOnARim(cell)) return UNEXPLORED_COLOUR;
    return colourOf(layout.valueAt(patches.ownerOf(cell) ?? cell));
  });
}

/**
 * Paints the cells around `centre`, enlarged. Among estimates, a searched pair gets a dot.
 * @param {MapLayout} layout
 * @param {Cell} centre
 */
export function paintLoupe(layout, centre) {
  const context = contextOf("map-loupe");
  const cells = 2 * LOUPE_RADIUS + 1;
  const size = LOUPE_CELL_PIXELS;
  context.canvas.width = cells * size;
  context.canvas.height = cells * size;
  for (let y = 0; y < cells; y++) {
    for (let x = 0; x < cells; x++) {
      const cell = { row: centre.row + y - LOUPE_RADIUS, column: centre.column + x - LOUPE_RADIUS };
      if (!isOnTheMap(cell)) continue;
      context.fillStyle = cssColour(colourOf(layout.valueAt(cell)));
      context.fillRect(x * size + 1, y * size + 1, size - 2, size - 2);
      if (!layout.showsEstimates || !layout.searchAt(cell)) continue;
      context.fillStyle = cssColour(UNEXPLORED_COLOUR);
      context.fillRect((x + 3 / 8) * size, (y + 3 / 8) * size, size / 4, size / 4);
    }
  }
  // A white outline inside a black one is visible on a cell of any colour.
  for (const outline of [
    { strokeStyle: "black", lineWidth: 10 },
    { strokeStyle: "white", lineWidth: 4 },
  ]) {
    Object.assign(context, outline);
    context.strokeRect(LOUPE_RADIUS * size - 2, LOUPE_RADIUS * size - 2, size + 4, size + 4);
  }
}

/** Paints the legend, which shows the colour of each value. */
export function paintKey() {
  const context = contextOf("map-scale");
  const middle = (context.canvas.width - 1) / 2;
  paintPixels(context, (x) => colourOf(valueOnScale(x / middle - 1)));
  const ticks = [-1, -0.5, 0, 0.5, 1].map((position) =>
    html("span", {}, signed(valueOnScale(position))),
  );
  byId("map-ticks").replaceChildren(...ticks);
  byId("swatch-unexplored").style.background = cssColour(UNEXPLORED_COLOUR);
  byId("swatch-valueless").style.background = cssColour(VALUELESS_COLOUR);
}
