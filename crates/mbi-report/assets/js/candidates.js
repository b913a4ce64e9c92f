// The candidates of a draw, which are the starts that pass the organiser's filters. The rules are
// those of `Filter` in the library, so that the page and the programs draw from the same list.

import { pageData, shared } from "./data.js";
import { EVEN_CP } from "./sentence.js";
import { BACK_RANK_COUNT, CLASSICAL, keyOf, parseStart } from "./starts.js";
import { lettersOf } from "./typed.js";

/**
 * A start that can be drawn. `cp` is its value from White's side, and `draws` is the engine's draw
 * rate in thousandths. `mbi` and `consensus` run from 0 to 100, which is the top of the ranking.
 * @typedef {object} Candidate
 * @property {string} name
 * @property {number} cp
 * @property {number | null} mbi
 * @property {number | null} draws
 * @property {boolean} isDefault Whether the start is a candidate when no filter widens the list.
 * @property {number | null} consensus
 */

/**
 * The page's data, as `DrawPool` in `draw_pool.rs` writes it.
 * @typedef {object} Pool
 * @property {[string, number, number | null, number | null, boolean, number | null][] | null} candidates
 * Each start's fields in the order of `Candidate`. A very large report has no list.
 * @property {string[]} default_lifted_by The names of the filters that, once set, make the draw
 * filter all candidates and not only the default ones.
 * @property {string} default_source
 * @property {string} source
 * @property {string | null} credit The table that the values are from.
 */

/**
 * Returns the text of a filter's field. The field is named like the programs' flag, such as
 * "min-edge".
 * @typedef {(flag: string) => string} FieldReader
 */

/**
 * A filter as a range that one figure of a candidate must lie in.
 * @typedef {object} Bound
 * @property {string} filter The filter's name, as the subject of an error message.
 * @property {string} [figure] The figure's name, if that message should state the figure's range.
 * @property {(candidate: Candidate) => number | null} figureOf
 * @property {number} [min]
 * @property {number} [max]
 */

export const pool = /** @type {Pool} */ (pageData);

/** @type {Candidate[]} */
export const allCandidates = (pool.candidates ?? []).map(
  ([name, cp, mbi, draws, isDefault, consensus]) => ({
    name,
    cp,
    mbi,
    draws,
    isDefault,
    consensus,
  }),
);

const isPoolOfPairs = allCandidates[0]?.name.includes("/") ?? false;

/**
 * Returns whether the filters keep the draw to its default candidates. For pairs, the default is
 * the even pairs, or the pairs that a hunt (a search for pairs with a wanted value) has found.
 * @param {FieldReader} field
 */
export function usesDefaultCandidates(field) {
  return !pool.default_lifted_by.some((flag) => field(flag).trim());
}

/**
 * Says what a draw chooses from. For pairs that includes how even they are, since a filter can
 * widen the list beyond its default.
 * @param {FieldReader} field
 */
export function describeCandidates(field) {
  const candidates = filterCandidates(field);
  const count = candidates.length.toLocaleString("en");
  if (!candidates[0]?.name.includes("/")) return `Starts to draw from: ${count}.`;

  const edges = candidates.map(edgeOf);
  const uneven = edges.filter((edge) => edge > EVEN_CP).length;
  const greatest = edges.reduce((a, b) => Math.max(a, b));
  const evenness = uneven
    ? `Not even: ${uneven.toLocaleString("en")} of them, with an edge of up to ${greatest} cp. 100 cp is about a pawn.`
    : `All are even, which is within ${EVEN_CP} cp of zero.`;
  const isWidened = candidates.some((candidate) => !candidate.isDefault);
  const widening = isWidened ? " Your filters include pairs that a draw otherwise leaves out." : "";
  return `Pairs to draw from: ${count}. ${evenness}${widening}`;
}

/**
 * Returns the numbers of the back ranks that a number, a back rank, a range such as "0-9" or a
 * pattern such as "R??????R" stands for.
 * @param {string} item
 */
