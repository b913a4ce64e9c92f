// The sheets of drawn rounds, as `sheets.html` has them.

import { drawSquares } from "./board.js";
import { byId, html, svg } from "./dom.js";
import { castlingsOf } from "./preparation.js";
import { CLASSICAL, parseStart, setupsOf } from "./starts.js";

/** @param {string} name A start's name in a list. */
export function setupNamed(name) {
  const [white, black] = setupsOf(parseStart(name) ?? CLASSICAL);
  return name.includes("/") ? `${white} / ${black}` : white;
}

/**
 * @param {string} kind
 * @param {string[][]} entries Each term with its description.
 */
function terms(kind, entries) {
  const parts = entries.flatMap(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]);
  return html("dl", { class: kind }, ...parts);
}

/**
 * Prints one sheet for each round, and nothing else of the page.
 * @param {import("./event.js").Rounds} event
 */
export function printSheets({ name, list_hash, rounds }) {
  const sheets = rounds.map(({ round, seed, start }) => {
    const position = parseStart(start) ?? CLASSICAL;
    const board = { viewBox: "0 0 800 800", role: "img", "aria-label": "The start" };
    return html(
      "article",
      { class: "round-sheet" },
      html("p", { class: "event-name" }, name || "Chess960"),
      html("h2", {}, `Round ${round}`),
      html(
        "p",
        { class: "start-name" },
        `${start.includes("/") ? "" : "SP "}${start} · ${setupNamed(start)}`,
      ),
      svg("svg", board, ...drawSquares(position, [])),
      terms("", castlingsOf(position)),
      terms("proof", [
        ["Seed", seed],
        ["List hash", list_hash],
      ]),
    );
  });
  byId("sheets").replaceChildren(...sheets);
  print();
}
