// Starts the page on which an organiser draws starts or runs an event, and a player checks one.

import { byId, complain, html, typed } from "./dom.js";
import { soundEvent } from "./event-check.js";
import { onChangeElsewhere, storedEvent, storedIds } from "./event-store.js";
import { showHall, showNoticeInHall } from "./hall.js";
import { NOT_KEPT, runEvents, showEvent, showStoredEvents } from "./organiser.js";
import { drawInAddress, followDraw, runPlainDraws } from "./plain-draw.js";
import { describeEvent, handoutOf, onFileChosen } from "./rounds.js";
import { fieldsInAddress, revealView } from "./route.js";
import { showNoticeOnSheets, showSheets } from "./sheets.js";

const EVENTS_TITLE = document.title;
/** What may be changed in a file that still passes its check. */
const UNCHECKED = [
  "that this hash and these seeds are the published ones",
  "that no last draw was removed, or replaced by one with another seed",
  "which draws are void, and their reasons",
  "the number of planned and added rounds",
  "the event’s name, and the values and the source that sheets can show",
];

/**
 * @param {string} text
 * @param {string} file
 */
async function check(text, file) {
  try {
    const event = await soundEvent(text);
    const verdict = html(
      "div",
      { class: "verdict passed" },
      html("b", {}, `✓ In ${file}, the candidates, the seeds and the starts fit together.`),
      html("p", {}, "The check does not cover what only the organiser’s announcements can show:"),
      html("ul", {}, ...UNCHECKED.map((words) => html("li", {}, words))),
    );
    return [verdict, ...describeEvent(event, "")];
  } catch (error) {
    const cause = html("p", {}, error instanceof Error ? error.message : String(error));
    const title = html("b", {}, `✗ ${file} does not pass.`);
    return [html("div", { class: "verdict failed" }, title, cause)];
  }
}

/**
 * The rounds that the address asks to see in the hall or on sheets.
 * @returns {Promise<import("./sheets.js").Handout>}
 */
async function handoutInAddress() {
  const fields = fieldsInAddress();
  if (fields.has("draw")) return drawInAddress();
  const id = fields.get("event");
  if (id === null) {
    // No address can hold a file, so the sheets of a checked one are in the history's entry.
    if (history.state) return history.state;
    throw new Error("This link holds no draw. Open the event’s file under “Check an event”.");
  }
  const event = await storedEvent(id);
  if (!event) throw new Error(NOT_KEPT);
  return handoutOf(event, { event: id });
}

/**
 * Loads what the address asks for.
 * @returns {Promise<{ view: string, name?: string, fill?: () => void }>} The view, the name of its
 * event, and what fills it.
 */
async function loadView() {
  const fields = fieldsInAddress();
  const display = ["hall", "sheets"].find((view) => fields.has(view));
  if (display) {
    const show = display === "hall" ? showHall : showSheets;
    const showNotice = display === "hall" ? showNoticeInHall : showNoticeOnSheets;
    try {
      const handout = await handoutInAddress();
      const fill = () => show(handout, Number(fields.get(display)));
      return { view: display, name: handout.name, fill };
    } catch (error) {
      const words = error instanceof Error ? error.message : String(error);
      return { view: display, fill: () => showNotice(words) };
    }
  }
  // The field `event` of a plain draw is only the name on its sheets.
  if (fields.has("draw")) return { view: "draw" };
  const id = fields.get("event");
  if (id === null && !fields.has("run")) return { view: fields.has("check") ? "check" : "" };
  const event = id === null ? undefined : await storedEvent(id);
  if (event) return { view: "event", name: event.name, fill: () => showEvent(event) };
  const ids = await storedIds();
  const fill = () => {
    showStoredEvents(ids);
    if (id !== null) complain(byId("resume-outcome"), NOT_KEPT);
  };
  return { view: "run", fill };
}

/** Counts the calls of `showView`, so that a slow one cannot undo a later one. */
let viewsAsked = 0;

async function showView() {
  viewsAsked += 1;
  const turn = viewsAsked;
  const { view, name, fill } = await loadView();
  if (turn !== viewsAsked) return;
  document.title = name ? `${name} · ${EVENTS_TITLE}` : EVENTS_TITLE;
  fill?.();
  revealView(view);
  for (const link of byId("task-links").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${view === "event" ? "run" : view}` ? "true" : null;
  }
}

async function followLink() {
  for (const id of ["round-outcome", "resume-outcome"]) byId(id).replaceChildren();
  await showView();
  if (document.body.dataset.view === "draw") followDraw();
}

runPlainDraws();
runEvents();
onFileChosen(typed("event-file", HTMLInputElement), byId("event-outcome"), check);
// The link of the task that is open would drop the draw that the address holds.
byId("task-links").addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.hash === "#draw" && link.ariaCurrent) event.preventDefault();
});
byId("sheets-back").addEventListener("click", () => history.back());
byId("sheets-print").addEventListener("click", () => print());
addEventListener("hashchange", followLink);
onChangeElsewhere(() => fieldsInAddress().has("draw") || showView());
followLink();
