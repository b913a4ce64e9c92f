// Running an event in the page, from its list of starts to its last round.

import { candidatesPassing, keepsToDefault, pool } from "./candidates.js";
import { byId, html, save, typed } from "./dom.js";
import {
  beganAlike,
  drawRound,
  extendEvent,
  fileName,
  fileText,
  goesOnFrom,
  newEvent,
  roundDue,
  standingRounds,
  voidRound,
} from "./event.js";
import { soundEvent } from "./event-check.js";
import { idOf, isKept, partsOfId, storedEvent, storedIds, updateEvent } from "./event-store.js";
import { fieldsOf, runFilters } from "./filters.js";
import { DoubtfulSeed } from "./lots.js";
import { describeEvent, onFileChosen, onSubmit, present } from "./rounds.js";
import { navigate } from "./route.js";

/** @import { Tournament } from "./event-check.js" */

export const NOT_KEPT = "This browser does not keep that event. Open its latest file.";
const NAME_IS_TAKEN =
  "This browser keeps an event of this name already. Open it, or take another name.";

/**
 * The event as the organiser last saw it. It tells what a form is meant for, and is never stored.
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
  const none = html("li", { class: "remark" }, "This browser keeps no event yet.");
  byId("stored-events").replaceChildren(...(items.length ? items : [none]));
}

/**
 * Empties a form unless it is still for the same thing, so that nothing typed serves another round.
 * @param {string} id
 * @param {string} subject
 */
function dedicate(id, subject) {
  const form = typed(id, HTMLFormElement);
  if (form.dataset.subject !== subject) form.reset();
  form.dataset.subject = subject;
}

/**
 * Offers the standing draws, and keeps the choice only if that very draw still stands.
 * @param {Tournament} event
 */
function offerVoids(event) {
  const select = typed("void-round", HTMLSelectElement);
  const chosen = select.selectedOptions[0]?.text;
  const options = standingRounds(event).map(({ round, start }) => {
    const text = `Round ${round}: ${start}`;
    return new Option(text, String(round), false, text === chosen);
  });
  select.replaceChildren(new Option("Choose one", ""), ...options);
  byId("void-form").hidden = !options.length;
}

/** @param {Tournament} event */
function saveFile(event) {
  save(fileName(event), new Blob([fileText(event)], { type: "application/json" }));
}

/** @param {Tournament} event One that this browser has. */
export function showEvent(event) {
  const [id, due] = [idOf(event), roundDue(event)];
  shownEvent = event;
  dedicate("round-form", `${id} ${due} ${event.rounds.length}`);
  for (const form of ["void-form", "extend-form"]) dedicate(form, id);
  typed("event-hall", HTMLAnchorElement).href = `#${new URLSearchParams({ hall: "0", event: id })}`;
  const advice = shownEvent.rounds.length
    ? ""
    : "Publish the hash now, before any seed is known. It shows that the list was fixed in advance.";
  byId("event-record").replaceChildren(...describeEvent(event, advice, { event: id }));
  byId("round-form").hidden = !due;
  byId("round-prompt").textContent =
    `Seed of round ${due}: any text that nobody could have known, such as tonight’s lottery numbers`;
  byId("round-draw").textContent = `Draw round ${due}`;
  offerVoids(event);
  byId("event-kept").className = isKept(id) ? "remark" : "note";
  byId("event-kept").textContent = isKept(id)
    ? "Each draw saves the event file. Keep the latest, since a browser may forget the event at any time, and players check the draws with it."
    : "This browser would not keep the event, so it ends with this page. Each draw saves the event file: open the latest to go on.";
}

/**
 * Keeps the event of a file, and shows it. No record is replaced by one that lacks a draw of it.
 * @param {Tournament} event
 */
async function openEvent(event) {
  await updateEvent(idOf(event), (stored) => {
    if (stored && !goesOnFrom(event, stored)) {
      throw new Error(
        "This browser has a record of this event with draws or corrections that this one lacks. Go on with that record, or remove it first.",
      );
    }
    if (stored && !beganAlike(event, stored)) {
      const question = `Replace “${stored.name}”, of ${stored.planned_rounds} rounds, with the event in this file, of ${event.planned_rounds} rounds? They have one name and one list, but were set up differently.`;
      if (!confirm(question)) throw new Error("The file was not opened, and nothing has changed.");
    }
    return event;
  });
  navigate(linkToEvent(idOf(event)));
  return [];
}

