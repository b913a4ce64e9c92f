// The forms with which an organiser runs an event, from its list of candidates to its last round.

import { filterCandidates, pool, usesDefaultCandidates } from "./candidates.js";
import { byId, downloadFile, html, typedById } from "./dom.js";
import {
  drawRound,
  extendEvent,
  fileName,
  fileText,
  haveSameSetup,
  isContinuationOf,
  newEvent,
  nextRound,
  validDraws,
  voidRound,
} from "./event.js";
import { parseCheckedEvent } from "./event-check.js";
import {
  idOf,
  isPersisted,
  partsOfId,
  storedEvent,
  storedIds,
  updateEvent,
} from "./event-store.js";
import { fieldReader, initFilters } from "./filters.js";
import { onFileChosen, onSubmit, showOutcome } from "./forms.js";
import { AmbiguousSeedError } from "./lots.js";
import { describeEvent } from "./rounds.js";
import { navigate } from "./route.js";

/** @import { Tournament } from "./event-check.js" */

export const NOT_STORED_MESSAGE = "That event is not stored in this browser. Open its latest file.";
const NAME_IS_TAKEN =
  "An event of this name is already stored in this browser. Open it, or choose another name.";

/**
 * The event as the organiser last saw it. It tells which round or draw a form refers to. It is
 * never written back, because another window may have changed the stored event since.
 * @type {Tournament | undefined}
 */
let shownEvent;

/** @param {string} id */
function linkToEvent(id) {
  return `#${new URLSearchParams({ event: id })}`;
}

/** @param {string[]} ids */
export function showStoredEvents(ids) {
  const items = ids.map((id) => {
    const { hash, name } = partsOfId(id);
    const link = html("a", { href: linkToEvent(id) }, name || "Chess960");
    return html("li", {}, link, " ", html("span", { class: "remark" }, `(hash ${hash}…)`));
  });
  const emptyNotice = html("li", { class: "remark" }, "No event is stored in this browser yet.");
  byId("stored-events").replaceChildren(...(items.length ? items : [emptyNotice]));
}

/**
 * Empties a form if its `subject` (a text that identifies the event or the round) has changed, so
 * that a seed typed for one round is never used for another.
 * @param {string} id
 * @param {string} subject
 */
function resetIfSubjectChanged(id, subject) {
  const form = typedById(id, HTMLFormElement);
  if (form.dataset.subject !== subject) form.reset();
  form.dataset.subject = subject;
}

/**
 * Lists the draws that can be voided. The selection is kept only if that same draw is still valid.
 * @param {Tournament} event
 */
function listVoidableDraws(event) {
  const select = typedById("void-round", HTMLSelectElement);
  const chosen = select.selectedOptions[0]?.text;
  const options = validDraws(event).map(({ round, start }) => {
    const text = `Round ${round}: ${start}`;
    return new Option(text, String(round), false, text === chosen);
  });
  select.replaceChildren(new Option("Choose one", ""), ...options);
  byId("void-form").hidden = !options.length;
}

/** @param {Tournament} event */
function downloadEvent(event) {
  downloadFile(fileName(event), new Blob([fileText(event)], { type: "application/json" }));
}

/**
 * Shows a stored event with the forms that change it.
 * @param {Tournament} event
 */
export function showEvent(event) {
  const id = idOf(event);
  const due = nextRound(event);
  shownEvent = event;
  resetIfSubjectChanged("round-form", `${id} ${due} ${event.rounds.length}`);
  for (const form of ["void-form", "extend-form"]) resetIfSubjectChanged(form, id);
  typedById("event-hall", HTMLAnchorElement).href =
    `#${new URLSearchParams({ hall: "0", event: id })}`;

  const advice = event.rounds.length
    ? ""
    : "Publish the hash now, before any seed is known. It shows that the list was fixed in advance.";
  byId("event-record").replaceChildren(...describeEvent(event, advice, { event: id }));

  byId("round-form").hidden = !due;
  byId("round-prompt").textContent =
    `Seed of round ${due}: any text that nobody could have known, such as tonight’s lottery numbers`;
  byId("round-draw").textContent = `Draw round ${due}`;
  listVoidableDraws(event);

  byId("event-kept").className = isPersisted(id) ? "remark" : "note";
  byId("event-kept").textContent = isPersisted(id)
    ? "Each draw saves the event file. Keep the latest file: a browser may forget the event at any time, and players need the file to check the draws."
    : "This browser could not store the event, and will forget it when you leave this page. Each draw saves the event file, so open the latest file to continue.";
}

/**
 * Stores the event from a file, and shows it. Refuses a file that lacks a draw or a correction of
 * the stored event.
 * @param {Tournament} event
 */
async function openEvent(event) {
  await updateEvent(idOf(event), (stored) => {
    if (stored && !isContinuationOf(event, stored)) {
      throw new Error(
        "The event stored in this browser has draws or corrections that this file lacks. Continue with the stored event, or remove it first.",
      );
    }
    if (stored && !haveSameSetup(event, stored)) {
      const question = `Replace “${stored.name}”, of ${stored.planned_rounds} rounds, with the event in this file, of ${event.planned_rounds} rounds? They have the same name and the same list, but were set up differently.`;
      if (!confirm(question)) throw new Error("The file was not opened, and nothing has changed.");
    }
    return event;
  });
  navigate(linkToEvent(idOf(event)));
  return [];
}

