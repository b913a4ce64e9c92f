// Tests of running an event in the page. The page and the program write the same file, and each can
// continue an event that the other began.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { CHROMIUM, chromium } from "./browsers.js";
import { resume, savedFile, secondTab, send } from "./organiser.js";
import { assertOnScreen, PHONE, program, reportFile, testsOf } from "./report.js";

/** @import { Page } from "playwright-core" */

const NAME = 'Zürich <b>"open"';

for (const [run, filters] of Object.entries({
  site: ["--min-consensus", "50", "--exclude", "518,534"],
  hunt: ["--exclude", "518,534"],
})) {
  testsOf(run, "events.html")(
    `${run}: an event with corrections passes to the program and back, and equals the program's own`,
    async (page) => {
      const read = (/** @type {string} */ file) => readFileSync(reportFile(run, file), "utf8");
      const programOnly = (/** @type {string} */ command, /** @type {string[]} */ ...flags) =>
        program(run, "event", command, "alone.json", ...flags);

      if (run === "site") await page.check("#new-form [name=fairer-half]");
      await page.check("#new-form [name=not-classical]");
      await send(page, "#new-form", { name: NAME, rounds: "2" });
      const { list_hash } = programOnly("new", "--name", NAME, "--rounds", "2", ...filters);
      assert.equal(await page.innerText("#event-record .list-hash code"), list_hash);
      await send(page, "#round-form", { seed: "Lottery: 4 8 15" });
      programOnly("draw", "--seed", "Lottery: 4 8 15");
      assert.equal(await savedFile(page), read("alone.json"));

      await send(page, "#void-form", { round: "1", reason: "Seed leaked ♞" });
      await send(page, "#round-form", { seed: "lottery:4 8 15" });
      assert.match(await page.innerText("#round-outcome"), /only in spaces or case/);
      await page.check("#round-form [name=force]");
      await send(page, "#round-form", {});
      await send(page, "#extend-form", { rounds: "1" });
      programOnly("void", "--round", "1", "--reason", "Seed leaked ♞");
      programOnly("draw", "--seed", "lottery:4 8 15", "--force");
      programOnly("extend", "--rounds", "1");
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
        programOnly("draw", "--seed", seed, "--round", round);
      }
      assert.equal(await savedFile(page), read("alone.json"));

      await resume(page, reportFile(run, "passed.json"));
      assert.match(await page.innerText("#resume-outcome"), /that this file lacks/);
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
    assert.match(await page.innerText("#new-outcome"), /event of this name is already stored/);
  },
  { hash: "#run" },
);

testsOf("site", "events.html")(
  "a browser that stores nothing still runs the event, and says so",
  async (page) => {
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new Error("The quota is used up");
      };
    });
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "x" });
    assert.match(await page.innerText("#event-kept"), /could not store/);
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

const eventTest = testsOf("site", "events.html");

eventTest(
  "a void and a seed stay with the round for which they were meant",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    for (const seed of ["a", "b", "c"]) await send(page, "#round-form", { seed });
    await page.selectOption("#void-round", "2");
    await page.fill("#round-form [name=seed]", "for round 4");
    const other = await secondTab(page);
    await other.getByRole("link", { name: "Run an event" }).click();
    await send(other, "#new-form", { name: "Blitz" });
    await send(other, "#round-form", { seed: "x" });
    assert.equal(await page.inputValue("#round-form [name=seed]"), "for round 4");

    await other.goto(page.url());
    await send(other, "#round-form", { seed: "d" });
    await page.getByRole("button", { name: "Draw round 5" }).waitFor();
    assert.equal(await page.inputValue("#round-form [name=seed]"), "");
    const [question] = await Promise.all([
      page.waitForEvent("dialog"),
      send(page, "#void-form", { reason: "Leaked" }),
    ]);
    assert.match(question.message(), /of \d+ for round 2 of “Open”/);
    assert.match(await page.innerText("#event-record"), /round 2 is void.*had the seed: b/s);

    await page.fill("#round-form [name=seed]", "for Open");
    await page.getByRole("link", { name: "Run an event" }).click();
    await page.getByRole("link", { name: "Blitz" }).click();
    await page.getByRole("heading", { name: "Blitz" }).waitFor();
    assert.equal(await page.inputValue("#round-form [name=seed]"), "");
    assert.match(await page.title(), /^Blitz · /);
  },
  { hash: "#run" },
);

