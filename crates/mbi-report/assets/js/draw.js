// The section in which an organiser draws starts, and a player checks an event.

import { namesPassing } from "./candidates.js";
import { data } from "./data.js";
import { byId, html, typed } from "./dom.js";
import { faultsOf, parseEvent } from "./event.js";
import { byLot, listHash } from "./lots.js";
import { linkTo } from "./route.js";
import { printSheets, setupNamed } from "./sheets.js";
import { CLASSICAL, parseStart } from "./starts.js";

/**
 * @param {number} candidates
 * @param {string} hash
 */
function describeList(candidates, hash) {
  return html(
    "p",
    {},
    `Candidates: ${candidates.toLocaleString("en")}. List hash: `,
    html("code", {}, hash),
  );
}

/**
 * A table of the rounds, and a button that prints them.
 * @param {import("./event.js").Rounds} event
 * @param {boolean} hasOwnSeeds
 */
function describeRounds(event, hasOwnSeeds) {
  if (!event.rounds.length) return [];
  const columns = hasOwnSeeds ? 4 : 3;
  const row = (/** @type {string} */ tag, /** @type {(Node | string)[]} */ cells) =>
    html("tr", {}, ...cells.slice(0, columns).map((cell) => html(tag, { class: "text" }, cell)));
  const rows = event.rounds.map(({ round, seed, start }) => {
    const link = html("a", { href: linkTo(parseStart(start) ?? CLASSICAL) }, start);
    return row("td", [String(round), link, html("code", {}, setupNamed(start)), seed]);
  });
  const head = html("thead", {}, row("th", ["Round", "Start", "Back rank", "Seed"]));
  const button = html("button", { type: "button" }, "Print sheets");
  button.addEventListener("click", () => printSheets(event));
  return [
    html("div", { class: "scroller" }, html("table", {}, head, html("tbody", {}, ...rows))),
    button,
  ];
}

/** @param {FormData} form */
async function drawFrom(form) {
  const given = (/** @type {string} */ field) => String(form.get(field) ?? "");
  const [names, seed, count] = [namesPassing(given), given("seed"), Number(given("count"))];
  const hash = await listHash(names);
  if (!seed) return [describeList(names.length, hash)];
  if (count > names.length) {
    throw new Error(`Cannot draw ${count} from ${names.length} candidates. Loosen the filters.`);
  }
  const drawn = (await byLot(names, seed)).slice(0, count);
  const rounds = drawn.map((start, at) => ({ round: at + 1, seed, start }));
  return [
    describeList(names.length, hash),
    ...describeRounds({ name: given("event"), list_hash: hash, rounds }, false),
  ];
}

/** @param {File} file */
async function check(file) {
  const event = parseEvent(await file.text());
  const faults = await faultsOf(event);
  if (faults.length) throw new Error(`This event fails its check. ${faults.join(" ")}`);
  const drawn = `Rounds drawn: ${event.rounds.length} of ${event.planned_rounds}.`;
  return [
    html("h4", {}, event.name),
    html(
      "p",
      {},
      html("b", {}, "Everything fits. "),
      `${drawn} Compare the hash and the seeds with those that were published.`,
    ),
    describeList(event.candidates.length, event.list_hash),
    ...describeRounds(event, true),
  ];
}

/**
 * Shows what `work` gives, or why it failed, unless newer work has begun by then.
 * @param {HTMLElement} place
 * @param {Promise<Node[]>} work
 */
async function present(place, work) {
  const waiting = html("p", {}, "Working…");
  place.replaceChildren(waiting);
  byId("sheets").replaceChildren();
  const parts = await work.catch((error) => [html("p", { class: "note" }, error.message)]);
  waiting.replaceWith(...parts);
}

export function runDraws() {
  const form = typed("draw-form", HTMLFormElement);
  // A report offers no filter on a figure that its starts lack.
  for (const [field, place] of Object.entries({
    "min-mbi": 2,
    "draw-rate": 3,
    "min-consensus": 5,
  })) {
    const isKnown = data.candidates?.some((candidate) => typeof candidate[place] === "number");
    if (!isKnown) form.querySelector(`[name=${field}]`)?.closest("label")?.remove();
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    present(byId("draw-outcome"), drawFrom(new FormData(form)));
  });
  // A result must not stand beside filters or a seed that did not give it.
  form.addEventListener("input", () => present(byId("draw-outcome"), Promise.resolve([])));
  const picker = typed("event-file", HTMLInputElement);
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    present(byId("event-outcome"), file ? check(file) : Promise.resolve([]));
  });
}
