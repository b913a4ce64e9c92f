// The starts that pass an organiser's filters, by the rules of `filter.rs`.

import { pageData, shared } from "./data.js";
import { EVEN_CP } from "./sentence.js";
import { CLASSICAL, keyOf, parseStart, RANKS } from "./starts.js";
import { lettersOf } from "./typed.js";

/**
 * @typedef {[name: string, cp: number, mbi: number | null, draws: number | null, isDefault: boolean, consensus: number | null]} Candidate
 * @typedef {object} Pool As `DrawPool` in `about.rs` has it.
 * @property {Candidate[] | null} candidates A very large report has no list.
 * @property {string[]} default_lifted_by
 * @property {string} default_source
 * @property {string} source
 * @property {string | null} credit The table that the values are from.
 */

export const pool = /** @type {Pool} */ (pageData);

/**
 * Whether these filters leave a draw to its default, which for pairs is the even ones or the finds.
 * @param {(flag: string) => string} given
 */
export function keepsToDefault(given) {
  return !pool.default_lifted_by.some((flag) => given(flag).trim());
}

/**
 * Says what a draw chooses from. For pairs that includes how even they are, since a filter can
 * widen the list beyond its default.
 * @param {(flag: string) => string} given
 */
export function describeCandidates(given) {
  const candidates = candidatesPassing(given);
  const count = candidates.length.toLocaleString("en");
  if (!candidates[0]?.[0].includes("/")) return `Starts to draw from: ${count}.`;
  const edges = candidates.map(([, cp]) => Math.abs(cp));
  const uneven = edges.filter((edge) => edge > EVEN_CP).length;
  const greatest = edges.reduce((one, other) => Math.max(one, other));
  const evenness = uneven
    ? `Not even: ${uneven.toLocaleString("en")} of them, with an edge of up to ${greatest} cp. 100 cp is about a pawn.`
    : `All are even, which is within ${EVEN_CP} cp of zero.`;
  const isWidened = candidates.some(([, , , , isDefault]) => !isDefault);
  const widening = isWidened ? " Your filters take in pairs that a draw otherwise leaves out." : "";
  return `Pairs to draw from: ${count}. ${evenness}${widening}`;
}

/**
 * The ranks that a number, a back rank, a range or a pattern stands for.
 * @param {string} item
 */
function ranksOf(item) {
  const all = [...Array(RANKS).keys()];
  const letters = lettersOf(item);
  if (/^[KQRBN?]{1,8}$/.test(letters) && letters.includes("?")) {
    const pattern = new RegExp(`^${letters.replaceAll("?", ".")}`);
    return all.filter((sp) => pattern.test(shared.setups[sp]));
  }
  const ends = (parseStart(item) ? [item, item] : item.split("-")).map(
    (end) => parseStart(end)?.white,
  );
  const [first = RANKS, last = -1] = ends.length === 2 ? ends : [];
  return all.filter((sp) => sp >= first && sp <= last);
}

/** @param {string} list */
function parseExcluded(list) {
  /** @type {Set<number | string>} Ranks by number, and pairs by key. */
  const excluded = new Set();
  for (const item of list
    .split(",")
    .map((part) => part.trim())
    .filter(Boolean)) {
    const pair = parseStart(item);
    const found = item.includes("/") ? (pair ? [keyOf(pair)] : []) : ranksOf(item);
    if (pair && pair.white !== pair.black && !pool.candidates?.[0]?.[0].includes("/")) {
      throw new Error(`“${item}” is a pair of two different ranks, and this list has none.`);
    }
    if (!found.length)
      throw new Error(
        `“${item}” names no start. Give numbers, back ranks or patterns, with commas between.`,
      );
    for (const one of found) excluded.add(one);
  }
  return excluded;
}

/** A draw rate that the middle half of the candidates have, as an example. */
export function usualDrawRate() {
  const rates = (pool.candidates ?? []).flatMap(([, , , draws, isDefault]) =>
    isDefault ? (draws ?? []) : [],
  );
  rates.sort((a, b) => a - b);
  const [low = 0, high = 1000] = [1, 3].map((quarter) => rates[(quarter * rates.length) >> 2]);
  return `${Math.floor(low / 10)}-${Math.ceil(high / 10)}`;
}

/**
 * Both ends, in draws of 1,000 games.
 * @param {string} text
 */