/**
 * Creates and stores the event that the form describes, and shows it.
 * @param {HTMLFormElement} form
 */
async function createEvent(form) {
  const field = fieldReader(form);
  const name = field("name").trim();
  if (!name) throw new Error("Give the event a name.");
  const names = (await storedIds()).map((id) => partsOfId(id).name.trim().toLowerCase());
  if (names.includes(name.toLowerCase())) throw new Error(NAME_IS_TAKEN);

  const starts = filterCandidates(field);
  const consensus = starts.map((start) => start.consensus);
  const event = await newEvent(name, Number(field("rounds")), {
    source: usesDefaultCandidates(field) ? pool.default_source : pool.source,
    ...(pool.credit && { credit: pool.credit }),
    candidates: starts.map((start) => start.name),
    eval_cp: starts.map((start) => start.cp),
    mbi: starts.map((start) => start.mbi),
    ...(consensus.some((value) => value !== null) && { consensus }),
  });
  await updateEvent(idOf(event), (stored) => {
    if (stored) throw new Error(NAME_IS_TAKEN);
    return event;
  });
  navigate(linkToEvent(idOf(event)));
  return [];
}

/** @typedef {(stored: Tournament) => Tournament | Promise<Tournament>} Change */

/**
 * Returns the change that the organiser asks for, or undefined if they cancel it.
 * @callback ChangePlanner
 * @param {Tournament} shown The event as the organiser saw it.
 * @param {import("./candidates.js").FieldReader} field
 * @returns {Change | undefined}
 */

/**
 * Makes a form change the stored event when it is submitted.
 * @param {string} formId
 * @param {ChangePlanner} plan
 */
function bindChangeForm(formId, plan) {
  const form = typedById(formId, HTMLFormElement);
  onSubmit(form, byId("round-outcome"), async () => {
    if (!shownEvent) return [];
    const id = idOf(shownEvent);
    const change = plan(shownEvent, fieldReader(form));
    if (!change) return [];
    try {
      const changed = await updateEvent(id, (stored) => {
        if (!stored) throw new Error(NOT_STORED_MESSAGE);
        return change(stored);
      });
      // A browser's storage may be full or be cleared, so every change is saved as a file too.
      downloadEvent(changed);
      form.reset();
      byId("round-force").hidden = true;
    } catch (error) {
      if (error instanceof AmbiguousSeedError) byId("round-force").hidden = false;
      throw error;
    } finally {
      const latest = await storedEvent(id);
      if (latest && idOf(shownEvent) === id) showEvent(latest);
    }
    // Scroll to the event's record, which shows the change and may be above the screen.
    byId("event-record").scrollIntoView();
    return [];
  });
}

/** @type {ChangePlanner} */
function planDraw(shown, field) {
  const request = {
    seed: field("seed"),
    round: nextRound(shown) ?? 0,
    force: field("force") !== "",
  };
  return (stored) => drawRound(stored, request);
}

/** @type {ChangePlanner} */
function planVoid(shown, field) {
  const round = Number(field("round"));
  const drawIn = (/** @type {Tournament} */ event) =>
    validDraws(event).find((draw) => draw.round === round);
  // Try the void and discard the result, so that any error comes before the request to confirm.
  voidRound(shown, round, field("reason"));
  const question = `Void the draw of ${drawIn(shown)?.start} for round ${round} of “${shown.name}”? This cannot be undone.`;
  if (!confirm(question)) return undefined;
  return (stored) => {
    if (drawIn(stored)?.seed !== drawIn(shown)?.seed) {
      throw new Error(`Another window has changed round ${round}, so nothing was voided.`);
    }
    return voidRound(stored, round, field("reason"));
  };
}

/** @type {ChangePlanner} */
function planExtension(shown, field) {
  const rounds = Number(field("rounds"));
  const { planned_rounds } = extendEvent(shown, rounds);
  const question = `Add ${rounds === 1 ? "1 round" : `${rounds} rounds`} to “${shown.name}”, for ${planned_rounds} in all? This cannot be undone.`;
  return confirm(question) ? (stored) => extendEvent(stored, rounds) : undefined;
}

async function downloadLatestEvent() {
  const latest = shownEvent && ((await storedEvent(idOf(shownEvent))) ?? shownEvent);
  if (latest) downloadEvent(latest);
}

async function removeShownEvent() {
  const shown = shownEvent;
  const question = "Remove this event from the browser? Only a saved file can bring it back.";
  if (!shown || !confirm(question)) return [];
  await updateEvent(idOf(shown), (stored) => {
    if (stored && !isContinuationOf(shown, stored)) {
      throw new Error("Another window has changed this event, so it was not removed.");
    }
    return undefined;
  });
  navigate("#run", true);
  return [];
}

export function initEventForms() {
  const form = typedById("new-form", HTMLFormElement);
  initFilters(form);
  onSubmit(form, byId("new-outcome"), () => createEvent(form));
  onFileChosen(typedById("resume-file", HTMLInputElement), byId("resume-outcome"), async (text) =>
    openEvent(await parseCheckedEvent(text)),
  );
  bindChangeForm("round-form", planDraw);
  bindChangeForm("void-form", planVoid);
  bindChangeForm("extend-form", planExtension);
  byId("event-save").addEventListener("click", downloadLatestEvent);
  byId("event-forget").addEventListener("click", () =>
    showOutcome(byId("round-outcome"), removeShownEvent),
  );
}
