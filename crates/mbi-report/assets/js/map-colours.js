// The map's colours, the same in light and dark. Blue against orange survives the common kinds of
// colour blindness, and lightness alone tells the distance from zero.

/** @typedef {number[]} Colour Red, green and blue, from 0 to 255. */

export const UNEXPLORED_COLOUR = [13, 16, 21];
export const VALUELESS_COLOUR = [128, 128, 128];

/** The centipawns at each end of the scale. A larger value gets the colour of the end. */
const SCALE_END = 400;

/** The colours of the gradient, evenly spaced from Black's end to White's. */
const STOPS = [
  [38, 70, 160],
  [44, 106, 200],
  [84, 154, 228],
  [178, 214, 246],
  [255, 255, 255],
  [252, 216, 150],
  [240, 158, 58],
  [204, 104, 22],
  [146, 62, 14],
];

/**
 * Returns the centipawns at a position on the scale, which runs from -1 to 1. The scale is
 * quadratic, to give small values more room.
 * @param {number} position
 */
export function valueOnScale(position) {
  return Math.round(position * Math.abs(position) * SCALE_END);
}

/**
 * Computes the colour of a value by interpolating between the two nearest stops.
 * @param {number} cp
 */
function interpolateColour(cp) {
  const position = Math.sign(cp) * Math.sqrt(Math.abs(cp) / SCALE_END);
  const stop = ((position + 1) / 2) * (STOPS.length - 1);
  const below = STOPS[Math.floor(stop)];
  const above = STOPS[Math.ceil(stop)];
  return below.map((level, channel) => Math.round(level + (above[channel] - level) * (stop % 1)));
}

/**
 * The colour of every whole value on the scale, computed once because the map has 921,600 cells.
 */
const SCALE = Array.from({ length: 2 * SCALE_END + 1 }, (_, index) =>
  interpolateColour(index - SCALE_END),
);

/**
 * @param {number | null | undefined} cp Null for a search without a value, and undefined for a pair
 * with no search or estimate.
 * @returns {Colour}
 */
export function colourOf(cp) {
  if (cp === undefined) return UNEXPLORED_COLOUR;
  if (cp === null) return VALUELESS_COLOUR;
  return SCALE[SCALE_END + Math.max(-SCALE_END, Math.min(cp, SCALE_END))];
}

/** @param {Colour} colour */
export function cssColour(colour) {
  return `rgb(${colour.join(" ")})`;
}