function parseDrawRate(text) {
  const ends = /^([\d.]+)%?[-–]([\d.]+)%?$/.exec(text.replaceAll(" ", "").replaceAll(",", "."));
  const [low, high] = [Number(ends?.[1]), Number(ends?.[2])];
  const looksLikeShares = high > 0 && high < 1 && !text.includes("%");
  if (!(low <= high && high <= 100) || looksLikeShares)
    throw new Error(`Give the draw rate in per cent, such as ${usualDrawRate()}.`);
  return [Math.round(low * 10), Math.round(high * 10)];
}

/** @param {number} sp */
function unlikeClassical(sp) {
  const usual = shared.setups[CLASSICAL.white];
  return [...shared.setups[sp]].filter((piece, file) => piece !== usual[file]).length;
}

/**
 * The starts that pass, in order of number. There is at least one.
 * @param {(flag: string) => string} given The text of each filter, by its flag in the program.
 */
export function candidatesPassing(given) {
  const bound = (/** @type {string} */ flag) => (given(flag) ? Number(given(flag)) : undefined);
  const [minMbi, minConsensus, maxConsensus, minEdge, maxEdge, unlike] = [
    "min-mbi",
    "min-consensus",
    "max-consensus",
    "min-edge",
    "max-edge",
    "unlike-classical",
  ].map(bound);
  for (const [figure, least = 0, most = Infinity] of /** @type {const} */ ([
    ["edge", minEdge, maxEdge],
    ["consensus", minConsensus, maxConsensus],
  ])) {
    if (least > most) throw new Error(`The least ${figure} is above the greatest. Swap the two.`);
  }
  const rate = given("draw-rate").trim() ? parseDrawRate(given("draw-rate")) : undefined;
  const sign = { white: 1, black: -1 }[given("favours")];
  const excluded = parseExcluded(given("exclude"));
  const takesAll = !keepsToDefault(given);

  /** @type {(candidate: Candidate) => number[]} */
  const ranks = ([name]) => [name.split("/")[0], name.split("/").at(-1)].map(Number);
  /** @type {(candidate: Candidate) => number} */
  const edge = ([, cp]) => Math.abs(cp);
  /** @type {(candidate: Candidate) => number} */
  const isLeftOut = (one) => {
    const [white, black] = ranks(one);
    return Number([white, black, keyOf({ white, black })].some((item) => excluded.has(item)));
  };
  /** @type {Bound[]} In the programs' order. */
  const bounds = [
    ["The default of even pairs", "", (one) => Number(one[4]), takesAll ? undefined : 1],
    ["The least MBI", "MBI", (one) => one[2], minMbi],
    ["The least consensus", "consensus", (one) => one[5], minConsensus],
    ["The greatest consensus", "consensus", (one) => one[5], undefined, maxConsensus],
    ["The least edge", "edge", edge, minEdge],
    ["The greatest edge", "edge", edge, undefined, maxEdge],
    [
      "The better side",
      "value for White",
      (one) => one[1],
      sign === 1 ? 1 : undefined,
      sign === -1 ? -1 : undefined,
    ],
    [
      "The draw rate",
      "draw rate",
      (one) => one[3] && one[3] / 10,
      rate && rate[0] / 10,
      rate && rate[1] / 10,
    ],
    [
      "The squares unlike classical",
      "number of those",
      (one) => Math.min(...ranks(one).map(unlikeClassical)),
      unlike,
    ],
    ["The list to leave out", "", isLeftOut, undefined, 0],
  ];
  return bounds.reduce(passingBound, pool.candidates ?? []);
}

/** @typedef {[filter: string, figure: string, figureOf: (one: Candidate) => number | null, least?: number, most?: number]} Bound */

/**
 * Those that pass one more bound. If none does, the error says what range there is.
 * @param {Candidate[]} candidates
 * @param {Bound} bound
 */
function passingBound(candidates, [filter, figure, figureOf, least, most]) {
  if (least === undefined && most === undefined) return candidates;
  const passing = candidates.filter((one) => {
    const own = figureOf(one);
    return own !== null && own >= (least ?? -Infinity) && own <= (most ?? Infinity);
  });
  if (passing.length) return passing;
  const figures = candidates.flatMap((one) => figureOf(one) ?? []).sort((a, b) => a - b);
  const range = ` Among those that pass the other filters, the ${figure} runs from ${figures[0]} to ${figures.at(-1)}.`;
  throw new Error(`${filter} leaves no start.${figure && figures.length ? range : ""}`);
}
