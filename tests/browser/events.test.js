// Running an event in the page. Its file is the program's own, and either goes on from the other's.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHROMIUM, chromium } from "./browsers.js";
import { PHONE, program, reportFile, testsOf } from "./report.js";

/** @import { Page } from "playwright-core" */

const NAME = 'Zürich <b>"open"';

/**
 * Fills a form, sends it, and waits for the page to have dealt with it.
 * @param {Page} page
 * @param {string} form
 * @param {Record<string, string>} fields
 */
async function send(page, form, fields) {
  await page.locator("#event-actions details").evaluate((all) => all.setAttribute("open", ""));
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`${form} [name=${name}]`);
    await (name === "round" ? field.selectOption(value) : field.fill(value));
  }
  await page.click(`${form} > button`);
  await page.getByText("Working…").waitFor({ state: "detached" });
}

/** @param {Page} page */
async function savedFile(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#event-save")]);
  return readFileSync(await download.path(), "utf8");
}

/**
 * @param {Page} page
 * @param {string} file
 */
async function resume(page, file) {
  await page.getByRole("link", { name: "Run an event" }).click();
  await page.locator("#resume-file").waitFor();
  await page.setInputFiles("#resume-file", file);
  await page.locator("#event-save:visible, #resume-outcome .note").waitFor();
}

for (const [run, filters] of Object.entries({
  site: ["--min-consensus", "50", "--exclude", "518,534"],
  hunt: ["--exclude", "518,534"],
})) {
  testsOf(run, "events.html")(
    `${run}: an event with corrections passes to the program and back, and equals the program's own`,
    async (page) => {
      const read = (/** @type {string} */ file) => readFileSync(reportFile(run, file), "utf8");
      const alone = (/** @type {string} */ command, /** @type {string[]} */ ...flags) =>
        program(run, "event", command, "alone.json", ...flags);

      if (run === "site") await page.check("#new-form [name=fairer-half]");
      await page.check("#new-form [name=not-classical]");
      await send(page, "#new-form", { name: NAME, rounds: "2" });
      const { list_hash } = alone("new", "--name", NAME, "--rounds", "2", ...filters);
      assert.equal(await page.innerText("#event-record .list-hash code"), list_hash);
      await send(page, "#round-form", { seed: "Lottery: 4 8 15" });
      alone("draw", "--seed", "Lottery: 4 8 15");
      assert.equal(await savedFile(page), read("alone.json"));

      await send(page, "#void-form", { round: "1", reason: "Seed leaked ♞" });
      await send(page, "#round-form", { seed: "lottery:4 8 15" });
      assert.match(await page.innerText("#round-outcome"), /only in spaces or case/);
      await page.check("[name=force]");
      await send(page, "#round-form", {});
      await send(page, "#extend-form", { rounds: "1" });
      alone("void", "--round", "1", "--reason", "Seed leaked ♞");
      alone("draw", "--seed", "lottery:4 8 15", "--force");
      alone("extend", "--rounds", "1");
      const fromPage = await savedFile(page);
      assert.equal(fromPage, read("alone.json"));

      writeFileSync(reportFile(run, "passed.json"), fromPage);
      for (const file of ["alone.json", "passed.json"]) {
        program(run, "event", "draw", file, "--seed", "second", "--round", "2");
        program(run, "event", "extend", file, "--rounds", "2");
        program(run, "event", "void", file, "--round", "1", "--reason", "Wrong board");
      }
      await resume(page, reportFile(run, "passed.json"));
      for (const [round, seed] of [
        ["1", "again"],
        ["3", "third"],
      ]) {
        assert.equal(await page.innerText("#round-draw"), `Draw round ${round}`);
        await send(page, "#round-form", { seed });
        alone("draw", "--seed", seed, "--round", round);
      }
      assert.equal(await savedFile(page), read("alone.json"));

      await resume(page, reportFile(run, "passed.json"));
      assert.match(await page.innerText("#resume-outcome"), /that this one lacks/);
    },
    { ...PHONE, hash: "#run" },
  );
}

testsOf("site", "events.html")(
  "a second tab follows a draw, and no new event replaces a stored one",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    const other = await page.context().newPage();
    await other.goto(page.url());
    await send(other, "#round-form", { seed: "x" });
    await page.getByRole("button", { name: "Draw round 2" }).waitFor();
    await page.getByRole("link", { name: "Run an event" }).click();
    await send(page, "#new-form", { name: "Open" });
    assert.match(await page.innerText("#new-outcome"), /keeps an event of this name/);
  },
  { hash: "#run" },
);

testsOf("site", "events.html")(
  "a browser that keeps nothing still runs the event, and says so",
  async (page) => {
    await page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new Error("The quota is used up");
      };
    });
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "x" });
    assert.match(await page.innerText("#event-kept"), /would not keep/);
    assert.equal(JSON.parse(await savedFile(page)).rounds.length, 1);
  },
  { hash: "#run" },
);

test("an event survives a closed browser", async () => {
  const profile = mkdtempSync(reportFile("site", "../profile"));
  /** @param {(page: Page) => Promise<void>} work */
  const withBrowser = async (work) => {
    const browser = await chromium.launchPersistentContext(profile, CHROMIUM);
    try {
      const page = await browser.newPage();
      await page.goto(`${pathToFileURL(reportFile("site", "events.html"))}#run`);
      await work(page);
    } finally {
      await browser.close();
    }
  };
  await withBrowser(async (page) => {
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "x" });
  });
  await withBrowser(async (page) => {
    await page.getByRole("link", { name: "Open", exact: true }).click();
    await page.getByRole("button", { name: "Draw round 2" }).waitFor();
  });
});
