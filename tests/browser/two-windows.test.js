// Tests of one event in two windows. Neither window may erase what the other has done.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { savedFile, secondTab, send } from "./organiser.js";
import { seededRandom } from "./random.js";
import { program, reportFile, testsOf } from "./report.js";

/** @import { Page } from "playwright-core" */
/** @typedef {{ round: number, seed: string, void?: string }} Draw */

const eventTest = testsOf("site", "events.html");

/**
 * Creates an event and draws a round with each seed. Returns a second window on the event, whose
 * confirmation dialogs stay open until the test answers them.
 * @param {Page} page
 * @param {string[]} seeds
 */
async function eventInTwoWindows(page, ...seeds) {
  await send(page, "#new-form", { name: "Open" });
  for (const seed of seeds) await send(page, "#round-form", { seed });
  const other = await secondTab(page);
  other.removeAllListeners("dialog");
  await other.click("#event-actions summary");
  return other;
}

/**
 * Runs `meanwhile` while the dialog that `ask` opens is waiting, and then accepts the dialog.
 * @param {Page} asker
 * @param {() => Promise<unknown>} ask
 * @param {() => Promise<unknown>} meanwhile
 */
async function duringQuestion(asker, ask, meanwhile) {
  const opened = asker.waitForEvent("dialog");
  const asking = ask();
  const question = await opened;
  await meanwhile();
  await question.accept();
  await asking;
}

/** @param {Page} page */
async function savedDraws(page) {
  /** @type {Draw[]} */
  const draws = JSON.parse(await savedFile(page)).rounds;
  return draws.map((draw) => `${draw.round} ${draw.seed}${draw.void ? " void" : ""}`);
}

eventTest(
  "a round that is drawn while a void waits for its answer is kept, and so is the void",
  async (page) => {
    const other = await eventInTwoWindows(page, "a");
    await duringQuestion(
      other,
      () => send(other, "#void-form", { round: "1", reason: "Leaked" }),
      () => send(page, "#round-form", { seed: "b" }),
    );
    for (const window of [other, page]) {
      assert.deepEqual(await savedDraws(window), ["1 a void", "2 b"]);
    }
  },
  { hash: "#run" },
);

eventTest(
  "a void never applies to a draw that was made after its dialog opened",
  async (page) => {
    const other = await eventInTwoWindows(page, "a");
    await duringQuestion(
      other,
      () => send(other, "#void-form", { round: "1", reason: "Leaked" }),
      async () => {
        await send(page, "#void-form", { round: "1", reason: "Wrong board" });
        await send(page, "#round-form", { seed: "b" });
      },
    );
    assert.match(await other.innerText("#round-outcome"), /nothing was voided/);
    assert.deepEqual(await savedDraws(other), ["1 a void", "1 b"]);
  },
  { hash: "#run" },
);

eventTest(
  "an event is not removed if a round was drawn during the question",
  async (page) => {
    const other = await eventInTwoWindows(page);
    await duringQuestion(
      other,
      () => other.click("#event-forget"),
      () => send(page, "#round-form", { seed: "a" }),
    );
    await other.getByText("it was not removed").waitFor();
    assert.deepEqual(await savedDraws(other), ["1 a"]);
  },
  { hash: "#run" },
);

/**
 * Fills a form and submits it in one step, so that two windows really act at the same time. Returns
 * the event's file if the page accepted the change, and undefined if it refused.
 * @param {Page} page
 * @param {{ form: string, fields: Record<string, string> }} action
 */
function submitAtOnce(page, action) {
  return page.evaluate(async ({ form: id, fields }) => {
    /** @type {Blob | undefined} */
    let saved;
    window.confirm = () => true;
    HTMLAnchorElement.prototype.click = () => {};
    URL.createObjectURL = (file) => {
      saved = /** @type {Blob} */ (file);
      return "";
    };
    const form = /** @type {HTMLFormElement} */ (document.getElementById(id));
    for (const [name, value] of Object.entries(fields)) form[name].value = value;
    if (form.checkValidity()) form.requestSubmit();
    while (document.getElementById("round-outcome")?.textContent === "Working…") {
      await new Promise((resume) => setTimeout(resume));
    }
    return saved?.text();
  }, action);
}

for (const randomSeed of [1, 2]) {
  eventTest(
    `random changes in two windows at once lose nothing, with the random seed ${randomSeed}`,
    async (page) => {
      const randomBelow = seededRandom(randomSeed);
      /** @param {string} text */
      const randomAction = (text) => {
        /** @type {Parameters<typeof submitAtOnce>[1][]} */
        const actions = [
          { form: "round-form", fields: { seed: text } },
          { form: "round-form", fields: { seed: text } },
          { form: "void-form", fields: { round: String(1 + randomBelow(3)), reason: text } },
          { form: "extend-form", fields: { rounds: "1" } },
        ];
        return actions[randomBelow(actions.length)];
      };
      const other = await eventInTwoWindows(page);
      /** @type {Record<string, string[]>} The seeds, reasons and added rounds that a window took. */
      const accepted = { "round-form": [], "void-form": [], "extend-form": [] };
      const files = [];
      for (let turn = 0; turn < 40; turn++) {
        const actions = [randomAction(`left ${turn}`), randomAction(`right ${turn}`)];
        const saved = await Promise.all([
          submitAtOnce(page, actions[0]),
          submitAtOnce(other, actions[1]),
        ]);
        for (const [side, file] of saved.entries()) {
          if (!file) continue;
          const { form, fields } = actions[side];
          accepted[form].push(fields.seed ?? fields.reason ?? fields.rounds);
          files.push(file);
        }
      }

      await page.reload();
      const last = await savedFile(page);
      /** @type {{ rounds: Draw[], planned_rounds: number }} */
      const { rounds, planned_rounds } = JSON.parse(last);
      assert(Object.values(accepted).every((changes) => changes.length >= 3));
      assert.deepEqual(rounds.map((draw) => draw.seed).sort(), accepted["round-form"].sort());
      assert.deepEqual(
        rounds.flatMap((draw) => draw.void ?? []).sort(),
        accepted["void-form"].sort(),
      );
      assert.equal(planned_rounds, 5 + accepted["extend-form"].length);
      for (const file of [...files, last]) {
        writeFileSync(reportFile("site", "random.json"), file);
        assert.deepEqual(program("site", "event", "check", "random.json").faults, []);
      }
    },
    { hash: "#run" },
  );
}
