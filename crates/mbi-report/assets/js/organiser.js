// Running an event in the page, from its list of starts to its last round.

import { candidatesPassing, keepsToDefault, pool } from "./candidates.js";
import { byId, html, save, typed } from "./dom.js";
import {
  AlikeSeed,
  drawRound,
  extendEvent,
  fileText,
  newEvent,
  roundDue,
  standingRounds,
  voidRound,
} from "./event.js";
import { soundEvent } from "./event-check.js";
import { forgetEvent, idOf, isKept, storedEvent, storedIds, storeEvent } from "./event-store.js";
import { fieldsOf, runFilters } from "./filters.js";
import { describeEvent, onFileChosen, onSubmit } from "./rounds.js";
import { navigate } from "./route.js";

/** @import { Tournament } from "./event-check.js" */

/** @type {Tournament | undefined} The event as the organiser last saw it. */
let shownEvent;

/** @param {string} id */
function linkToEvent(id) {
  return `#${new URLSearchParams({ event: id })}`;
}

export function showStoredEvents() {
  const items = storedIds().map((id) => {
    const [, hash, name] = /^(\S*) (.*)$/s.exec(id) ?? [];
    const link = html("a", { href: linkToEvent(id) }, name || "Chess960");
    return html("li", {}, link, " ", html("span", { class: "remark" }, `(hash ${hash}…)`));
  });
  const none = html("li", { class: "remark" }, "This browser keeps no event yet.");
  byId("stored-events").replaceChildren(...(items.length ? items : [none]));
}

/**
 * @param {string} id
 * @returns {boolean} Whether this browser has that event.
 */
export function showEvent(id) {
  shownEvent = storedEvent(id);
  if (!shownEvent) return false;
  const due = roundDue(shownEvent);
  const advice = shownEvent.rounds.length
    ? ""
    : "Publish the hash now, before any seed is known. It shows that the list was fixed in advance.";
  byId("event-record").replaceChildren(...describeEvent(shownEvent, advice));
  byId("round-form").hidden = !due;
  byId("round-prompt").textContent = `Seed of round ${due}: any text that nobody could have known`;
  byId("round-draw").textContent = `Draw round ${due}`;
  const rounds = standingRounds(shownEvent).map(({ round }) => html("option", {}, String(round)));
  byId("void-round").replaceChildren(...rounds.reverse());
  byId("void-form").hidden = !rounds.length;
  byId("event-kept").className = isKept(id) ? "remark" : "note";
  byId("event-kept").textContent = isKept(id)
    ? "This browser keeps the event until its data is cleared. Save the file after each round: it is your backup, and players check the draws with it."
    : "This browser would not keep the event, so it ends with this page. Save the file after each round.";
  return true;
}

/** @param {Tournament} event */
function openEvent(event) {
  storeEvent(event);
  navigate(linkToEvent(idOf(event)));
  return [];
}

/** @param {HTMLFormElement} form */
async function createFrom(form) {
  const given = fieldsOf(form);
  const starts = candidatesPassing(given);
  const consensus = starts.map(([, , , , , one]) => one);
  const event = await newEvent(given("name"), Number(given("rounds")), {
    source: keepsToDefault(given) ? pool.default_source : pool.source,
    ...(pool.credit && { credit: pool.credit }),
    candidates: starts.map(([name]) => name),
    eval_cp: starts.map(([, cp]) => cp),
    mbi: starts.map(([, , mbi]) => mbi),
    ...(consensus.some((one) => one !== null) && { consensus }),
  });
  if (storedIds().includes(idOf(event))) {
    throw new Error(
      "This browser keeps an event of this name already. Open it, or take another name.",
    );
  }
  return openEvent(event);
}

/**
 * Has a form change the event that is shown. If another tab has changed it since, storing refuses.
 * @param {string} id
 * @param {(event: Tournament, given: (name: string) => string) => Tournament | Promise<Tournament>} change
 */
function onChange(id, change) {
  const form = typed(id, HTMLFormElement);
  onSubmit(form, byId("round-outcome"), async () => {
    if (!shownEvent) return [];
    try {
      const changed = await change(shownEvent, fieldsOf(form));
      storeEvent(changed);
      form.reset();
      byId("round-force").hidden = true;
      showEvent(idOf(changed));
      return [];
    } catch (error) {
      if (error instanceof AlikeSeed) byId("round-force").hidden = false;
      throw error;
    }
  });
}

export function runEvents() {
  const form = typed("new-form", HTMLFormElement);
  runFilters(form);
  onSubmit(form, byId("new-outcome"), () => createFrom(form));
  onFileChosen(typed("resume-file", HTMLInputElement), byId("resume-outcome"), async (text) =>
    openEvent(await soundEvent(text)),
  );
  onChange("round-form", (event, given) => {
    const asked = {
      seed: given("seed"),
      round: roundDue(event) ?? 0,
      force: given("force") !== "",
    };
    return drawRound(event, asked);
  });
  onChange("void-form", (event, given) =>
    voidRound(event, Number(given("round")), given("reason")),
  );
  onChange("extend-form", (event, given) => extendEvent(event, Number(given("rounds"))));

  byId("event-save").addEventListener("click", () => {
    if (!shownEvent) return;
    const stem =
      shownEvent.name
        .match(/[\p{L}\p{N}]+/gu)
        ?.join("-")
        .slice(0, 60) ?? "event";
    save(`${stem}.json`, new Blob([fileText(shownEvent)], { type: "application/json" }));
  });
  byId("event-forget").addEventListener("click", () => {
    const question = "Remove this event from the browser? Only a saved file can bring it back.";
    if (!shownEvent || !confirm(question)) return;
    forgetEvent(idOf(shownEvent));
    navigate("#run", true);
  });
}
