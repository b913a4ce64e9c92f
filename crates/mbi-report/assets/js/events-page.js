// Starts the page on which an organiser draws starts or runs an event, and a player checks one.

import { candidatesPassing, pool } from "./candidates.js";
import { byId, complain, html, typed } from "./dom.js";
import { soundEvent } from "./event-check.js";
import { storedEvent } from "./event-store.js";
import { fieldsOf, runFilters } from "./filters.js";
import { showHall } from "./hall.js";
import { byLot, checkSeed, listHash } from "./lots.js";
import { runEvents, showEvent, showStoredEvents } from "./organiser.js";
import {
  describeEvent,
  describeList,
  describeRounds,
  handoutOf,
  onFileChosen,
  onSubmit,
} from "./rounds.js";
import { fieldsInAddress } from "./route.js";
import { showSheets } from "./sheets.js";

const EVENTS_TITLE = document.title;

/** @param {HTMLFormElement} form */
async function drawFrom(form) {
  history.replaceState(null, "", linkOfDraw());
  const given = fieldsOf(form);
  const names = candidatesPassing(given).map(([name]) => name);
  const [seed, count, list_hash] = [given("seed"), Number(given("count")), await listHash(names)];
  const list = describeList(names.length, list_hash);
  if (!seed) return [list, html("p", {}, "Publish this hash, and then enter a seed to draw.")];
  checkSeed(seed);
  if (count > names.length) {
    throw new Error(`Cannot draw ${count} from ${names.length} starts. Loosen the filters.`);
  }
  const drawn = (await byLot(names, seed)).slice(0, count);
  const rounds = drawn.map((start, at) => ({ round: at + 1, seed, start }));
  return [
    ...describeRounds({
      name: given("event"),
      list_hash,
      rounds,
      corrections: [],
      credit: pool.credit,
    }),
    list,
  ];
}

/**
 * @param {string} text
 * @param {string} file
 */
async function check(text, file) {
  const advice =
    "Compare the hash and the seeds with those that were published. The check does not cover the event’s name, or the values that sheets can show.";
  const event = describeEvent(await soundEvent(text), advice);
  return [
    html(
      "p",
      {},
      html("b", {}, `The candidates, the seeds and the starts fit together in ${file}.`),
    ),
    ...event,
  ];
}

/**
 * Makes ready the view of a stored event that the address asks for, and gives its name.
 * @param {string} id
 */
function prepareEvent(id) {
  const [event, fields] = [storedEvent(id), fieldsInAddress()];
  if (!event) throw new Error("This browser does not keep that event. Open its latest file.");
  document.title = `${event.name || "Chess960"} · ${EVENTS_TITLE}`;
  if (fields.has("hall")) showHall(event, Number(fields.get("hall")));
  else if (fields.has("sheets")) showSheets(handoutOf(event, id), Number(fields.get("sheets")));
  else showEvent(event);
  return ["hall", "sheets"].find((view) => fields.has(view)) ?? "event";
}

/** The name of the view that the address asks for, which is made ready. */
function prepareView() {
  const [id, asked] = [fieldsInAddress().get("event"), location.hash.slice(1).split("&")[0]];
  document.title = EVENTS_TITLE;
  showStoredEvents();
  try {
    if (id !== null) return prepareEvent(id);
  } catch (error) {
    complain(byId("resume-outcome"), error);
    return "run";
  }
  if (asked === "sheets" && byId("sheets").hasChildNodes()) return asked;
  return ["draw", "run", "check"].includes(asked) ? asked : "";
}

/** Makes the draw that the address holds, if it holds one that is not shown. */
function followDraw() {
  const fields = fieldsInAddress();
  if (!fields.has("draw") || !fields.has("count")) return;
  if (location.hash === linkOfDraw() && byId("draw-outcome").hasChildNodes()) return;
  for (const field of drawForm.querySelectorAll("input:not([type=checkbox]), select")) {
    Object.assign(field, { value: fields.get(field.getAttribute("name") ?? "") ?? "" });
  }
  drawForm.dispatchEvent(new Event("input"));
  drawForm.requestSubmit();
}

function linkOfDraw() {
  const filled = [...new FormData(drawForm)].map(([name, value]) => [name, String(value)]);
  const isKept = (/** @type {string[]} */ [name, value]) =>
    value && drawForm[name].type !== "checkbox";
  return `#draw&${new URLSearchParams(filled.filter(isKept))}`;
}

function showView() {
  const view = prepareView();
  for (const section of document.querySelectorAll("section")) {
    section.hidden = section.dataset.view !== view;
  }
  document.body.dataset.view = view;
  for (const link of byId("task-links").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === `#${view === "event" ? "run" : view}` ? "true" : null;
  }
}

const drawForm = typed("draw-form", HTMLFormElement);
runFilters(drawForm);
onSubmit(drawForm, byId("draw-outcome"), () => drawFrom(drawForm));
// A result must not stand beside filters or a seed that did not give it.
drawForm.addEventListener("input", () => byId("draw-outcome").replaceChildren());
onFileChosen(typed("event-file", HTMLInputElement), byId("event-outcome"), check);
runEvents();
byId("sheets-back").addEventListener("click", () => history.back());
byId("sheets-print").addEventListener("click", () => print());
addEventListener("hashchange", () => {
  for (const id of ["round-outcome", "resume-outcome"]) byId(id).replaceChildren();
  showView();
  followDraw();
});
// Another tab has changed an event.
addEventListener("storage", showView);
showView();
followDraw();
