// The entry point of the pages that rank starts, pairs or back ranks. The ranking of pairs can be
// sorted, but has no search box.

import { shared } from "./data.js";
import { byId } from "./dom.js";
import { parseSearch } from "./ranking-query.js";
import { amendAddress, fieldsInAddress } from "./route.js";
import { explainInvalidStart, keyOf, parseStart } from "./starts.js";
import { StartTable } from "./table.js";

/** @import { Row } from "./table.js" */

const table = new StartTable();
const allRows = table.shown;

/**
 * Returns the test of whether a row matches the text in the search box.
 * @param {string} query
 * @returns {(row: Row) => boolean}
 */
function matcherFor(query) {
  const exact = parseStart(query);
  if (exact) return ({ start }) => keyOf(start) === keyOf(exact);

  const search = parseSearch(query);
  if (!search) return () => false;
  if ("pattern" in search) return ({ start }) => search.pattern.test(shared.setups[start.white]);

  // Match the 12th start for "place 12", and all that tie with it. Their shared place may be 11.
  const placeOfRow = (/** @type {Row} */ row) => Number(row.element.dataset.rank);
  const places = allRows.map(placeOfRow).filter(Number.isFinite);
  const place = places.sort((a, b) => a - b)[search.place - 1];
  return (row) => placeOfRow(row) === place;
}

/** @param {HTMLInputElement} query */
function initRankingSearch(query) {
  const goodMoves = document.querySelector("select");
  const search = () => {
    const matches = matcherFor(query.value);
    const minGoodMoves = Number(goodMoves?.value ?? 0);
    table.filter((row) => matches(row) && Number(row.element.dataset.good ?? 0) >= minGoodMoves);
    const shownCount = table.shown.length;
    byId("finder-status").textContent =
      shownCount || !query.value || minGoodMoves
        ? `Showing ${shownCount} of ${allRows.length}`
        : (explainInvalidStart(query.value) ??
          "No match. Try a number from 0 to 959, pieces such as RNBQ, or “place 12”.");
  };
  const followAddress = () => {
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
  addEventListener("hashchange", followAddress);
  byId("finder").hidden = false;
  followAddress();
}

const queryBox = document.getElementById("query");
if (queryBox instanceof HTMLInputElement) initRankingSearch(queryBox);
