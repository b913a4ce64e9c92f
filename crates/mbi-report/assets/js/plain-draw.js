// A plain draw, which belongs to no event. Its address holds the filters and the seed, so its link
// repeats the whole draw.

import { filterCandidates, pool } from "./candidates.js";
import { byId, html, typedById } from "./dom.js";
import { fieldReader, initFilters } from "./filters.js";
import { onSubmit, showOutcome } from "./forms.js";
import { AmbiguousSeedError, checkSeed, checkSeedIsPlain, listHash, sortByLot } from "./lots.js";
import { describeList, describeRounds } from "./rounds.js";
import { fieldsInAddress } from "./route.js";

/** The fields of an address that choose how a draw is shown, and do not affect its result. */
const VIEW_FIELDS_OF_A_DRAW = ["draw", "hall", "sheets"];
const drawForm = typedById("draw-form", HTMLFormElement);

/**
 * Returns the form's fields for the address. Presets are left out, as they only fill in filters.
 */
function fieldsOfDraw() {
  const entries = [...new FormData(drawForm)].map(([name, value]) => [name, String(value)]);
  const isPreset = (/** @type {string} */ name) =>
    drawForm[name].type === "checkbox" && name !== "force";
  return Object.fromEntries(entries.filter(([name, value]) => value && !isPreset(name)));
}

function linkOfDraw() {
  return `#draw&${new URLSearchParams(fieldsOfDraw())}`;
}

function fillFormFromAddress() {
  const requested = fieldsInAddress();
  for (const field of drawForm.querySelectorAll("input:not([type=checkbox]), select")) {
    Object.assign(field, { value: requested.get(field.getAttribute("name") ?? "") ?? "" });
  }
  drawForm.force.checked = requested.has("force");
  byId("draw-force").hidden = !requested.has("force");
  drawForm.dispatchEvent(new Event("input"));
}

/**
 * Throws if the form could not take a field of the address. A draw that ignored such a field would
 * give another start than the link's author saw.
 */
function checkFormHoldsAddress() {
  const formFields = fieldsOfDraw();
  for (const [name, value] of fieldsInAddress()) {
    if (VIEW_FIELDS_OF_A_DRAW.includes(name) || (formFields[name] ?? "") === value) continue;
    throw new Error(`This page cannot use “${name}=${value}” from the link, so it made no draw.`);
  }
}

/** Makes the draw that the form describes. Without a seed, the result has a list but no rounds. */
async function drawOfForm() {
  const field = fieldReader(drawForm);
  const link = { draw: "", ...fieldsOfDraw() };
  const names = filterCandidates(field).map((candidate) => candidate.name);
  const seed = field("seed");
  const count = Number(field("count"));
  if (seed) checkSeed(seed);
  if (seed && !field("force")) checkSeedIsPlain(seed);
  if (!Number.isInteger(count) || count < 1) throw new Error("Draw at least one start.");
  if (seed && count > names.length) {
    throw new Error(`Cannot draw ${count} from ${names.length} starts. Loosen the filters.`);
  }

  const drawn = seed ? (await sortByLot(names, seed)).slice(0, count) : [];
  const rounds = drawn.map((start, index) => ({ round: index + 1, seed, start }));
  /** @type {import("./sheets.js").Handout} */
  const handout = {
    name: field("event"),
    list_hash: await listHash(names),
    planned_rounds: count,
    rounds,
    draws: rounds,
    corrections: [],
    credit: pool.credit,
    link,
  };
  return { handout, candidates: names.length };
}

async function describeDraw() {
  try {
    const { handout, candidates } = await drawOfForm();
    const list = describeList(candidates, handout.list_hash);
    if (handout.rounds.length) return [...describeRounds(handout, handout.rounds[0]), ...list];
    return [...list, html("p", {}, "Publish this hash, and then enter a seed to draw.")];
  } catch (error) {
    if (error instanceof AmbiguousSeedError) byId("draw-force").hidden = false;
    throw error;
  }
}

/** Makes the draw that the address holds, for its sheets or the hall. */
export async function drawInAddress() {
  fillFormFromAddress();
  checkFormHoldsAddress();
  return (await drawOfForm()).handout;
}

/** Shows the draw that the address holds, unless it is already shown. */
export function followDraw() {
  if (!fieldsInAddress().has("count")) return byId("draw-outcome").replaceChildren();
  if (location.hash === linkOfDraw() && byId("draw-outcome").hasChildNodes()) return;
  fillFormFromAddress();
  showOutcome(byId("draw-outcome"), async () => {
    checkFormHoldsAddress();
    return describeDraw();
  });
}

export function initPlainDraw() {
  initFilters(drawForm);
  onSubmit(drawForm, byId("draw-outcome"), () => {
    history.replaceState(null, "", linkOfDraw());
    return describeDraw();
  });
  // Any edit clears the result, which must not stay beside filters or a seed that did not produce
  // it.
  drawForm.addEventListener("input", () => byId("draw-outcome").replaceChildren());
}
