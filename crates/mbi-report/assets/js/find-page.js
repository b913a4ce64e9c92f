// The entry point of the Find page, which finds pairs by a back rank and an edge (the size of
// either side's advantage). The address holds the filters. A "book" is an EPD file of the pairs'
// positions, for engine matches.

import { MISSING_FIGURE } from "./data.js";
import { byId, downloadFile, html, showProblem, typedById } from "./dom.js";
import { findPairs, ORDERS } from "./find-pairs.js";
import { leadingSearchOf } from "./pairs.js";
import { amendAddress, fieldsInAddress, linkTo } from "./route.js";
import { signed } from "./sentence.js";
import { CLASSICAL, fenOf, keyOf, setupsOf } from "./starts.js";

/** @import { FoundPair } from "./find-pairs.js" */

const PAIRS_PER_PAGE = 50;
const findForm = typedById("find-form", HTMLFormElement);
const findFields = [...findForm.querySelectorAll("input"), ...findForm.querySelectorAll("select")];
const bookButton = typedById("find-book", HTMLButtonElement);

/** @type {FoundPair[]} The pairs that the table lists and the book includes. */
let listedPairs = [];
let shownPage = 1;

/**
 * Returns a pair's line in an EPD book, which is its FEN without the move counters.
 * @param {import("./starts.js").Start} pair
 */
function bookLine(pair) {
  return `${fenOf(pair).replace(/ 0 1$/, "")}\n`;
}

/** @param {number} pairs */
function bookButtonLabel(pairs) {
  const kilobytes = Math.ceil((pairs * bookLine(CLASSICAL).length) / 1000);
  const size = kilobytes < 1000 ? `${kilobytes} kB` : `${(kilobytes / 1000).toFixed(1)} MB`;
  const count = pairs === 1 ? "1 pair" : `${pairs.toLocaleString("en")} pairs`;
  return `Save ${count} as a book (${size})`;
}

/** @param {FoundPair} pair */
function pairRow(pair) {
  const search = leadingSearchOf(pair);
  const [white, black] = setupsOf(pair);
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("a", { href: `index.html${linkTo(pair)}` }, keyOf(pair))),
    html("td", { class: "text" }, html("code", {}, white, html("br", {}), black)),
    html("td", {}, html("b", {}, `${search ? "" : "≈ "}${signed(pair.cp)}`)),
    html("td", {}, search ? (search.nodes ?? MISSING_FIGURE) : "estimate"),
  );
}

function showPage() {
  const pages = Math.ceil(listedPairs.length / PAIRS_PER_PAGE);
  const requested = Math.floor(Number(fieldsInAddress().get("page"))) || 1;
  shownPage = Math.max(1, Math.min(requested, pages));
  const shown = listedPairs.slice((shownPage - 1) * PAIRS_PER_PAGE, shownPage * PAIRS_PER_PAGE);
  byId("found").replaceChildren(...shown.map(pairRow));
  byId("find-results").hidden = !listedPairs.length;
  byId("find-pages").hidden = pages < 2;
  byId("find-page").textContent = `Page ${shownPage} of ${pages.toLocaleString("en")}`;
  byId("find-previous").ariaDisabled = String(shownPage === 1);
  byId("find-next").ariaDisabled = String(shownPage === pages);
  bookButton.disabled = !listedPairs.length;
  bookButton.textContent = listedPairs.length
    ? bookButtonLabel(listedPairs.length)
    : "Save as a book";
}

/**
 * Moves `step` pages on. `showPage` clamps the page number, and the address is then corrected.
 * @param {number} step
 */
function turnPage(step) {
  amendAddress({ page: String(shownPage + step) });
  showPage();
  amendAddress({ page: shownPage > 1 ? String(shownPage) : "" });
  byId("find-status").scrollIntoView();
}

async function showFound() {
  const address = location.href;
  listedPairs = [];
  showPage();
  byId("find-status").textContent = location.hash ? "Looking…" : "Give a back rank or an edge.";
  if (!location.hash) return;
  try {
    const { total, taken } = await findPairs(fieldsInAddress());
    if (address !== location.href) return;
    listedPairs = taken;
    showPage();
    byId("find-status").textContent = `Pairs that fit: ${total.toLocaleString("en")}.`;
  } catch (error) {
    if (address === location.href) showProblem(byId("find-status"), error);
  }
}

/** Saves the listed pairs as a book. It is in order of number, as the programs write it. */
function saveBook() {
  const lines = [...listedPairs].sort(ORDERS.number).map(bookLine);
  downloadFile("found_DFRC.epd", new Blob([lines.join("")], { type: "application/octet-stream" }));
}

function followAddress() {
  for (const field of findFields) field.value = fieldsInAddress().get(field.name) ?? "";
  showFound();
}

findForm.addEventListener("input", () => {
  const fields = Object.fromEntries(findFields.map((field) => [field.name, field.value]));
  amendAddress({ ...fields, page: "" });
  showFound();
});
findForm.addEventListener("submit", (event) => event.preventDefault());
for (const button of findForm.querySelectorAll("button[data-classical]")) {
  button.addEventListener("click", () => {
    const side = button.getAttribute("data-classical") ?? "";
    amendAddress({ [side]: String(CLASSICAL.white), page: "" });
    followAddress();
  });
}
bookButton.addEventListener("click", saveBook);
byId("find-previous").addEventListener("click", () => turnPage(-1));
byId("find-next").addEventListener("click", () => turnPage(1));
addEventListener("hashchange", followAddress);
followAddress();
