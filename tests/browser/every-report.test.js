// Tests of what reports of starts and reports of pairs have in common.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { assertOnScreen, column, drawnBoard, testsOf, viewerShows, visit } from "./report.js";

/** @import { Page } from "playwright-core" */

const HOSTILE_NAME = "<script>alert(1)</script>";
const PAGES = ["index.html", "ranking.html", "events.html", "method.html"];

/** @param {Page} page */
async function stepsThroughALine(page) {
  await page.locator("#viewer").waitFor();
  const start = (await page.inputValue("#fen")).split(" ")[0];
  assert.equal(await drawnBoard(page), start);
  const moves = await page.locator("#moves a").allTextContents();

  await page.getByLabel("Next move").click();
  assert.equal(await page.textContent("#step-name"), moves[0]);
  assert.notEqual(await drawnBoard(page), start);
  const target = /[a-h][1-8]$/.exec(moves[0])?.[0];
  if (target) assert.equal(await page.locator(`[data-square=${target}] .white`).count(), 1);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await drawnBoard(page), start);

  await page.getByLabel("Last position").click();
  const end = await drawnBoard(page);
  await page.keyboard.press("ArrowRight");
  await page.reload();
  assert.equal(await page.textContent("#moves [aria-current]"), moves.at(-1));
  await page.getByLabel("First position").click();
  await page.locator("#moves a").last().click();
  await page.locator("#step-last[aria-disabled=true]").waitFor();
  assert.equal(await drawnBoard(page), end);

  await page.locator("#moves").selectText();
  assert.match(await page.evaluate(() => String(getSelection())), /^1\. \S+ \S+ 2\. \S+ \S+ /);
}

/** @param {Page} page */
async function assertAccessible(page) {
  await page.evaluate(axe.source);
  /** @type {import("axe-core").AxeResults} */
  const { violations } = await page.evaluate(
    "axe.run({ preload: false, resultTypes: ['violations'] })",
  );
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
    page.url(),
  );
}

for (const [run, { pages, valueColumn }] of Object.entries({
  index: { pages: PAGES, valueColumn: 6 },
  pairs: { pages: [...PAGES, "map.html", "find.html", "ranks.html"], valueColumn: 4 },
})) {
  const pageTest = testsOf(run);
  pageTest(`${run}: steps through a line, and each step has a link`, stepsThroughALine);

  testsOf(run, "ranking.html")(
    `${run}: sorts by value, and a row opens its start`,
    async (page) => {
      const values = async () => (await column(page, valueColumn)).map(Number);
      const ascending = (await values()).sort((a, b) => a - b);
      const header = page.locator("#starts").getByRole("button", { name: "Value" });
      await header.click();
      assert.deepEqual(await values(), ascending);
      await header.press("Enter");
      assert.deepEqual(await values(), ascending.reverse());
      const name = await page.locator("#starts tbody a").first().innerText();
      await page.locator("#starts tbody code").first().click();
      await viewerShows(page, run === "index" ? `SP ${name}` : name);
    },
  );

  pageTest(
    `${run}: each page fits the smallest phone, keeps an engine's name as text, and names its licences`,
    async (page) => {
      for (const file of pages) {
        await visit(page, file);
        assert((await page.title()).includes(HOSTILE_NAME));
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, file);
        for (const licence of ["CC BY 4.0", "GNU GPL"]) {
          assert(await page.getByRole("link", { name: licence }).isVisible());
        }
      }
    },
    { viewport: { width: 320, height: 568 } },
  );

  pageTest(
    `${run}: the copied link and FEN are those of the board`,
    async (page) => {
      await viewerShows(page, "SP 80");
      assert((await page.title()).startsWith("SP 80 · "));
      for (const [id, copied] of Object.entries({
        "copy-link": /index.html#sp=80&side=black$/,
        copy: /^bbnnrkrq\/.*\/BBNNRKRQ w GEge - 0 1$/,
      })) {
        await page.click(`#${id}`);
        await page.locator(`#${id}:text("Copied")`).waitFor();
        assert.match(await page.evaluate(() => navigator.clipboard.readText()), copied);
      }
    },
    { hash: "#sp=80&side=black", permissions: ["clipboard-read", "clipboard-write"] },
  );

  testsOf(run, "method.html")(`${run}: text downloads are saved from the disk`, async (page) => {
    const links = await page
      .locator(".downloads a")
      .filter({ hasText: /JSON|EPD|PGN/ })
      .all();
    assert(links.length >= 3);
    for (const link of links) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      const beside = fileURLToPath(new URL(download.suggestedFilename(), page.url()));
      assert(readFileSync(await download.path()).equals(readFileSync(beside)), beside);
    }
  });

  pageTest(
    `${run}: the whole board shows on a phone in landscape`,
    async (page) => {
      await viewerShows(page, "SP 80");
      await assertOnScreen(page, "#board", "#viewer-sentence");
    },
    { viewport: { width: 844, height: 390 }, hash: "#sp=80" },
  );

  pageTest(
    `${run}: says when a link names no start`,
    (page) => page.locator("#viewer-status").getByText("0 to 959").waitFor(),
    { hash: "#sp=960" },
  );

  pageTest(
    `${run}: tables, plots and downloads show without JavaScript`,
    async (page) => {
      assert(await page.locator("a[download]").first().isVisible());
      await page.getByRole("link", { name: "The ranking", exact: true }).click();
      await page.locator("#starts tbody tr").first().waitFor();
      await page.getByRole("link", { name: "Method" }).click();
      await page.locator("#validation .chart circle").first().waitFor();
    },
    { javaScriptEnabled: false },
  );
}

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  testsOf("site")(
    `axe-core finds no violation on any page, in the ${colorScheme}`,
    async (page) => {
      const site = page.url();
      for (const [link, ready] of [
        [
          "index.html#sp=80&move=e2e4&reply=g7g6&explain=number&side=black&moves=all&details=search",
          "#reply-list a",
        ],
        ["ranking.html#find=RNB", "#finder"],
        ["../../index/report/method.html", "#playouts"],
        ["pairs/index.html", "#viewer"],
        ["pairs/ranking.html", "#starts"],
        ["pairs/index.html#setup=RNBQKBNRRN", "#setup"],
        ["pairs/find.html#white=518&min-edge=90", "#found a"],
        ["pairs/ranks.html", "#starts"],
        ["pairs/map.html", "#map-link:text('/')"],
        ["../../pairs/report/method.html", "#coverage"],
        ["events.html", "#task-links"],
        ["events.html#check", "#event-file"],
        ["events.html#draw&seed=x&count=2", "#draw-outcome svg"],
        ["events.html#run", "#new-form"],
      ]) {
        await page.goto(new URL(link, site).href);
        await page.locator(ready).first().waitFor();
        for (const closed of await page.locator("summary:visible").all()) await closed.click();
        await assertAccessible(page);
      }
      await page.fill("#new-form [name=name]", "Open");
      await page.click("#new-form button");
      await page.fill("#round-form [name=seed]", "x");
      await page.click("#round-draw");
      await page.click("#event-actions summary");
      await assertAccessible(page);
      await page.goto(
        new URL((await page.getAttribute("#event-hall", "href")) ?? "", page.url()).href,
      );
      await page.locator("#hall").waitFor();
      await assertAccessible(page);
      await page.goBack();
      await page.evaluate("window.print = () => {}");
      await page.getByRole("button", { name: "Print the sheet of round 1" }).click();
      await assertAccessible(page);
    },
    {
      colorScheme,
      bypassCSP: true,
      viewport: { width: colorScheme === "dark" ? 390 : 1280, height: 720 },
    },
  );
}