eventTest(
  "the hall and a sheet follow draws and voids in another tab",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "a" });
    const [hall] = await Promise.all([
      page.context().waitForEvent("page"),
      page.click("#event-hall"),
    ]);
    await hall.reload();
    await hall.getByRole("heading", { name: "Round 1" }).waitFor();
    await assertOnScreen(hall, "#hall-board", "#hall-event", "#hall-start");
    assert(((await hall.locator("#hall-board").boundingBox())?.height ?? 0) > 690);
    assert.equal(await hall.locator("#hall-board use").count(), 32);
    assert.doesNotMatch(await hall.innerText("body"), /MBI|onsensus|Seed/);

    await send(page, "#round-form", { seed: "b" });
    await hall.getByRole("heading", { name: "Round 2" }).waitFor();
    const sheet = await secondTab(page);
    await sheet.getByRole("button", { name: "Print the sheet of round 2" }).click();
    await sheet.locator(".round-sheet").waitFor();
    await send(page, "#void-form", { round: "2", reason: "Leaked" });
    for (const tab of [hall, sheet]) await tab.getByText(/draw is void/).waitFor();
    assert.equal(await hall.locator("#hall-board use").count(), 0);
    assert.equal(await sheet.locator(".round-sheet").count(), 0);
  },
  { hash: "#run", viewport: { width: 1280, height: 720 } },
);

eventTest(
  "a blank or used name is refused, and no field has autocorrection",
  async (page) => {
    await send(page, "#new-form", { name: " " });
    assert.match(await page.innerText("#new-outcome"), /Give the event a name/);
    await send(page, "#new-form", { name: "Open" });
    await page.getByRole("link", { name: "Run an event" }).click();
    await page.check("#new-form [name=fairer-half]");
    await send(page, "#new-form", { name: "open " });
    assert.match(await page.innerText("#new-outcome"), /event of this name is already stored/);
    assert.equal(await page.locator("input:not([type], [autocorrect=off])").count(), 0);
  },
  { hash: "#run" },
);

eventTest(
  "each draw saves its file, and a full storage never offers a round again",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    await page.evaluate(() => {
      IDBObjectStore.prototype.put = () => {
        throw new Error("The quota is used up");
      };
    });
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      send(page, "#round-form", { seed: "x" }),
    ]);
    await page.reload();
    await page.locator("#resume-outcome").getByText("Open its latest file").waitFor();
    await resume(page, await download.path());
    await page.getByRole("button", { name: "Draw round 2" }).waitFor();
  },
  { hash: "#run" },
);

eventTest(
  "a plain draw has a link",
  async (page) => {
    await page.check("#draw-form [name=fairer-half]");
    await send(page, "#draw-form", { seed: "Lottery: 4 & 8" });
    const drawn = await page.innerText("#draw-outcome");
    await page.reload();
    await page.locator("#draw-outcome a").waitFor();
    assert.equal(await page.innerText("#draw-outcome"), drawn);
    assert(await page.isChecked("#draw-form [name=fairer-half]"));
  },
  { hash: "#draw" },
);

eventTest(
  "a check of a file with a round deleted gives the program's cause",
  async (page) => {
    program("site", "event", "new", "cut.json", "--rounds", "3");
    for (const seed of ["a", "b", "c"])
      program("site", "event", "draw", "cut.json", "--seed", seed);
    const event = JSON.parse(readFileSync(reportFile("site", "cut.json"), "utf8"));
    event.rounds.splice(1, 1);
    writeFileSync(reportFile("site", "cut.json"), JSON.stringify(event));
    await page.setInputFiles("#event-file", reportFile("site", "cut.json"));
    const cause = "round 3 stands where round 2 is missing";
    await page.getByText(cause).waitFor();
    assert.throws(() => program("site", "event", "check", "cut.json"), { stdout: RegExp(cause) });
  },
  { hash: "#check" },
);
