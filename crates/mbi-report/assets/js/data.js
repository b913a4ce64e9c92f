// The data that `site.rs` embeds in the page, and the loading of the data files beside the page.

import { byId, html } from "./dom.js";

/**
 * @typedef {object} SharedData
 * @property {string[]} setups Each back rank, such as "RNBQKBNR", by its number.
 * @property {string[]} loose For each back rank, the file letters of its undefended pawns, such as
 * "ad".
 * @property {Record<string, string>} castlings A sentence on how each castling is played. Its key
 * is the squares of king and rook, such as "e1h1".
 * @property {string} version A hash of the data files, which is added to their addresses so that
 * the browser uses no stale copy from its cache.
 * @property {string | null} linked The entry page of the companion report, which is of pairs if
 * this one is of starts, and the reverse.
 */

/** @type {{ shared: SharedData, page: unknown }} */
const data = JSON.parse(byId("data").textContent ?? "");

export const shared = data.shared;
/** The data that only this page reads. */
export const pageData = data.page;

/** The dash that is shown in place of a missing figure. */
export const MISSING_FIGURE = "–";

/**
 * Loads a data file of this report and returns its contents. The file is a script that sets
 * `contents` on its own element, because a page that is opened from `file://` may not read a file
 * in any other way.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
export function loadFile(name) {
  const script = html("script", { src: `./${encodeURIComponent(name)}?v=${shared.version}` });
  const failure = new Error(
    `The file ${name} could not be loaded. Check your connection, or that the whole folder of these pages was copied.`,
  );
  return new Promise((resolve, reject) => {
    const settle = () => {
      script.remove();
      if ("contents" in script) resolve(script.contents);
      else reject(failure);
    };
    script.addEventListener("load", settle);
    script.addEventListener("error", settle);
    document.head.append(script);
  });
}