function backRanksMatching(item) {
  const all = [...Array(BACK_RANK_COUNT).keys()];
  const letters = lettersOf(item);
  if (/^[KQRBN?]{1,8}$/.test(letters) && letters.includes("?")) {
    const pattern = new RegExp(`^${letters.replaceAll("?", ".")}`);
    return all.filter((sp) => pattern.test(shared.setups[sp]));
  }

  // Split the item as a range only if it is not a single start, because "SP-80" has a hyphen too.
  const ends = parseStart(item) ? [item, item] : item.split("-");
  if (ends.length !== 2) return [];
  const first = parseStart(ends[0])?.white;
  const last = parseStart(ends[1])?.white;
  if (first === undefined || last === undefined) return [];
  return all.filter((sp) => sp >= first && sp <= last);
}

/**
 * Splits a list at its commas, and drops empty items.
 * @param {string} list
 */
export function splitList(list) {
  return list
    .split(",")
    .map((item) => item.trim())
    .filter(Boolean);
}

/**
 * Parses the list of starts to leave out.
 * @param {string} list
 */
function parseExcluded(list) {
  /** @type {Set<number | string>} Back ranks by number, and pairs by key. */
  const excluded = new Set();
  for (const item of splitList(list)) {
    const pair = parseStart(item);
    if (pair && pair.white !== pair.black && !isPoolOfPairs) {
      throw new Error(
        `“${item}” is a pair of two different back ranks, but this list has no such pairs.`,
      );
    }

    const pairKeys = pair ? [keyOf(pair)] : [];
    const matches = item.includes("/") ? pairKeys : backRanksMatching(item);
    if (!matches.length) {
      throw new Error(
        `“${item}” does not name a start. Give numbers, back ranks or patterns, with commas between.`,
      );
    }
    for (const match of matches) excluded.add(match);
  }
  return excluded;
}

/**
 * Returns an example for the draw rate filter, such as "45-55". It is the interquartile range of
 * the default candidates' draw rates, in per cent.
 */
export function usualDrawRate() {
  const rates = allCandidates
    .filter((candidate) => candidate.isDefault)
    .flatMap((candidate) => candidate.draws ?? [])
    .sort((a, b) => a - b);
  const low = rates[Math.floor(rates.length / 4)] ?? 0;
  const high = rates[Math.floor((3 * rates.length) / 4)] ?? 1000;
  return `${Math.floor(low / 10)}-${Math.ceil(high / 10)}`;
}

/**
 * Parses a range such as "45-55%". Its ends are in per cent, rounded to one decimal.
 * @param {string} text
 * @returns {{ min?: number, max?: number }} No ends for an empty text.
 */
function parseDrawRate(text) {
  if (!text.trim()) return {};
  const ends = /^([\d.]+)%?[-–]([\d.]+)%?$/.exec(text.replaceAll(" ", "").replaceAll(",", "."));
  const low = Number(ends?.[1]);
  const high = Number(ends?.[2]);
  const looksLikeFractions = high > 0 && high < 1 && !text.includes("%");
  if (!(low <= high && high <= 100) || looksLikeFractions) {
    throw new Error(`Give the draw rate in per cent, such as ${usualDrawRate()}.`);
  }
  return { min: Math.round(low * 10) / 10, max: Math.round(high * 10) / 10 };
}

/**
 * Returns the edge, which is the size of the advantage in centipawns, whichever side has it.
 * @param {Candidate} candidate
 */
function edgeOf(candidate) {
  return Math.abs(candidate.cp);
}

/**
 * Returns the numbers of both sides' back ranks, from a name such as "518" or "518/534".
 * @param {Candidate} candidate
 */
function sidesOf(candidate) {
  const [white, black = white] = candidate.name.split("/").map(Number);
  return { white, black };
}

/**
 * Counts the squares on which the back rank differs from the classical one. For a pair, the side
 * that differs less counts.
 * @param {Candidate} candidate
 */
function squaresUnlikeClassical(candidate) {
  const classical = shared.setups[CLASSICAL.white];
  const differences = (/** @type {number} */ sp) =>
    [...shared.setups[sp]].filter((piece, file) => piece !== classical[file]).length;
  const { white, black } = sidesOf(candidate);
  return Math.min(differences(white), differences(black));
}

