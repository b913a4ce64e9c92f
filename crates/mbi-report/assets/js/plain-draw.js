// A draw without an event. Its address holds the filters and the seed, and so the whole draw.

import { candidatesPassing, pool } from "./candidates.js";
import { byId, html, typed } from "./dom.js";
import { fieldsOf, runFilters } from "./filters.js";
import { byLot, checkSeed, checkSeedIsPlain, DoubtfulSeed, listHash } from "./lots.js";
import { describeList, describeRounds, onSubmit, present } from "./rounds.js";
import { fieldsInAddress } from "./route.js";

/** The fields of an address that choose a view of the draw, and are no part of it. */
const VIEW_FIELDS_OF_A_DRAW = ["draw", "hall", "sheets"];
const drawForm = typed("draw-form", HTMLFormElement);

/** The fields that the form gives the address. A preset's box only fills in a filter. */
function fieldsOfDraw() {
  const filled = [...new FormData(drawForm)].map(([name, value]) => [name, String(value)]);
  const isPreset = (/** @type {string} */ name) =>
    drawForm[name].type === "checkbox" && name !== "force";
  return Object.fromEntries(filled.filter(([name, value]) => value && !isPreset(name)));
}

function linkOfDraw() {
  return `#draw&${new URLSearchParams(fieldsOfDraw())}`;
}

function fillFormFromAddress() {
  const asked = fieldsInAddress();
  for (const field of drawForm.querySelectorAll("input:not([type=checkbox]), select")) {
    Object.assign(field, { value: asked.get(field.getAttribute("name") ?? "") ?? "" });
  }
  drawForm.force.checked = asked.has("force");
  byId("draw-force").hidden = !asked.has("force");
  drawForm.dispatchEvent(new Event("input"));
}

/** A draw that ignored a field of its link would give another start than the link's author saw. */
function checkFormHoldsAddress() {
  const held = fieldsOfDraw();
  for (const [name, value] of fieldsInAddress()) {
    if (VIEW_FIELDS_OF_A_DRAW.includes(name) || (held[name] ?? "") === value) continue;
    throw new Error(`This page cannot take the link’s “${name}=${value}”, so it drew nothing.`);
  }
}

/** The draw of the form. Without a seed it has only its list. */
async function drawOfForm() {
  const given = fieldsOf(drawForm);
  const link = { draw: "", ...fieldsOfDraw() };
  const names = candidatesPassing(given).map(([name]) => name);
  const seed = given("seed");
  const count = Number(given("count"));
  if (seed) checkSeed(seed);
  if (seed && !given("force")) checkSeedIsPlain(seed);
  if (!Number.isInteger(count) || count < 1) throw new Error("Draw at least one start.");
  if (seed && count > names.length) {
    throw new Error(`Cannot draw ${count} from ${names.length} starts. Loosen the filters.`);
  }
  const drawn = seed ? (await byLot(names, seed)).slice(0, count) : [];
  const rounds = drawn.map((start, at) => ({ round: at + 1, seed, start }));
  /** @type {import("./sheets.js").Handout} */
  const handout = {
    name: given("event"),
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
    if (error instanceof DoubtfulSeed) byId("draw-force").hidden = false;
    throw error;
  }
}

/** The draw that the address holds, for its sheets or the hall. */
export async function drawInAddress() {
  fillFormFromAddress();
  checkFormHoldsAddress();
  return (await drawOfForm()).handout;
}

/** Shows the draw that the address holds, if it holds one that is not shown. */
export function followDraw() {
  if (!fieldsInAddress().has("count")) return byId("draw-outcome").replaceChildren();
  if (location.hash === linkOfDraw() && byId("draw-outcome").hasChildNodes()) return;
  fillFormFromAddress();
  present(byId("draw-outcome"), async () => {
    checkFormHoldsAddress();
    return describeDraw();
  });
}

export function runPlainDraws() {
  runFilters(drawForm);
  onSubmit(drawForm, byId("draw-outcome"), () => {
    history.replaceState(null, "", linkOfDraw());
    return describeDraw();
  });
  // A result must not stand beside filters or a seed that did not give it.
  drawForm.addEventListener("input", () => byId("draw-outcome").replaceChildren());
}
