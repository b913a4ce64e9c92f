// The map's colours, the same in light and dark. Blue against orange survives the common kinds of
// colour blindness, and lightness alone tells the distance from zero.

/** @typedef {number[]} Colour Red, green and blue, from 0 to 255. */

export const UNEXPLORED_COLOUR = [13, 16, 21];
export const VALUELESS_COLOUR = [128, 128, 128];

/** The centipawns at each end of the scale. */
const SCALE_END = 400;

/** Evenly spaced, from Black's end to White's. */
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
 * The centipawns at a place on the scale, from -1 to 1. Squaring gives small values more room.
 * @param {number} place
 */
export function valueOnScale(place) {
  return Math.round(place * Math.abs(place) * SCALE_END);
}

/** @param {number} cp */
function blend(cp) {
  const place = Math.sign(cp) * Math.sqrt(Math.abs(cp) / SCALE_END);
  const stop = ((place + 1) / 2) * (STOPS.length - 1);
  const [below, above] = [STOPS[Math.floor(stop)], STOPS[Math.ceil(stop)]];
  return below.map((part, channel) => Math.round(part + (above[channel] - part) * (stop % 1)));
}

const SCALE = Array.from({ length: 2 * SCALE_END + 1 }, (_, place) => blend(place - SCALE_END));

/**
 * @param {number | null | undefined} cp Null for no value, and nothing if nothing is known.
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
