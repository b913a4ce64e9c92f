// Tests that the page checks an event and prints its sheets exactly as the program does.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { program, reportFile, testsOf } from "./report.js";

/** @import { Page } from "playwright-core" */

const HOSTILE = '<script>alert(1)</script> "]';
/** Each paper's width and height within its margins, in pixels. */
const PAPERS = { A4: [703, 1032], Letter: [725, 965], A5: [469, 703] };

/**
 * Asserts that each sheet is whole on a page of its own, with a board that can be read.
 * @param {Page} page
 * @param {number} count
 */
async function assertPrintsWhole(page, count) {
  await page.emulateMedia({ media: "print" });
  for (const [format, sides] of Object.entries(PAPERS)) {
    for (const landscape of [false, true]) {
      const pdf = (await page.pdf({ format, landscape })).toString("latin1");
      assert.equal(pdf.match(/\/Type \/Page\b/g)?.length, count, format);
      const [width, height] = landscape ? [sides[1], sides[0]] : sides;
      await page.setViewportSize({ width, height });
      const sheets = await page.locator(".round-sheet").evaluateAll((all) =>
        all.map((sheet) => ({
          overflow: sheet.scrollHeight - sheet.clientHeight,
          board: sheet.querySelector("svg")?.clientHeight ?? 0,
          ink: getComputedStyle(sheet.querySelector("text") ?? sheet).fill,
        })),
      );
      for (const { overflow, board, ink } of sheets) {
        assert.deepEqual([overflow, ink], [0, "rgb(0, 0, 0)"], `${format} ${landscape}`);
        assert(board > 0.4 * sides[0], `a board of ${board} on ${format}`);
      }
    }
  }
  await page.emulateMedia({ media: "screen" });
}

/** @param {Page} page */
function wordsAndPieces(page) {
  return page.locator(".round-sheet").evaluateAll((all) =>
    all.map((sheet) => ({
      words: [...sheet.querySelectorAll("p, h2, dt, dd")].map((part) => part.textContent),
      pieces: [...sheet.querySelectorAll("use")].map((piece) =>
        ["href", "class", "x", "y"].map((name) => piece.getAttribute(name)).join(),
      ),
    })),
  );
}

for (const run of ["index", "pairs"]) {
  const event = (/** @type {string} */ command, /** @type {string[]} */ ...flags) =>
    program(run, "event", command, "event.json", ...flags);
  event("new", "--rounds", "2", "--name", HOSTILE.repeat(7));
  for (const seed of ["a", "b", "c"]) {
    event("draw", "--seed", seed);
    event("void", "--round", "1", "--reason", HOSTILE.repeat(7));
  }
  event("extend", "--rounds", "1");
  for (const seed of ["line\n".repeat(40), HOSTILE, "long ".repeat(200)])
    event("draw", "--seed", seed, "--force");
  event("sheet", "-o", "sheets.html");

  /** @type {Awaited<ReturnType<typeof wordsAndPieces>>} */
  let written;
  testsOf(run, "sheets.html")(`the program's sheets from the ${run} print whole`, async (page) => {
    await assertPrintsWhole(page, 3);
    written = await wordsAndPieces(page);
    assert(written.every(({ words }) => words[0] === HOSTILE.repeat(7)));
    assert.equal(await page.locator("script").count(), 0);
  });

  testsOf(run, "events.html")(
    `an event from the ${run} is checked, and prints as the program's`,
    async (page) => {
      const file = reportFile(run, "event.json");
      await page.setInputFiles("#event-file", file);
      await page.getByText("fit together").waitFor();
      assert.equal(await page.textContent("#event-outcome h2"), HOSTILE.repeat(7));
      assert.equal(await page.locator("#event-outcome .correction").count(), 4);
      // The browser's own dialog would keep the page from being printed here.
      await page.evaluate(() => {
        window.print = () => document.body.setAttribute("data-printed", "");
      });
      await page.getByRole("button", { name: "Print all sheets" }).click();
      await page.locator("[data-printed]").waitFor();
      await assertPrintsWhole(page, 3);
      assert.deepEqual(await wordsAndPieces(page), written);

      await page.getByRole("button", { name: "Back" }).click();
      await page.getByText("fit together").waitFor();
      await page.emulateMedia({ media: "print" });
      assert(await page.locator(".round-sheet").first().isHidden(), "the page prints as itself");
      await page.emulateMedia({ media: "screen" });

      const validEvent = JSON.parse(readFileSync(file, "utf8"));
      for (const [change, words] of [
        [{ candidates: validEvent.candidates.slice(1) }, "not the one stated"],
        [{ rounds: [{ ...validEvent.rounds[0], seed: "other" }] }, "the seed of round 1 gives"],
        [{ event_format: 4 }, "a later release"],
        [{ rounds: [null] }, "This is not an event file"],
      ]) {
        writeFileSync(file, JSON.stringify({ ...validEvent, ...Object(change) }));
        assert.equal(await page.inputValue("#event-file"), "", "so the same file can be chosen");
        await page.setInputFiles("#event-file", file);
        await page.locator("#event-outcome .failed").getByText(String(words)).waitFor();
      }
      assert.equal(await page.locator("#event-outcome button").count(), 0);
    },
    { hash: "#check" },
  );
}
