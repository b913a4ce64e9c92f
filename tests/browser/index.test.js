// The report of an index with all 960 starts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { column, drawnBoard, testsOf, testWhatAllReportsDo, viewerShows } from "./report.js";

const pageTest = testsOf("index");
testWhatAllReportsDo(pageTest);

pageTest("searches by number, back rank, FEN and rank", async (page) => {
  const ranks = await column(page, 1);
  assert.equal(ranks.length, 960);
  /** @param {string} query */
  const find = async (query) => {
    await page.fill("#query", query);
    return column(page, 2);
  };
  assert.deepEqual(await find("0"), ["0"]);
  assert.deepEqual(await find("rnbqkbnr"), ["518"]);
  assert.deepEqual(await find("rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1"), ["534"]);
  assert.equal((await find("?K")).length, 108, "the starts with the king on the b-file");
  assert.deepEqual(await find("960"), []);
  assert.deepEqual(await find("(["), []);
  await find("rank 12");
  assert.deepEqual(new Set(await column(page, 1)), new Set([ranks[11]]));
  assert.equal((await find("")).length, 960);

  await find("959");
  await page.keyboard.press("Enter");
  await viewerShows(page, "SP 959");
});

pageTest(
  "a start's link shows its board, figures, FEN and mirror",
  async (page) => {
    const board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    await viewerShows(page, "SP 518");
    assert.equal(await drawnBoard(page), board);
    const [, , , value, mbi, consensus] = await page.locator("tr.current > *").allTextContents();
    const figures = await page.locator("#viewer .figure").allTextContents();
    assert.deepEqual(figures, [mbi, value, ...consensus.split(" ")]);
    assert.equal(
      await page.getAttribute("#lichess", "href"),
      `https://lichess.org/analysis/chess960/${board}_w_HAha_-_0_1`,
    );

    await page.click("#copy");
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, `${board} w HAha - 0 1`);

    await page.click("#viewer-mirror a");
    await viewerShows(page, "SP 534");
    await page.goBack();
    await viewerShows(page, "SP 518");
  },
  { hash: "#sp=518", permissions: ["clipboard-read", "clipboard-write"] },
);

pageTest("the keyboard picks a start, and leaves the table with one Tab", async (page) => {
  const numbers = await column(page, 2);
  await page.locator("#starts thead button").last().focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "Enter"]) await page.keyboard.press(key);
  await viewerShows(page, `SP ${numbers[2]}`);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator("#viewer :focus").count(), 1);
});

pageTest("sorting by the index puts its ties in order of value", async (page) => {
  await page.locator("#starts").getByRole("button", { name: "MBI" }).click();
  const distances = (await column(page, 4)).map((value) => Math.abs(Number(value)));
  assert.deepEqual(
    distances,
    [...distances].sort((a, b) => b - a),
  );
});

pageTest("a bar of one start can be seen", async (page) => {
  const bars = await page
    .locator("#distribution rect")
    .evaluateAll((all) =>
      all.map((bar) => [bar.getBoundingClientRect().height, getComputedStyle(bar).stroke]),
    );
  assert(
    bars.length > 0 && bars.every(([height, stroke]) => Number(height) >= 2 && stroke === "none"),
  );
});

pageTest("reads a position in each way that the programs do", async (page) => {
  const file = new URL("../../crates/mbi-positions/tests/typed.json", import.meta.url);
  /** @type {Record<string, string | null>} */
  const cases = JSON.parse(readFileSync(file, "utf8"));
  for (const [typed, pair] of Object.entries(cases)) {
    await page.evaluate(
      (text) =>
        new Promise((shown) => {
          addEventListener("hashchange", shown, { once: true });
          location.hash = `${new URLSearchParams({ pair: text })}`;
        }),
      typed,
    );
    const name = (await page.isVisible("#viewer-problem"))
      ? null
      : await page.textContent("#viewer-name");
    assert.equal(name, pair?.replace(/^(\d+)\/\1$/, "SP $1") ?? null, typed);
    if (pair !== "518/518") continue;
    await page.fill("#query", typed);
    assert.deepEqual(await column(page, 2), ["518"], typed);
  }
});
