// The ranking and the search box of an index with all 960 starts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { column, drawnBoard, lookUp, reportFile, testsOf, viewerShows } from "./report.js";

const pageTest = testsOf("index");
const rankingTest = testsOf("index", "ranking.html");

rankingTest("the ranking is searched by number, back rank, FEN and place", async (page) => {
  const places = await column(page, 5);
  assert.equal(places.length, 960);
  /** @param {string} query */
  const find = async (query) => {
    await page.fill("#query", query);
    return column(page, 1);
  };
  assert.deepEqual(await find("0"), ["0"]);
  assert.deepEqual(await find("rnbqkbnr"), ["518"]);
  assert.deepEqual(await find("rnbkqbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w KQkq - 0 1"), ["534"]);
  assert.equal((await find("?K")).length, 108, "the starts with the king on the b-file");
  assert.deepEqual(await find("960"), []);
  assert.deepEqual(await find("(["), []);
  await find("rank 12");
  const [twelfth] = places
    .sort((a, b) => Number(a.replace("=", "")) - Number(b.replace("=", "")))
    .slice(11);
  assert.deepEqual(new Set(await column(page, 5)), new Set([twelfth]));
  assert.equal((await find("")).length, 960);

  await find("959");
  await page.keyboard.press("Enter");
  await viewerShows(page, "SP 959");
  await page.fill("#query", "?K");
  await page.keyboard.press("Enter");
  await page.getByText("Showing 108 of 960").waitFor();
});

rankingTest("the keyboard picks a start, and leaves the table with one Tab", async (page) => {
  const numbers = await column(page, 1);
  await page.locator("#starts thead button").last().focus();
  for (const key of ["Tab", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator("footer :focus").count(), 1);
  for (const key of ["Shift+Tab", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  await viewerShows(page, `SP ${numbers[2]}`);
});

rankingTest("sorting by the MBI or the consensus goes by the unrounded figure", async (page) => {
  /** @type {{ positions: { sp: number, eval_cp: number, consensus_cp: number }[] }} */
  const { positions } = JSON.parse(readFileSync(reportFile("index", "index.json"), "utf8"));
  for (const [name, field] of /** @type {const} */ ([
    ["MBI", "eval_cp"],
    ["Consensus", "consensus_cp"],
  ])) {
    await page.locator("#starts").getByRole("button", { name, exact: true }).click();
    const distances = (await column(page, 1)).map((sp) => Math.abs(positions[Number(sp)][field]));
    assert(
      distances.every((distance, at) => distance <= (distances[at - 1] ?? Infinity)),
      name,
    );
  }
});

testsOf("index", "method.html")("a bar of one start can be seen", async (page) => {
  const bars = await page
    .locator("#distribution rect")
    .evaluateAll((all) =>
      all.map((bar) => [bar.getBoundingClientRect().height, getComputedStyle(bar).stroke]),
    );
  assert(
    bars.length > 0 && bars.every(([height, stroke]) => Number(height) >= 2 && stroke === "none"),
  );
});

pageTest(
  "a start's link shows its board, its mirror and the FEN that Lichess knows",
  async (page) => {
    const board = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR";
    await viewerShows(page, "SP 518");
    assert.equal(await drawnBoard(page), board);
    assert.equal(
      await page.getAttribute("#lichess", "href"),
      `https://lichess.org/analysis/chess960/${board}_w_KQkq_-_0_1`,
    );
    await page.click("#mirror");
    await viewerShows(page, "SP 534");
    await page.goBack();
    await viewerShows(page, "SP 518");
  },
  { hash: "#sp=518" },
);

pageTest("Back undoes one whole entry, however it was typed", async (page) => {
  await page.locator("#query").pressSequentially("123");
  await viewerShows(page, "SP 123");
  for (let digit = 0; digit < 3; digit++) await page.keyboard.press("Backspace");
  await page.keyboard.type("456\n");
  await viewerShows(page, "SP 456");
  await lookUp(page, "SP 7");
  for (const name of ["SP 456", "SP 123", "SP 518"]) {
    await page.goBack();
    await viewerShows(page, name);
  }
});

pageTest(
  "a number that is too large leaves the board as it was, until a start is chosen",
  async (page) => {
    for (const typed of ["960", "1000"]) {
      await page.fill("#query", "");
      await page.keyboard.type(typed);
      await viewerShows(page, "SP 80");
      assert.match(await page.innerText("#finder-status"), /0 to 959/);
    }
    await page.click("#random");
    assert.equal(await page.innerText("#finder-status"), "");
  },
  { hash: "#sp=80" },
);

pageTest("reads a position in each way that the programs do", async (page) => {
  const file = new URL("../../crates/mbi-positions/tests/typed.json", import.meta.url);
  /** @type {Record<string, string | null>} */
  const cases = JSON.parse(readFileSync(file, "utf8"));
  for (const [typed, pair] of Object.entries(cases)) {
    await lookUp(page, "SP 7");
    await page.fill("#query", typed);
    await page.keyboard.press("Enter");
    if (pair) await viewerShows(page, pair.replace(/^(\d+)\/\1$/, "SP $1"));
    else {
      await page.locator("#finder-status .note, #starts").first().waitFor();
      if (page.url().includes("ranking")) await page.goBack();
      await viewerShows(page, "SP 7");
    }
  }
});