/** @param {HTMLFormElement} form */
async function createFrom(form) {
  const given = fieldsOf(form);
  const name = given("name").trim();
  if (!name) throw new Error("Give the event a name.");
  const names = (await storedIds()).map((id) => partsOfId(id).name.trim().toLowerCase());
  if (names.includes(name.toLowerCase())) throw new Error(NAME_IS_TAKEN);
  const starts = candidatesPassing(given);
  const consensus = starts.map(([, , , , , one]) => one);
  const event = await newEvent(name, Number(given("rounds")), {
    source: keepsToDefault(given) ? pool.default_source : pool.source,
    ...(pool.credit && { credit: pool.credit }),
    candidates: starts.map(([name]) => name),
    eval_cp: starts.map(([, cp]) => cp),
    mbi: starts.map(([, , mbi]) => mbi),
    ...(consensus.some((one) => one !== null) && { consensus }),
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
 * Has a form change the stored event.
 * @param {string} formId
 * @param {(shown: Tournament, given: (name: string) => string) => Change | undefined} plan
 * Gives the change that the organiser means, or nothing if they draw back.
 */
function onChange(formId, plan) {
  const form = typed(formId, HTMLFormElement);
  onSubmit(form, byId("round-outcome"), async () => {
    if (!shownEvent) return [];
    const id = idOf(shownEvent);
    const change = plan(shownEvent, fieldsOf(form));
    if (!change) return [];
    try {
      const changed = await updateEvent(id, (stored) => {
        if (!stored) throw new Error(NOT_KEPT);
        return change(stored);
      });
      // A browser's storage may be full or be cleared, so no change rests on that alone.
      saveFile(changed);
      form.reset();
      byId("round-force").hidden = true;
    } catch (error) {
      if (error instanceof DoubtfulSeed) byId("round-force").hidden = false;
      throw error;
    } finally {
      const latest = await storedEvent(id);
      if (latest && idOf(shownEvent) === id) showEvent(latest);
    }
    // The change shows in the record, which may be above the screen.
    byId("event-record").scrollIntoView();
    return [];
  });
}

/** @type {Parameters<typeof onChange>[1]} */
function planDraw(shown, given) {
  const asked = { seed: given("seed"), round: roundDue(shown) ?? 0, force: given("force") !== "" };
  return (stored) => drawRound(stored, asked);
}

/** @type {Parameters<typeof onChange>[1]} */
function planVoid(shown, given) {
  const round = Number(given("round"));
  const drawIn = (/** @type {Tournament} */ event) =>
    standingRounds(event).find((draw) => draw.round === round);
  // A void that is bound to fail is refused before the question.
  voidRound(shown, round, given("reason"));
  const question = `Void the draw of ${drawIn(shown)?.start} for round ${round} of “${shown.name}”? This cannot be undone.`;
  if (!confirm(question)) return undefined;
  return (stored) => {
    if (drawIn(stored)?.seed !== drawIn(shown)?.seed) {
      throw new Error(`Another window has changed round ${round}, so nothing was voided.`);
    }
    return voidRound(stored, round, given("reason"));
  };
}

/** @type {Parameters<typeof onChange>[1]} */
function planExtension(shown, given) {
  const rounds = Number(given("rounds"));
  const { planned_rounds } = extendEvent(shown, rounds);
  const question = `Add ${rounds === 1 ? "1 round" : `${rounds} rounds`} to “${shown.name}”, for ${planned_rounds} in all? This cannot be undone.`;
  return confirm(question) ? (stored) => extendEvent(stored, rounds) : undefined;
}

async function saveLatest() {
  const latest = shownEvent && ((await storedEvent(idOf(shownEvent))) ?? shownEvent);
  if (latest) saveFile(latest);
}

async function forgetShown() {
  const shown = shownEvent;
  const question = "Remove this event from the browser? Only a saved file can bring it back.";
  if (!shown || !confirm(question)) return [];
  await updateEvent(idOf(shown), (stored) => {
    if (stored && !goesOnFrom(shown, stored)) {
      throw new Error("Another window has changed this event, so it was not removed.");
    }
    return undefined;
  });
  navigate("#run", true);
  return [];
}

export function runEvents() {
  const form = typed("new-form", HTMLFormElement);
  runFilters(form);
  onSubmit(form, byId("new-outcome"), () => createFrom(form));
  onFileChosen(typed("resume-file", HTMLInputElement), byId("resume-outcome"), async (text) =>
    openEvent(await soundEvent(text)),
  );
  onChange("round-form", planDraw);
  onChange("void-form", planVoid);
  onChange("extend-form", planExtension);
  byId("event-save").addEventListener("click", saveLatest);
  byId("event-forget").addEventListener("click", () => present(byId("round-outcome"), forgetShown));
}
