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
import { forgetEvent, idOf, isKept, partsOfId, storedIds, storeEvent } from "./event-store.js";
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
  const words = event.name.match(/[\p{L}\p{N}]+/gu) ?? ["event"];
  save(
    `${words.join("-").slice(0, 60)}.json`,
    new Blob([fileText(event)], { type: "application/json" }),
  );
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
  byId("event-record").replaceChildren(...describeEvent(event, advice, id));
  byId("round-form").hidden = !due;
  byId("round-prompt").textContent = `Seed of round ${due}: any text that nobody could have known`;
  byId("round-draw").textContent = `Draw round ${due}`;
  offerVoids(event);
  byId("event-kept").className = isKept(id) ? "remark" : "note";
  byId("event-kept").textContent = isKept(id)
    ? "Each draw saves the event file. Keep the latest, since a browser may forget the event at any time, and players check the draws with it."
    : "This browser would not keep the event, so it ends with this page. Each draw saves the event file: open the latest to go on.";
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
  const name = given("name").trim();
  if (!name) throw new Error("Give the event a name.");
  if (storedIds().some((id) => partsOfId(id).name.trim().toLowerCase() === name.toLowerCase())) {
    throw new Error(
      "This browser keeps an event of this name already. Open it, or take another name.",
    );
  }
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
      if (changed === shownEvent) return [];
      storeEvent(changed);
      // A browser's storage may be full or be cleared, so no change rests on that alone.
      saveFile(changed);
      form.reset();
      byId("round-force").hidden = true;
      showEvent(changed);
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
  onChange("void-form", (event, given) => {
    const round = Number(given("round"));
    const changed = voidRound(event, round, given("reason"));
    const start = standingRounds(event).find((draw) => draw.round === round)?.start;
    return confirm(
      `Void the draw of ${start} for round ${round} of “${event.name}”? This cannot be undone.`,
    )
      ? changed
      : event;
  });
  onChange("extend-form", (event, given) => extendEvent(event, Number(given("rounds"))));

  byId("event-save").addEventListener("click", () => shownEvent && saveFile(shownEvent));
  byId("event-forget").addEventListener("click", () => {
    const question = "Remove this event from the browser? Only a saved file can bring it back.";
    if (!shownEvent || !confirm(question)) return;
    forgetEvent(idOf(shownEvent));
    navigate("#run", true);
  });
}
