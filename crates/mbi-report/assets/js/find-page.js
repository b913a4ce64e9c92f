// Starts the page that finds pairs by a back rank and an edge. The address holds the filters.

import { UNDEFINED } from "./data.js";
import { byId, complain, html, save, typed } from "./dom.js";
import { ORDERS, pairsThatFit } from "./found-pairs.js";
import { leadingSearchOf } from "./pairs.js";
import { amendAddress, fieldsInAddress, linkTo } from "./route.js";
import { signed } from "./sentence.js";
import { CLASSICAL, fenOf, keyOf, setupsOf } from "./starts.js";

/** @import { FoundPair } from "./found-pairs.js" */

const PAIRS_ON_A_PAGE = 50;
const findForm = typed("find-form", HTMLFormElement);
const findFields = [...findForm.querySelectorAll("input"), ...findForm.querySelectorAll("select")];
const bookButton = typed("find-book", HTMLButtonElement);

/** @type {FoundPair[]} Those that the table lists and the book takes. */
let listed = [];
let shownPage = 1;

/** @param {import("./starts.js").Start} pair */
function lineOfBook(pair) {
  return `${fenOf(pair).replace(/ 0 1$/, "")}\n`;
}

/** @param {number} pairs */
function labelOfBook(pairs) {
  const kilobytes = Math.ceil((pairs * lineOfBook(CLASSICAL).length) / 1000);
  const size = kilobytes < 1000 ? `${kilobytes} kB` : `${(kilobytes / 1000).toFixed(1)} MB`;
  const count = pairs === 1 ? "1 pair" : `${pairs.toLocaleString("en")} pairs`;
  return `Save ${count} as a book (${size})`;
}

/** @param {FoundPair} pair */
function rowOfPair(pair) {
  const search = leadingSearchOf(pair);
  const [white, black] = setupsOf(pair);
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, html("a", { href: `index.html${linkTo(pair)}` }, keyOf(pair))),
    html("td", { class: "text" }, html("code", {}, white, html("br", {}), black)),
    html("td", {}, html("b", {}, `${search ? "" : "≈ "}${signed(pair.cp)}`)),
    html("td", {}, search ? (search.nodes ?? UNDEFINED) : "estimate"),
  );
}

function showPage() {
  const pages = Math.ceil(listed.length / PAIRS_ON_A_PAGE);
  const asked = Math.floor(Number(fieldsInAddress().get("page"))) || 1;
  shownPage = Math.max(1, Math.min(asked, pages));
  const shown = listed.slice((shownPage - 1) * PAIRS_ON_A_PAGE, shownPage * PAIRS_ON_A_PAGE);
  byId("found").replaceChildren(...shown.map(rowOfPair));
  byId("find-results").hidden = !listed.length;
  byId("find-pages").hidden = pages < 2;
  byId("find-page").textContent = `Page ${shownPage} of ${pages.toLocaleString("en")}`;
  byId("find-previous").ariaDisabled = String(shownPage === 1);
  byId("find-next").ariaDisabled = String(shownPage === pages);
  bookButton.disabled = !listed.length;
  bookButton.textContent = listed.length ? labelOfBook(listed.length) : "Save as a book";
}

/** @param {number} step */
function turnPage(step) {
  amendAddress({ page: String(shownPage + step) });
  showPage();
  amendAddress({ page: shownPage > 1 ? String(shownPage) : "" });
  byId("find-status").scrollIntoView();
}

async function showFound() {
  const address = location.href;
  listed = [];
  showPage();
  byId("find-status").textContent = location.hash ? "Looking…" : "Give a back rank or an edge.";
  if (!location.hash) return;
  try {
    const { fitting, taken } = await pairsThatFit(fieldsInAddress());
    if (address !== location.href) return;
    listed = taken;
    showPage();
    byId("find-status").textContent = `Pairs that fit: ${fitting.toLocaleString("en")}.`;
  } catch (error) {
    if (address === location.href) complain(byId("find-status"), error);
  }
}

/** A book is in order of number, as the programs write it. */
function saveBook() {
  const lines = [...listed].sort(ORDERS.number).map(lineOfBook);
  save("found_DFRC.epd", new Blob([lines.join("")], { type: "application/octet-stream" }));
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
