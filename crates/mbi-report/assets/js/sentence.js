// The sentence on a pair, as `sentence.rs` has it. `sentences.json` holds the cases of both.

/** @typedef {{ engine: string, nodes: string | null, cp: number | null, sentence?: string }} Search */
/** @typedef {[low: number, cp: number, high: number]} Estimate */

export const EVEN_CP = 10;

/**
 * "+26", "0" or "-7".
 * @param {number} cp
 */
export function signed(cp) {
  return cp > 0 ? `+${cp}` : String(cp);
}

/**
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
 * It speaks of the search, or else of the estimate.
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
  const better = (low > 0 && "White") || (high < 0 && "Black");
  const verdict = better ? `so ${better} is probably better` : "and either side may be better";
  return `A quick estimate gives ${edgeIn(cp, name)}, ${verdict}.`;
}
