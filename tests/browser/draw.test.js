// Draws, events and sheets: the page gives what the program gives.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { reportFile, testsOf } from "./report.js";

/** @typedef {import("playwright-core").Page} Page */

const HOSTILE = '<script>alert(1)</script> "]';
const SEEDS = ["x", "Lottery: 4 8 15", " ü–€\u00a0", "棋 ♞ 🎲", "e\u0301", "-1", HOSTILE];
/** @type {Record<string, string[]>} */
const FILTERS = {
  "min-edge": ["0", "3", "8"],
  "max-edge": ["9", "30", "75"],
  favours: ["white", "black"],
  "draw-rate": ["46-54", "80.5-95%", "50-100"],
  "unlike-classical": ["0", "3", "6"],
  exclude: ["518,534", "0-499", "r??????r, BBQNNRKR", "?K,518/534,SP-80"],
};

/**
 * @param {string} run
 * @param {string[]} words
 */
function program(run, ...words) {
  const name = path.join(process.env.BIN ?? "", run === "index" ? "mbi-eval" : "mbi-asym");
  const cwd = reportFile(run, "");
  const consensus = run === "index" ? ["--consensus", "../consensus.csv"] : [];
  return JSON.parse(
    execFileSync(name, [...words, ...consensus, "--json", "--quiet", "--dir", ".."], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    }),
  );
}

/**
 * @param {Page} page
 * @param {Record<string, string>} fields
 */
async function drawOnPage(page, fields) {
  await page.$eval(
    "#draw-form",
    (element, given) => {
      const form = /** @type {HTMLFormElement} */ (element);
      form.reset();
      for (const [name, value] of Object.entries(given)) form[name].value = value;
      form.requestSubmit();
    },
    fields,
  );
  await page.locator("#draw-outcome :is(code, .note)").first().waitFor();
  return page.$eval("#draw-outcome", (outcome) => ({
    hash: outcome.querySelector("code")?.textContent,
    names: [...outcome.querySelectorAll("a")].map((link) => link.textContent),
  }));
}

for (const [run, draws] of Object.entries({ index: 110, pairs: 50, hunt: 20, book: 20 })) {
  testsOf(run)(`${draws} draws from the ${run} equal the program's`, async (page) => {
    let state = draws;
    const below = (/** @type {number} */ limit) => {
      state = (state * 48271) % 2147483647;
      return state % limit;
    };
    const filters = Object.entries({
      ...FILTERS,
      ...(run === "index" && { "min-mbi": ["10", "50"], "min-consensus": ["0", "40"] }),
    });
    for (let done = 0; done < draws; ) {
      const chosen = filters
        .filter(() => below(3) === 0)
        .map(([flag, all]) => [flag, all[below(all.length)]]);
      const fields = [
        ...chosen,
        ["seed", SEEDS[below(SEEDS.length)] + done],
        ["count", `${1 + below(4)}`],
      ];
      const onPage = await drawOnPage(page, Object.fromEntries(fields));
      const inProgram = () =>
        program(run, "draw", ...fields.map(([flag, value]) => `--${flag}=${value}`));
      if (!onPage.hash) {
        assert.throws(inProgram, /cannot draw/);
        continue;
      }
      const { list_hash, drawn } = inProgram();
      const names = drawn.map((/** @type {{ name: string }} */ start) => start.name);
      assert.deepEqual(onPage, { hash: list_hash, names }, JSON.stringify(fields));
      done += 1;
    }
  });
}

/** @param {Page} page */
async function assertPages(page, /** @type {number} */ count) {
  for (const format of ["A4", "Letter"]) {
    const pdf = (await page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, count, format);
  }
}

/**
 * The words and pieces of each sheet, and whether all of it is on its page.
 * @param {Page} page
 */
async function sheetsOn(page) {
  await page.emulateMedia({ media: "print" });
  return page.locator(".round-sheet").evaluateAll((all) =>
    all.map((sheet) => ({
      words: [...sheet.querySelectorAll("p, h2, dt, dd")].map((part) => part.textContent),
      pieces: [...sheet.querySelectorAll("use")].map((piece) =>
        ["href", "class", "x", "y"].map((name) => piece.getAttribute(name)).join(),
      ),
      fits: sheet.scrollHeight <= sheet.clientHeight,
    })),
  );
}

for (const run of ["index", "pairs"]) {
  program(run, "event", "new", "event.json", "--rounds", "3", "--name", HOSTILE.repeat(7));
  for (const seed of [SEEDS[2], HOSTILE, "long ".repeat(200)])
    program(run, "event", "draw", "event.json", "--seed", seed);
  program(run, "event", "sheet", "event.json", "-o", "sheets.html");

  /** @type {Awaited<ReturnType<typeof sheetsOn>>} */
  let written;
  testsOf(run, "sheets.html")(
    `the program's sheets from the ${run} print one a page`,
    async (page) => {
      await assertPages(page, 3);
      written = await sheetsOn(page);
      assert(written.every(({ words, fits }) => fits && words[0] === HOSTILE.repeat(7)));
      assert.equal(await page.locator("script").count(), 0);
    },
  );

  testsOf(run)(`an event from the ${run} is checked, and prints as the program's`, async (page) => {
    const file = reportFile(run, "event.json");
    await page.setInputFiles("#event-file", file);
    await page.getByText("Everything fits.").waitFor();
    assert.equal(await page.textContent("#event-outcome h4"), HOSTILE.repeat(7));
    // The browser's own dialog would keep the page from being printed here.
    await page.evaluate(() => {
      window.print = () => document.body.setAttribute("data-printed", "");
    });
    await page.getByRole("button", { name: "Print sheets" }).click();
    await page.locator("[data-printed]").waitFor();
    await assertPages(page, 3);
    assert.deepEqual(await sheetsOn(page), written);
    await page.emulateMedia({ media: "screen" });

    const event = JSON.parse(readFileSync(file, "utf8"));
    const [first, second] = event.rounds;
    for (const [at, [change, words]] of [
      [{ candidates: event.candidates.slice(1) }, "not the one stated"],
      [{ rounds: [{ ...first, seed: "other" }] }, "The seed of round 1 gives"],
      [{ rounds: [first, { ...second, seed: first.seed }] }, "no seed of its own"],
      [{ event_format: 2 }, "a later release"],
      [{ rounds: [null] }, "This is no event file"],
    ].entries()) {
      writeFileSync(`${file}${at}`, JSON.stringify({ ...event, ...Object(change) }));
      await page.setInputFiles("#event-file", `${file}${at}`);
      await page.locator("#event-outcome .note").getByText(String(words)).waitFor();
    }
    assert.equal(await page.locator("#event-outcome button, #sheets *").count(), 0);
  });
}
