// Starts the page that finds pairs by a rank and an edge. The address holds the filters.

import { byId, complain, html, save, typed } from "./dom.js";
import { estimateOf, leadingSearchOf, takeIn } from "./pairs.js";
import { allParts, partOf } from "./parts.js";
import { amendAddress, fieldsInAddress, linkTo } from "./route.js";
import { signed } from "./sentence.js";
import { CLASSICAL, fenOf, keyOf, parseStart, RANKS, setupsOf, whyNoStart } from "./starts.js";

const MOST_LISTED = 100;
const findForm = typed("find-form", HTMLFormElement);
const findFields = [...findForm.querySelectorAll("input"), ...findForm.querySelectorAll("select")];

/**
 * The one rank that a field names, or all if it is empty.
 * @param {string} text
 */
function ranksNamed(text) {
  if (!text.trim()) return [...Array(RANKS).keys()];
  const start = parseStart(text);
  if (start && start.white === start.black) return [start.white];
  throw new Error(whyNoStart(text) ?? `“${text}” is no back rank. Give its number or its pieces.`);
}

/** The pairs that fit the address, in order of number. */
async function pairsThatFit() {
  const fields = fieldsInAddress();
  const given = (/** @type {string} */ name) => fields.get(name) ?? "";
  const [whites, blacks] = [ranksNamed(given("white")), ranksNamed(given("black"))];
  const [least, most] = [Number(given("min-edge")), Number(given("max-edge") || Infinity)];
  if (!(least <= most)) throw new Error("The least edge is above the greatest. Swap the two.");
  const sign = { white: 1, black: -1 }[given("favours")];
  for (const part of whites.length > 1 ? await allParts() : [await partOf(whites[0])]) takeIn(part);
  const found = [];
  for (const white of whites) {
    for (const black of blacks) {
      const search = leadingSearchOf({ white, black });
      const cp = (search ? search.cp : estimateOf({ white, black })?.[1]) ?? Number.NaN;
      if (Math.abs(cp) >= least && Math.abs(cp) <= most && (!sign || Math.sign(cp) === sign)) {
        found.push({ white, black, cp, isEstimate: !search });
      }
    }
  }
  return found;
}

async function showFound() {
  const address = location.href;
  byId("found").replaceChildren();
  byId("find-status").textContent = location.hash ? "Looking…" : "";
  if (!location.hash) return;
  try {
    const found = await pairsThatFit();
    if (address !== location.href) return;
    const rest =
      found.length > MOST_LISTED
        ? ` The first ${MOST_LISTED} are listed, and the book has all.`
        : "";
    byId("find-status").textContent =
      `Pairs that fit: ${found.length.toLocaleString("en")}.${rest}`;
    const items = found
      .slice(0, MOST_LISTED)
      .map((pair) =>
        html(
          "li",
          {},
          html(
            "a",
            { href: `index.html${linkTo(pair)}` },
            keyOf(pair),
            " ",
            html("code", {}, setupsOf(pair).join(" / ")),
          ),
          html("b", {}, `${pair.isEstimate ? "≈ " : ""}${signed(pair.cp)}`),
        ),
      );
    byId("found").replaceChildren(...items);
  } catch (error) {
    if (address === location.href) complain(byId("find-status"), error);
  }
}

async function saveBook() {
  const lines = (await pairsThatFit()).map((pair) => `${fenOf(pair).replace(/ 0 1$/, "")}\n`);
  if (!lines.length) throw new Error("No pair fits, so there is no book. Loosen the edge.");
  save("found_DFRC.epd", new Blob(lines, { type: "application/octet-stream" }));
}

function followAddress() {
  for (const field of findFields) field.value = fieldsInAddress().get(field.name) ?? "";
  showFound();
}

findForm.addEventListener("input", () => {
  amendAddress(Object.fromEntries(findFields.map((field) => [field.name, field.value])));
  showFound();
});
findForm.addEventListener("submit", (event) => event.preventDefault());
for (const button of findForm.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    const side = button.dataset.classical;
    if (!side) return saveBook().catch((error) => complain(byId("find-status"), error));
    amendAddress({ [side]: String(CLASSICAL.white) });
    followAddress();
  });
}
addEventListener("hashchange", followAddress);
followAddress();
