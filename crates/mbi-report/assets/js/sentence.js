// The one-line verdict on a pair, in the same words as the library writes it. The cases in
// `sentences.json` test both implementations.

/** @typedef {{ engine: string, nodes: string | null, cp: number | null, sentence?: string }} Search */
/** @typedef {[low: number, cp: number, high: number]} Estimate */

/** A pair is even if its value is at most this many centipawns from zero. */
export const EVEN_CP = 10;

/**
 * Formats centipawns as "+26", "0" or "-7".
 * @param {number} cp
 */
export function signed(cp) {
  return cp > 0 ? `+${cp}` : String(cp);
}

/**
 * Returns words that follow "gives", such as "White about 0.3 pawns in 518/534".
 * @param {number} cp
 * @param {string} name
 */
function edgeIn(cp, name) {
  const pawns = Math.round(Math.abs(cp) / 10) / 10;
  const side = cp < 0 ? "Black" : "White";
  const edge =
    Math.abs(cp) > EVEN_CP
      ? `${side} about ${pawns.toFixed(1)} pawns`
      : "neither side a clear edge";
  return `${edge} in ${name}`;
}

/**
 * Returns the verdict on a pair, from its search if it has one and otherwise from its estimate.
 * @param {string} name The pair's name with its back ranks.
 * @param {Search} [search]
 * @param {Estimate} [estimate]
 */
export function sentenceOn(name, search, estimate) {
  if (search?.sentence) return search.sentence;
  if (search) {
    const { engine, nodes, cp } = search;
    const finding = cp === null ? `finds no value for ${name}` : `gives ${edgeIn(cp, name)}`;
    return `${nodes ? `At ${nodes} nodes, ` : ""}${engine} ${finding}.`;
  }
  if (!estimate) return `No search of ${name} is stored.`;
  const [low, cp, high] = estimate;
  let verdict = "and either side may be better";
  if (low > 0) verdict = "so White is probably better";
  else if (high < 0) verdict = "so Black is probably better";
  return `A quick estimate gives ${edgeIn(cp, name)}, ${verdict}.`;
}
