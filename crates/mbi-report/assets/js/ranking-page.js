// Starts the page of the ranking. That of pairs has no search box.

import { shared } from "./data.js";
import { byId } from "./dom.js";
import { amendAddress, fieldsInAddress } from "./route.js";
import { parseSearch } from "./search.js";
import { keyOf, parseStart, whyNoStart } from "./starts.js";
import { StartTable } from "./table.js";

/** @import { Row } from "./table.js" */

const table = new StartTable();
const allRows = table.shown;

/**
 * @param {string} query
 * @returns {(row: Row) => boolean}
 */
function matcherFor(query) {
  const [exact, search] = [parseStart(query), parseSearch(query)];
  if (exact) return ({ start }) => keyOf(start) === keyOf(exact);
  if (!search) return () => false;
  if ("pattern" in search) return ({ start }) => search.pattern.test(shared.setups[start.white]);
  // Starts that tie share a place, so place 12 may belong to those at place 11.
  const rankOf = (/** @type {Row} */ row) => Number(row.element.dataset.rank);
  const ranks = allRows.map(rankOf).filter(Number.isFinite);
  const rank = ranks.sort((a, b) => a - b)[search.place - 1];
  return (row) => rankOf(row) === rank;
}

/** @param {HTMLInputElement} query */
function runSearch(query) {
  const goodMoves = document.querySelector("select");
  const search = () => {
    const matches = matcherFor(query.value);
    const least = Number(goodMoves?.value ?? 0);
    table.filter((row) => matches(row) && Number(row.element.dataset.good ?? 0) >= least);
    const found = table.shown.length;
    byId("finder-status").textContent =
      found || !query.value || least
        ? `Showing ${found} of ${allRows.length}`
        : (whyNoStart(query.value) ??
          "No match. Try a number from 0 to 959, pieces such as RNBQ, or “place 12”.");
  };
  const follow = () => {
    query.value = fieldsInAddress().get("find") ?? "";
    if (goodMoves) goodMoves.value = fieldsInAddress().get("good") ?? "";
    search();
  };
  byId("finder").addEventListener("input", () => {
    search();
    amendAddress({ find: query.value, good: goodMoves?.value ?? "" });
  });
  byId("finder").addEventListener("submit", (event) => {
    event.preventDefault();
    if (table.shown.length === 1) table.shown[0].link.click();
  });
  addEventListener("hashchange", follow);
  byId("finder").hidden = false;
  follow();
}

const queryBox = document.getElementById("query");
if (queryBox instanceof HTMLInputElement) runSearch(queryBox);