/**
 * Returns the starts that pass the filters, in order of number. Throws if a filter is invalid or
 * leaves no start.
 * @param {FieldReader} field
 */
export function filterCandidates(field) {
  let candidates = allCandidates;
  for (const bound of parseBounds(field)) candidates = applyBound(candidates, bound);
  return candidates;
}

/**
 * Returns every filter as a bound, in the order in which the programs apply them.
 * @param {FieldReader} field
 * @returns {Bound[]}
 */
function parseBounds(field) {
  const numberIn = (/** @type {string} */ flag) => (field(flag) ? Number(field(flag)) : undefined);
  const minEdge = numberIn("min-edge");
  const maxEdge = numberIn("max-edge");
  const minConsensus = numberIn("min-consensus");
  const maxConsensus = numberIn("max-consensus");
  checkRange("edge", minEdge, maxEdge);
  checkRange("consensus", minConsensus, maxConsensus);
  const drawRate = parseDrawRate(field("draw-rate"));
  const excluded = parseExcluded(field("exclude"));

  const consensusOf = (/** @type {Candidate} */ candidate) => candidate.consensus;
  const isExcluded = (/** @type {Candidate} */ candidate) => {
    const sides = sidesOf(candidate);
    return excluded.has(sides.white) || excluded.has(sides.black) || excluded.has(keyOf(sides));
  };

  return [
    {
      filter: "Keeping to the even pairs",
      figureOf: (candidate) => Number(candidate.isDefault),
      min: usesDefaultCandidates(field) ? 1 : undefined,
    },
    {
      filter: "The minimum MBI",
      figure: "MBI",
      figureOf: (candidate) => candidate.mbi,
      min: numberIn("min-mbi"),
    },
    {
      filter: "The minimum consensus",
      figure: "consensus",
      figureOf: consensusOf,
      min: minConsensus,
    },
    {
      filter: "The maximum consensus",
      figure: "consensus",
      figureOf: consensusOf,
      max: maxConsensus,
    },
    { filter: "The minimum edge", figure: "edge", figureOf: edgeOf, min: minEdge },
    { filter: "The maximum edge", figure: "edge", figureOf: edgeOf, max: maxEdge },
    {
      filter: "The choice of the better side",
      figure: "value for White",
      figureOf: (candidate) => candidate.cp,
      min: field("favours") === "white" ? 1 : undefined,
      max: field("favours") === "black" ? -1 : undefined,
    },
    {
      filter: "The draw rate",
      figure: "draw rate",
      figureOf: ({ draws }) => (draws === null ? null : draws / 10),
      ...drawRate,
    },
    {
      filter: "The minimum of pieces placed unlike classical",
      figure: "number of such pieces",
      figureOf: squaresUnlikeClassical,
      min: numberIn("unlike-classical"),
    },
    {
      filter: "The “Leave out” list",
      figureOf: (candidate) => Number(isExcluded(candidate)),
      max: 0,
    },
  ];
}

/**
 * Throws if the two ends of a range are the wrong way round.
 * @param {string} figure
 */
function checkRange(figure, min = 0, max = Infinity) {
  if (min > max) throw new Error(`The minimum ${figure} is above the maximum. Swap the two.`);
}

/**
 * Returns the candidates within a bound. Throws if there are none. If the bound names its `figure`,
 * the error states the range that the candidates do have.
 * @param {Candidate[]} candidates
 * @param {Bound} bound
 */
function applyBound(candidates, { filter, figure, figureOf, min, max }) {
  if (min === undefined && max === undefined) return candidates;
  const passing = candidates.filter((candidate) => {
    const value = figureOf(candidate);
    return value !== null && value >= (min ?? -Infinity) && value <= (max ?? Infinity);
  });
  if (passing.length) return passing;

  const values = candidates.flatMap((candidate) => figureOf(candidate) ?? []).sort((a, b) => a - b);
  const range = ` Among the starts that pass the other filters, the ${figure} runs from ${values[0]} to ${values.at(-1)}.`;
  throw new Error(`${filter} leaves no start.${figure && values.length ? range : ""}`);
}
