// The data that `site.rs` puts in the page, and the files that a page loads beside it.

import { byId, html } from "./dom.js";

/**
 * @typedef {object} SharedData
 * @property {string[]} setups Each back rank, by its number.
 * @property {string[]} loose The files of each rank's undefended pawns.
 * @property {Record<string, string>} castlings Sentences, by the squares of king and rook.
 * @property {string} version
 * @property {string | null} linked The entry page of a report of the other kind.
 */

/** @type {{ shared: SharedData, page: unknown }} */
const data = JSON.parse(byId("data").textContent ?? "");

export const shared = data.shared;
/** What only this page reads. */
export const pageData = data.page;

/** Stands for a figure that does not exist. */
export const UNDEFINED = "–";

/**
 * What a script of this report holds. A page on the disk may not read a file in any other way.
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
