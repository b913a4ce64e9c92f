// Tests that the page draws the same starts as the program.

import assert from "node:assert/strict";
import { seededRandom } from "./random.js";
import { assertOnScreen, program, testsOf } from "./report.js";

/** @typedef {import("playwright-core").Page} Page */

const HOSTILE = '<script>alert(1)</script> "]';
const SEEDS = ["x", "Lottery: 4 8 15", " ü–€\u00a0", "棋 ♞ 🎲", "e\u0301", "-1", HOSTILE];
/** @type {Record<string, string[]>} */
const FILTERS = {
  "min-edge": ["0", "3", "8"],
  "max-edge": ["9", "30", "75"],
  favours: ["white", "black"],
  "unlike-classical": ["0", "3", "6"],
  exclude: ["518,534", "0-499", "r??????r, BBQNNRKR", "?K,518/534,SP-80"],
};

/**
 * Submits the form of a plain draw, and returns the list's hash and the drawn starts.
 * @param {Page} page
 * @param {Record<string, string>} fields
 */
async function drawOnPage(page, fields) {
  await page.$eval(
    "#draw-form",
    (element, values) => {
      const form = /** @type {HTMLFormElement} */ (element);
      form.reset();
      for (const [name, value] of Object.entries(values)) form[name].value = value;
      // Some of the seeds have odd spaces or accents.
      form.force.checked = true;
      form.requestSubmit();
    },
    fields,
  );
  await page.locator("#draw-outcome :is(code, .note)").first().waitFor();
  return page.$eval("#draw-outcome", (outcome) => ({
    hash: outcome.querySelector(".list-hash code")?.textContent,
    names: [...outcome.querySelectorAll("a")].map((link) => link.textContent),
  }));
}

for (const [run, draws] of Object.entries({ index: 110, pairs: 50, hunt: 20, book: 20 })) {
  testsOf(run, "events.html")(
    `${draws} draws from the ${run} equal the program's`,
    async (page) => {
      const randomBelow = seededRandom(draws);
      const filters = Object.entries({
        ...FILTERS,
        ...(run !== "index" && { "draw-rate": ["46-54", "80.5-95%", "50-100"] }),
        ...(run === "index" && {
          "min-mbi": ["10", "50"],
          "min-consensus": ["0", "40"],
          "max-consensus": ["30", "90"],
        }),
      });
      for (let done = 0; done < draws; ) {
        const chosen = filters
          .filter(() => randomBelow(3) === 0)
          .map(([flag, all]) => [flag, all[randomBelow(all.length)]]);
        const fields = [
          ...chosen,
          ["seed", SEEDS[randomBelow(SEEDS.length)] + done],
          ["count", `${1 + randomBelow(4)}`],
        ];
        const onPage = await drawOnPage(page, Object.fromEntries(fields));
        const inProgram = () =>
          program(run, "draw", "--force", ...fields.map(([flag, value]) => `--${flag}=${value}`));
        if (!onPage.hash) {
          assert.throws(
            inProgram,
            /cannot draw|--max-consensus|leaves no start|two (back )?ranks differ|there is none/,
          );
          continue;
        }
        const { list_hash, drawn } = inProgram();
        const names = drawn.map((/** @type {{ name: string }} */ start) => start.name);
        assert.deepEqual(onPage, { hash: list_hash, names }, JSON.stringify(fields));
        done += 1;
      }
    },
    { hash: "#draw" },
  );
}

testsOf("pairs", "events.html")(
  "impossible filters are refused, the example draw rate works, and the result scrolls into view",
  async (page) => {
    const refusal = async (/** @type {Record<string, string>} */ fields) => {
      await drawOnPage(page, fields);
      return page.innerText("#draw-outcome");
    };
    assert.match(await refusal({ "min-edge": "30", "max-edge": "10" }), /above the maximum/);
    assert.match(
      await refusal({ "min-edge": "9999" }),
      /minimum edge leaves no start. Among .* the edge runs from \d+ to \d+/,
    );
    const example = (await page.getAttribute("#draw-form [name=draw-rate]", "placeholder")) ?? "";
    assert((await drawOnPage(page, { "draw-rate": example })).hash);

    await page.click("#draw-form summary");
    await page.fill("#draw-form [name=seed]", "x");
    await page.keyboard.press("Enter");
    await page.locator("#draw-outcome a").waitFor();
    await assertOnScreen(page, "#draw-outcome");
  },
  { hash: "#draw", viewport: { width: 1366, height: 680 } },
);
