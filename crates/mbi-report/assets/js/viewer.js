// The card that shows one start: its figures, board, lines, mirror and FEN.

import { data } from "./data.js";
import { byId, html, typed } from "./dom.js";
import { saveDownloadsFromCopies } from "./downloads.js";
import { firstMoveLines, showFacts, showFirstMoves } from "./preparation.js";
import { followRoutes, linkTo } from "./route.js";
import { fenOf, keyOf, mirrorOf } from "./starts.js";
import { Stepper } from "./stepper.js";

/** @import { Start } from "./starts.js" */

const PAGE_TITLE = document.title;

/**
 * What a report says of a start.
 * @typedef {object} Description
 * @property {string} name
 * @property {string} setup
 * @property {[label: string, figure: string][]} figures
 * @property {string} summary
 * @property {string} [sentence] One to quote.
 * @property {string} brief A few words, for when it is another start's mirror.
 */

/**
 * @param {Start} start
 * @param {Description} description
 */
function showDescription(start, { name, setup, figures, summary, sentence = "" }) {
  document.title = `${name} · ${PAGE_TITLE}`;
  byId("viewer-name").textContent = name;
  byId("viewer-setup").textContent = setup;
  byId("viewer-summary").textContent = summary;
  byId("viewer-sentence").textContent = sentence;
  byId("viewer-sentence").hidden = !sentence;
  const ofRow = (data.lines[keyOf(start)]?.figures ?? []).flatMap(({ label, value }) =>
    value === null ? [] : [[label, String(value)]],
  );
  const tiles = [...figures, ...ofRow].map(([label, figure]) =>
    html("div", {}, html("dt", {}, label), html("dd", { class: "figure" }, figure)),
  );
  byId("viewer-figures").replaceChildren(...tiles);
}

/** @param {Start} start */
function showWdl(start) {
  const wdl = data.lines[keyOf(start)]?.wdl;
  byId("wdl").hidden = !wdl;
  if (!wdl) return;
  const parts = wdl.map((share) => {
    const part = html("span", {});
    part.style.flexGrow = String(share);
    return part;
  });
  byId("wdl-bar").replaceChildren(...parts);
  const labels = ["White wins", "Draw", "Black wins"].map((label, place) =>
    html("span", {}, `${label} `, html("b", {}, `${(wdl[place] / 10).toFixed(1)}%`)),
  );
  byId("wdl-text").replaceChildren(...labels);
}

/** @param {Start} start */
function showResults(start) {
  const [wins, draws, losses] = (data.results?.[keyOf(start)] ?? []).map((games) =>
    games.toLocaleString("en"),
  );
  byId("viewer-results").hidden = !data.results;
  byId("viewer-results").textContent = wins
    ? `In real games White won ${wins}, drew ${draws} and lost ${losses}.`
    : "None of the real games is from this start.";
}

/**
 * Offers the engine's line, each play-out and each first move, and loads the one that is asked for.
 * @param {Stepper} stepper
 * @param {Start} start
 * @param {string} wanted
 */
function showLines(stepper, start, wanted) {
  const steps = data.lines[keyOf(start)]?.steps ?? [];
  const ending = steps.length ? "" : "This page has no line for it.";
  const playouts = (data.playouts[keyOf(start)] ?? []).map((playout, place) => ({
    ...playout,
    key: `playout=${place + 1}`,
    label: `Play-out at ${playout.nodes}`,
  }));
  const move = firstMoveLines(start).find((line) => line.key === wanted);
  // Where first moves are rated, they are the advice, and the search's own line is only its record.
  const label = firstMoveLines(start).length ? "Method’s variation" : "Engine’s line";
  const lines = [
    { key: "", label, steps, ending },
    ...playouts,
    ...(move ? [{ ...move, label: `After 1. ${move.steps[0].san}` }] : []),
  ];
  const chosen = lines.find((line) => line.key === wanted) ?? lines[0];
  const links = lines.map(({ key, label }) =>
    html("a", { href: linkTo(start, key), "aria-current": String(key === chosen.key) }, label),
  );
  byId("lines").replaceChildren(...links);
  showFirstMoves(start, chosen.key);
  stepper.load(start, chosen.steps, chosen.ending, move ? 1 : 0);
}

/** @param {Start} start */
function showFen(start) {
  const fen = fenOf(start);
  typed("fen", HTMLInputElement).value = fen;
  const analysis = `https://lichess.org/analysis/chess960/${fen.replaceAll(" ", "_")}`;
  typed("lichess", HTMLAnchorElement).href = analysis;
  byId("copy").textContent = "Copy FEN";
  byId("copy-link").textContent = "Copy link";
}

/**
 * @param {string} text
 * @param {HTMLElement} button
 */
async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // Pages served over plain HTTP have no clipboard.
    prompt("Copy this:", text);
  }
}

/** Tells the styles how much of the screen the section bar covers. Its links may take several rows. */
function followBarHeight() {
  const bar = byId("sections");
  const measure = () =>
    document.documentElement.style.setProperty("--bar-height", `${bar.offsetHeight}px`);
  measure();
  addEventListener("resize", measure);
}

/** Brings the board into sight, and the keyboard to it unless that is at work in the table. */
function revealViewer() {
  const board = typed("board", SVGSVGElement);
  const isHidden = () => {
    const { top, bottom } = board.getBoundingClientRect();
    return top < 0 || bottom > innerHeight;
  };
  if (isHidden()) byId("viewer").scrollIntoView();
  if (isHidden()) board.scrollIntoView();
  if (!document.activeElement?.closest("#starts, #viewer")) {
    byId("viewer").focus({ preventScroll: true });
  }
}

/**
 * Keeps the card on the start that the address names.
 * @param {Start} home The start to show until the reader picks one.
 * @param {(start: Start) => Description} describe
 * @param {(start: Start) => void} onShow
 */
export function runViewer(home, describe, onShow) {
  const stepper = new Stepper();
  byId("viewer").hidden = false;
  let [fen, address] = ["", ""];
  byId("copy").addEventListener("click", () => copy(fen, byId("copy")));
  byId("copy-link").addEventListener("click", () => copy(address, byId("copy-link")));
  saveDownloadsFromCopies();
  followBarHeight();
  /** @param {import("./route.js").Route} route */
  const show = ({ start, line }) => {
    byId("viewer-problem").hidden = start !== undefined;
    if (!start) return;
    showDescription(start, describe(start));
    showWdl(start);
    showResults(start);
    showLines(stepper, start, line);
    showFacts(start);
    showFen(start);
    [fen, address] = [fenOf(start), new URL(linkTo(start, line), location.href).href];
    const mirror = describe(mirrorOf(start));
    const link = html("a", { href: linkTo(mirrorOf(start)) }, mirror.name);
    byId("viewer-mirror").replaceChildren("Mirror: ", link, ` (${mirror.brief})`);
    onShow(start);
  };
  followRoutes(home, show, revealViewer);
}
