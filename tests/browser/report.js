// Opens the reports in Chromium, and runs the programs beside them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHROMIUM, chromium } from "./browsers.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true, isMobile: true };

/**
 * Returns the path of a file in the report of one of the runs that `run.sh` makes.
 * @param {string} run
 * @param {string} name
 */
export function reportFile(run, name) {
  assert(process.env.RUNS, "Run these tests through `make test-browser`");
  return path.join(process.env.RUNS, run, "report", name);
}

/**
 * Runs the run's program in the report's folder, and returns the JSON that it prints. The run
 * `site-pairs` stands for the built-in pairs.
 * @param {string} run
 * @param {string[]} words
 */
export function program(run, ...words) {
  const name = ["index", "site"].includes(run) ? "mbi-eval" : "mbi-asym";
  const readsValues = words[0] === "draw" || words[0] === "show" || words[1] === "new";
  const consensus = run === "index" && readsValues ? ["--consensus", "../consensus.csv"] : [];
  const source = run.startsWith("site") ? [] : ["--dir", "..", ...consensus];
  const all = [...words, ...source, "--json", "--quiet"];
  const cwd = reportFile(run === "site-pairs" ? "site" : run, "");
  const binary = path.join(process.env.BIN ?? "", name);
  return JSON.parse(execFileSync(binary, all, { cwd, encoding: "utf8", stdio: "pipe" }));
}

/**
 * Declares a test that gets a fresh page. The test fails on any console message, on any request to
 * another site, and on any dialog except the confirmation of a correction.
 * @callback PageTest
 * @param {string} name
 * @param {(page: Page) => Promise<void>} body
 * @param {BrowserContextOptions & { hash?: string }} [options]
 * @returns {void}
 */

/** @type {Promise<Browser> | undefined} */
let launched;
after(async () => (await launched)?.close());

/**
 * Returns a function that declares tests of one page of a run's report.
 * @param {string} run
 * @param {string} file The page, in that run's report.
 * @returns {PageTest}
 */
export function testsOf(run, file = "index.html") {
  const folder = pathToFileURL(reportFile(run, "")).href;
  const allRuns = pathToFileURL(process.env.RUNS ?? "").href;
  return (name, body, { hash = "", ...options } = {}) => {
    test(name, async (context) => {
      launched ??= chromium.launch(CHROMIUM);
      const viewport = { width: 1280, height: 900 };
      const browserContext = await (await launched).newContext({ viewport, ...options });
      context.after(() => browserContext.close());
      browserContext.setDefaultTimeout(20_000);
      const page = await browserContext.newPage();
      /** @type {string[]} */
      const faults = [];
      page.on("console", (message) => faults.push(`console: ${message.text()}`));
      page.on("pageerror", (error) => faults.push(`error: ${error.message}`));
      page.on("dialog", (dialog) => {
        if (/^(Void the draw of|Add \d)/.test(dialog.message())) return dialog.accept();
        faults.push(`dialog: ${dialog.message()}`);
        return dialog.dismiss();
      });
      page.on("request", (request) => {
        const isLocal = [allRuns, "blob:"].some((prefix) => request.url().startsWith(prefix));
        if (!isLocal) faults.push(`request: ${request.url()}`);
      });
      await page.goto(`${folder}/${file}${hash}`);
      assert.deepEqual(faults, []);
      await body(page);
      assert.deepEqual(faults, []);
    });
  };
}

/**
 * Goes to another page of the same report.
 * @param {Page} page
 * @param {string} link
 */
export function visit(page, link) {
  return page.goto(new URL(link, page.url()).href);
}

/**
 * Types a start into the look-up, and waits for it to show.
 * @param {Page} page
 * @param {string} name As in "SP 518" or "518/534".
 */
export async function lookUp(page, name) {
  await page.fill("#query", name);
  await viewerShows(page, name.replace(/^(\d+)\/\1$/, "SP $1"));
}

/**
 * Asserts that each part can be seen whole, with no scrolling.
 * @param {Page} page
 * @param {string[]} parts
 */
export async function assertOnScreen(page, ...parts) {
  const { width = 0, height = 0 } = page.viewportSize() ?? {};
  for (const part of parts) {
    const box = await page.locator(part).boundingBox();
    const fits = box && Math.min(box.x, box.y) >= 0 && box.x + box.width <= width;
    assert(fits && box.y + box.height <= height + 1, `${part}: ${JSON.stringify(box)}`);
  }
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
 * Returns the texts of one column of the table of starts, from the rows that are not hidden.
 * @param {Page} page
 * @param {number} number From 1.
 */
export function column(page, number) {
  return page.locator(`#starts tbody tr:not([hidden]) > :nth-child(${number})`).allTextContents();
}

/**
 * Returns the pieces that are drawn on the board, as the first field of a FEN.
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
