// Opens a report in Chromium, and holds the tests that every report must pass.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

const HOSTILE_NAME = "<script>alert(1)</script>";

function findChromium() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, "chromium")).find(existsSync);
  assert(found, "There is no chromium on PATH. Install it: apt-get install chromium");
  return found;
}

/**
 * A file of the report of one of the runs that `run.sh` makes.
 * @param {string} run
 * @param {string} name
 */
export function reportFile(run, name) {
  assert(process.env.RUNS, "Run these tests through `make test-browser`");
  return path.join(process.env.RUNS, run, "report", name);
}

/**
 * @callback PageTest A test of a fresh page. Any console message, dialog or request fails it.
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions & { hash?: string }} [options]
 * @returns {void}
 */

/**
 * @param {string} run
 * @param {string} file The page, in that run's report.
 * @returns {PageTest}
 */
export function testsOf(run, file = "index.html") {
  const address = pathToFileURL(reportFile(run, file)).href;
  /** @type {Browser} */
  let browser;
  before(async () => {
    const args = ["--disable-gpu", "--disable-quic"];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  after(() => browser?.close());

  return (name, body, { hash = "", ...options } = {}) => {
    test(name, async (context) => {
      const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
      context.after(() => page.close());
      /** @type {string[]} */
      const faults = [];
      page.on("console", (message) => faults.push(`console: ${message.text()}`));
      page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
      page.on("dialog", (dialog) => {
        faults.push(`dialog: ${dialog.message()}`);
        dialog.dismiss();
      });
      page.on("request", (request) => {
        const isOwn = request.url().split("#")[0] === address || request.url().startsWith("blob:");
        if (!isOwn) faults.push(`request: ${request.url()}`);
      });
      await page.goto(address + hash);
      assert.deepEqual(faults, []);
      await body(page);
      assert.deepEqual(faults, []);
    });
  };
}

/**
 * Waits for the viewer to show the start with this name.
 * @param {Page} page
 * @param {string} name
 */
export async function viewerShows(page, name) {
  await page.locator("#viewer").getByRole("heading", { name, exact: true }).waitFor();
}

/**
 * The texts of one column of the table of starts, from the rows that show.
 * @param {Page} page
 * @param {number} number From 1.
 */
export function column(page, number) {
  return page.locator(`#starts tbody tr:not([hidden]) > :nth-child(${number})`).allTextContents();
}

/**
 * The pieces that are drawn, as the first field of a FEN.
 * @param {Page} page
 */
export async function drawnBoard(page) {
  const squares = await page.locator("#board [data-square]").evaluateAll((all) =>
    all.map((square) => {
      const piece = square.querySelector("use");
      const kind = piece?.getAttribute("href")?.at(-1) ?? ".";
      return piece?.classList.contains("white") ? kind.toUpperCase() : kind;
    }),
  );
  const ranks = squares.join("").match(/.{8}/g) ?? [];
  return ranks.join("/").replace(/\.+/g, (gap) => String(gap.length));
}

/** @param {Page} page */
async function stepsThroughALine(page) {
  const start = (await page.inputValue("#fen")).split(" ")[0];
  assert.equal(await drawnBoard(page), start);
  const moves = await page.locator("#moves button").allTextContents();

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
  assert.equal(await page.textContent("#moves [aria-current]"), moves.at(-1));
  await page.getByLabel("First position").click();
  await page.locator("#moves button").last().click();
  assert.equal(await drawnBoard(page), end);
}

/** @param {Page} page */
async function sortsByValue(page) {
  const values = async () => (await column(page, 4)).map(Number).filter(Number.isFinite);
  const ascending = (await values()).sort((a, b) => a - b);
  const header = page.locator("#starts").getByRole("button", { name: "Value" });
  await header.click();
  assert.deepEqual(await values(), ascending);
  await header.press("Enter");
  assert.deepEqual(await values(), ascending.reverse());
  assert.equal(await page.textContent("[aria-sort=descending]"), "Value");
}

/** @param {PageTest} pageTest */
export function testWhatAllReportsDo(pageTest) {
  pageTest("steps through a line", stepsThroughALine);
  pageTest("sorts by value, both ways", sortsByValue);

  pageTest("an engine's name stays text", async (page) => {
    const hint = `Make the report with an engine named ${HOSTILE_NAME}`;
    assert.equal(await page.textContent("#engine"), HOSTILE_NAME, hint);
    assert((await page.title()).includes(HOSTILE_NAME));
    assert.equal(await page.locator("script").count(), 2);
  });

  pageTest(
    "fits a small phone, in the dark",
    async (page) => {
      const overflows = await page
        .locator("html, .list .scroller")
        .evaluateAll((all) => all.map((box) => box.scrollWidth - box.clientWidth));
      assert.deepEqual(overflows, [0, 0]);
    },
    { viewport: { width: 360, height: 640 }, colorScheme: "dark" },
  );

  pageTest(
    "a section's link, a reload and the copied link all keep the start",
    async (page) => {
      await page.getByRole("link", { name: "Method and data" }).click();
      await page.waitForFunction(
        () => document.getElementById("method")?.checkVisibility() && scrollY > 999,
      );
      await page.reload();
      const name = (await page.locator("#viewer h2, #viewer h3").first().innerText()).trim();
      assert.match(name, /^(SP 80|80\/80)$/);
      assert((await page.title()).startsWith(`${name} · `));
      await page.getByRole("button", { name: "Copy link" }).click();
      await page.getByRole("button", { name: "Copied" }).waitFor();
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /index.html#sp=80$/);
    },
    { hash: "#sp=80", permissions: ["clipboard-read", "clipboard-write"] },
  );

  pageTest("what is typed is shown at once, and after Enter the arrow keys step", async (page) => {
    const first = await page.textContent("#viewer-name");
    await page.fill("#query", "518");
    assert.match(await page.inputValue("#fen"), /^rnbqkbnr\/.*RNBQKBNR /);
    await page.fill("#query", first ?? "");
    for (const key of ["Enter", "ArrowRight"]) await page.keyboard.press(key);
    assert.match((await page.textContent("#step-name")) ?? "", /^1\. /);
  });

  pageTest("moves are copied with spaces between them", async (page) => {
    await page.locator("#moves").selectText();
    const copied = await page.evaluate(() => String(getSelection()));
    assert.match(copied, /^1\. \S+ \S+ 2\. \S+ \S+ /);
  });

  pageTest("text downloads are saved, and leave the page in place", async (page) => {
    for (const link of await page
      .locator(".downloads a")
      .filter({ hasText: /JSON|EPD|PGN/ })
      .all()) {
      const [download] = await Promise.all([page.waitForEvent("download"), link.click()]);
      const beside = fileURLToPath(new URL(download.suggestedFilename(), page.url()));
      assert(readFileSync(await download.path()).equals(readFileSync(beside)), beside);
    }
    assert(await page.isVisible("#viewer"));
  });

  pageTest(
    "every section's link and the placeholder show on the smallest phone",
    async (page) => {
      const edges = await page
        .locator("nav a")
        .evaluateAll((all) => all.map((link) => link.getBoundingClientRect().right));
      assert(Math.max(...edges) <= 320, `${edges}`);
      const colour = await page.$eval(
        "#query",
        (field) => getComputedStyle(field, "::placeholder").color,
      );
      assert.equal(colour, await page.$eval(".intro", (text) => getComputedStyle(text).color));
    },
    { viewport: { width: 320, height: 568 }, colorScheme: "dark" },
  );

  pageTest(
    "the whole board shows on a phone that lies on its side",
    async (page) => {
      const [board, bar] = await Promise.all(
        ["#board", "nav"].map((part) => page.locator(part).boundingBox()),
      );
      assert(
        board && bar && board.y >= bar.height && board.y + board.height <= 390,
        JSON.stringify(board),
      );
    },
    { viewport: { width: 844, height: 390 }, hash: "#sp=80" },
  );

  pageTest(
    "says when a link names no start",
    async (page) => assert(await page.isVisible("#viewer-problem")),
    { hash: "#sp=960" },
  );
}
