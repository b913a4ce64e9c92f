// Finding pairs and back ranks, and what the pages of pairs say of a single pair.

import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { column, lookUp, PHONE, reportFile, testsOf, visit } from "./report.js";

const findTest = testsOf("site", "pairs/find.html");
const pairsTest = testsOf("site", "pairs/index.html");

findTest("an edge with a sign or in pawns is refused with the way to write it", async (page) => {
  assert.match(await page.innerText(".intro"), /100 is about a pawn/);
  for (const [fields, words] of [
    ["min-edge=-100", "has no sign"],
    ["max-edge=0.8", "0.8 pawns are 80"],
    ["min-edge=-120&max-edge=-80", "has no sign"],
  ]) {
    await visit(page, `#white=518&${fields}`);
    await page.locator("#find-status").getByText(words).waitFor();
    assert(await page.isHidden("#find-results"));
    assert(await page.isDisabled("#find-book"));
  }
});

findTest("many pairs are sorted and paged, and the book takes as many as it says", async (page) => {
  assert(await page.isDisabled("#find-book"));
  const edges = async () =>
    (await page.locator("#found b").allTextContents()).map((value) =>
      Math.abs(Number(value.replace("≈", ""))),
    );
  await page.fill("[name=white]", "518");
  await page.getByText("Page 1 of 20").waitFor();
  assert.equal(await page.innerText("#find-book"), "Save 960 pairs as a book (51 kB)");
  const first = await edges();
  await page.click("#find-next");
  await page.reload();
  await page.getByText("Page 2 of 20").waitFor();
  const both = [...first, ...(await edges())];
  assert.deepEqual(
    both,
    [...both].sort((a, b) => a - b),
  );
  assert.equal(both.length, 100);

  await page.fill("[name=take]", "7");
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Save 7 pairs" }).click(),
  ]);
  const book = readFileSync(await download.path(), "utf8")
    .trim()
    .split("\n");
  const listed = await page.locator("#found code").allTextContents();
  assert.deepEqual(
    book.map((line) => line.slice(0, 8)).sort(),
    listed.map((ranks) => ranks.slice(8)).sort(),
  );
  assert.deepEqual(await edges(), first.slice(0, 7));
});

pairsTest("a pair's value is in a download, and a searched pair has its line", async (page) => {
  await lookUp(page, "141/823");
  const value = Number(await page.innerText("#number-figure"));
  const searches = readFileSync(reportFile("site", "pairs/builtin-searches.csv"), "utf8");
  assert(searches.includes(`\n141,823,${value},1000000\n`));
  await lookUp(page, "605/276");
  assert((await page.locator("#moves a").count()) > 2);
});

pairsTest("a pair has only the notes that are true of it", async (page) => {
  await lookUp(page, "605/276");
  assert.match(await page.innerText("main"), /were a shortlist/);
  await lookUp(page, "123/777");
  assert.doesNotMatch(await page.innerText("main"), /shortlist|this report/i);
});

testsOf("site", "pairs/ranks.html")("the back ranks can be searched", async (page) => {
  await page.fill("#query", "RNBQKBNR");
  assert.deepEqual(await column(page, 2), ["518"]);
  await page.fill("#query", "place 3");
  assert.deepEqual(await column(page, 1), ["3"]);
});

testsOf("site", "ranking.html")(
  "a phone shows the places of the starts, and they can be filtered by good moves",
  async (page) => {
    assert(await page.getByRole("button", { name: "Place by consensus" }).isVisible());
    const expected = (await column(page, 7)).filter((cell) => Number.parseInt(cell, 10) >= 4);
    await page.selectOption("#good-moves", "4");
    await page.reload();
    assert(expected.length > 0 && expected.length < 960);
    assert.deepEqual(await column(page, 7), expected);
  },
  PHONE,
);

testsOf("book", "method.html")(
  "a hunt's downloads have one count, and true sizes",
  async (page) => {
    const labels = await page.locator(".downloads a").allTextContents();
    assert.equal(labels[0], "The 6 finds, as JSON");
    const ofTheHunt = labels.filter((label) => !/921,600|960 back ranks/.test(label));
    const counts = ofTheHunt.flatMap(
      (label) => /(\d+) (find|start|pair|search)/.exec(label)?.[1] ?? [],
    );
    assert.deepEqual(counts, ["6", "6"]);
    const kilobytes = Math.ceil(statSync(reportFile("book", "finds.json")).size / 1000);
    assert.equal(await page.innerText(".downloads td + td"), `${kilobytes} kB`);
  },
);
