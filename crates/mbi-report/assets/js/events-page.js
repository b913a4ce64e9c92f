// The entry point of the Events page, on which an organiser draws starts or runs an event, and a
// player checks an event. The address decides which of the page's views is shown.

import { byId, html, messageOf, showProblem, typedById } from "./dom.js";
import { parseCheckedEvent } from "./event-check.js";
import { onChangeElsewhere, storedEvent, storedIds } from "./event-store.js";
import { onFileChosen } from "./forms.js";
import { showHall, showNoticeInHall } from "./hall.js";
import { initEventForms, NOT_STORED_MESSAGE, showEvent, showStoredEvents } from "./organiser.js";
import { drawInAddress, followDraw, initPlainDraw } from "./plain-draw.js";
import { describeEvent, handoutOf } from "./rounds.js";
import { fieldsInAddress, revealView } from "./route.js";
import { showNoticeOnSheets, showSheets } from "./sheets.js";

const EVENTS_TITLE = document.title;
/** What a check cannot confirm, because a file in which it was changed would still pass. */
const UNCHECKED = [
  "that this hash and these seeds are the published ones",
  "that the last draws were not removed, or made again with other seeds",
  "which draws are void, and their reasons",
  "the number of planned and added rounds",
  "the event’s name, and the values and the source that sheets can show",
];

/**
 * Checks an event file, and returns the elements that show the verdict.
 * @param {string} text
 * @param {string} file
 */
async function checkEventFile(text, file) {
  try {
    const event = await parseCheckedEvent(text);
    const verdict = html(
      "div",
      { class: "verdict passed" },
      html("b", {}, `✓ In ${file}, the candidates, the seeds and the starts fit together.`),
      html(
        "p",
        {},
        "The file alone cannot prove the following, so compare it with what the organiser announced:",
      ),
      html("ul", {}, ...UNCHECKED.map((words) => html("li", {}, words))),
    );
    return [verdict, ...describeEvent(event, "")];
  } catch (error) {
    const cause = html("p", {}, messageOf(error));
    const title = html("b", {}, `✗ ${file} does not pass.`);
    return [html("div", { class: "verdict failed" }, title, cause)];
  }
}

/**
 * Returns the rounds that the address asks to show in the hall or on sheets.
 * @returns {Promise<import("./sheets.js").Handout>}
 */
async function handoutInAddress() {
  const fields = fieldsInAddress();
  if (fields.has("draw")) return drawInAddress();
  const id = fields.get("event");
  if (id === null) {
    // An address cannot hold a file, so `printSheets` keeps a checked file's rounds in the history.
    if (history.state) return history.state;
    throw new Error(
      "This link does not include a draw. Open the event’s file under “Check an event”.",
    );
  }
  const event = await storedEvent(id);
  if (!event) throw new Error(NOT_STORED_MESSAGE);
  return handoutOf(event, { event: id });
}

/**
 * A view whose data has been loaded.
 * @typedef {object} LoadedView
 * @property {string} view The `data-view` of the section to show.
 * @property {string} [name] The name of the view's event.
 * @property {() => void} [fill] Puts the data into the page.
 */

/**
 * Loads the view of the hall or of the sheets.
 * @param {string} view
 * @param {number} round
 * @returns {Promise<LoadedView>}
 */
async function loadHandoutView(view, round) {
  const show = view === "hall" ? showHall : showSheets;
  const showNotice = view === "hall" ? showNoticeInHall : showNoticeOnSheets;
  try {
    const handout = await handoutInAddress();
    return { view, name: handout.name, fill: () => show(handout, round) };
  } catch (error) {
    return { view, fill: () => showNotice(messageOf(error)) };
  }
}

/**
 * Loads the view that the address asks for, without changing what the page shows.
 * @returns {Promise<LoadedView>}
 */
async function loadView() {
  const fields = fieldsInAddress();
  const handoutView = ["hall", "sheets"].find((view) => fields.has(view));
  if (handoutView) return loadHandoutView(handoutView, Number(fields.get(handoutView)));
  // In a plain draw (one that belongs to no event), the field `event` is only the name on the
  // sheets and not the id of an event.
  if (fields.has("draw")) return { view: "draw" };

  const id = fields.get("event");
  if (id === null && !fields.has("run")) return { view: fields.has("check") ? "check" : "" };
  const event = id === null ? undefined : await storedEvent(id);
  if (event) return { view: "event", name: event.name, fill: () => showEvent(event) };

  const ids = await storedIds();
  const fill = () => {
    showStoredEvents(ids);
    if (id !== null) showProblem(byId("resume-outcome"), NOT_STORED_MESSAGE);
  };
  return { view: "run", fill };
}

/**
 * Counts the calls of `showView`, so that a slow call cannot overwrite the result of a later one.
 */
let latestViewRequest = 0;

async function showView() {
  latestViewRequest += 1;
  const request = latestViewRequest;
  const { view, name, fill } = await loadView();
  if (request !== latestViewRequest) return;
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

initPlainDraw();
initEventForms();
onFileChosen(typedById("event-file", HTMLInputElement), byId("event-outcome"), checkEventFile);
// Ignore a click on the link to the draw view while that view is shown. Following the link would
// drop the draw that the address holds.
byId("task-links").addEventListener("click", (event) => {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  if (link?.hash === "#draw" && link.ariaCurrent) event.preventDefault();
});
byId("sheets-back").addEventListener("click", () => history.back());
byId("sheets-print").addEventListener("click", () => print());
addEventListener("hashchange", followLink);
onChangeElsewhere(() => {
  if (!fieldsInAddress().has("draw")) showView();
});
followLink();
