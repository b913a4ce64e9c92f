// The data that `viewer.rs` puts in the page. Starts are keyed as "white/black".

import { byId } from "./dom.js";

/**
 * @typedef {object} Step
 * @property {string} san
 * @property {string} squares Each square that changes with what then stands on it, as "e2. e4P".
 * @property {string} [score]
 */

/**
 * @typedef {object} Variation
 * @property {string} score
 * @property {number} depth
 * @property {[number, number, number] | null} wdl In thousandths.
 * @property {{ name: string, label: string, value: number | null }[]} figures
 * @property {Step[]} steps
 */

/**
 * @typedef {object} FirstMoves
 * @property {string} source
 * @property {string} count The number of good moves, as "2" or "5 or more".
 * @property {{ uci: string, score: string, loss: number | null, good: boolean, steps: Step[] }[]} moves
 */

/**
 * @typedef {object} Data
 * @property {{ setup: string, mirror: number, rights: string, loose: string }[]} ranks By SP number.
 * @property {Record<string, string>} castlings Sentences, by the squares of king and rook.
 * @property {Record<string, FirstMoves | undefined>} moves
 * @property {Record<string, Variation | undefined>} lines
 * @property {Record<string, { nodes: string, ending: string, steps: Step[] }[] | undefined>} playouts
 * @property {import("./candidates.js").Candidate[] | null} candidates
 * @property {Record<string, number[] | undefined> | null} results White's wins, draws and losses in real games.
 * @property {Record<string, string | undefined>} copies Downloads by name, as gzip in base64.
 * @property {unknown} page The part that only one kind of report has.
 */

/** @type {Data} */
export const data = JSON.parse(byId("data").textContent ?? "");

/** Stands for a figure that does not exist. */
export const UNDEFINED = "–";
