// Each view of a draw or an event follows from its address, and says what it cannot show.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { resume, savedFile, secondTab, send } from "./organiser.js";
import { PHONE, program, reportFile, testsOf, visit } from "./report.js";

/** @import { Page } from "playwright-core" */

const eventTest = testsOf("site", "events.html");

/**
 * Presses a round's button for the hall, and gives the window that opens.
 * @param {Page} page
 * @param {number} round
 */
async function openHall(page, round) {
  const [hall] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByLabel(`Show round ${round} to the hall`).click(),
  ]);
  await hall.getByRole("heading", { name: `Round ${round}` }).waitFor();
  return hall;
}

/**
 * Prints, reloads, and checks that the sheet is still there.
 * @param {Page} page
 * @param {number} round
 */
async function printAndReload(page, round) {
  await page.evaluate("window.print = () => {}");
  await page.getByLabel(`Print the sheet of round ${round}`).click();
  const sheet = await page.innerText(".round-sheet");
  await page.reload();
  assert.equal(await page.innerText(".round-sheet"), sheet);
  return sheet;
}

eventTest(
  "a named plain draw lasts through a reload, its sheet and Back, and the hall shows it",
  async (page) => {
    await send(page, "#draw-form", { seed: "x", count: "2", event: "Club night" });
    const drawn = await page.innerText("#draw-outcome");
    const second = await page.locator("#draw-outcome a").last().innerText();
    const board = await page.locator("#draw-outcome svg").boundingBox();
    assert(board && board.width > 300);
    await page.getByRole("link", { name: "Draw one start" }).click();
    await page.reload();
    await page.locator("#draw-outcome svg").waitFor();
    assert.equal(await page.innerText("#draw-outcome"), drawn);

    assert.match(await printAndReload(page, 2), RegExp(`^Club night.*SP ${second} `, "s"));
    await page.goBack();
    await page.locator("#draw-outcome svg").waitFor();
    assert.equal(await page.innerText("#draw-outcome"), drawn);

    const hall = await openHall(page, 2);
    assert.match(await hall.innerText("#hall"), RegExp(`^Club night.*SP ${second} `, "s"));
  },
  { ...PHONE, hash: "#draw" },
);

eventTest(
  "each round has a button for the hall, which keeps to one window",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    for (const seed of ["a", "b", "c"]) await send(page, "#round-form", { seed });
    const hall = await openHall(page, 1);
    await page.getByLabel("Show round 3 to the hall").click();
    await hall.getByRole("heading", { name: "Round 3" }).waitFor();
    await hall.getByRole("link", { name: "Round 2" }).click();
    await hall.getByRole("heading", { name: "Round 2" }).waitFor();
    const second = await page.locator("#event-record li a").nth(1).innerText();
    assert.match(await hall.innerText("#hall-start"), RegExp(`^SP ${second} `));
  },
  { hash: "#run" },
);

eventTest(
  "sheets and the hall give the true cause when they have no round",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "a" });
    const other = await secondTab(page);
    const link = new URL(page.url()).hash;
    for (const [round, cause] of [
      ["2", "Round 2 is not drawn yet."],
      ["9", "There is no round 9."],
    ]) {
      await visit(page, `${link}&sheets=${round}`);
      await page.locator("#sheets").getByText(cause).waitFor();
    }
    await visit(page, `${link}&hall=1`);
    await page.locator("#hall-board use").first().waitFor();
    await other.click("#event-actions summary");
    await other.click("#event-forget");
    await page.locator("#hall").getByText("not stored in this browser").waitFor();
    assert.equal(await page.locator("form:visible, #hall-board:visible").count(), 0);
  },
  { hash: "#run" },
);

testsOf("site", "pairs/events.html")(
  "the form of pairs says what it draws from, and when a filter widens that",
  async (page) => {
    const { candidates } = program("site-pairs", "draw");
    await page.getByRole("heading", { name: "Draw one pair" }).waitFor();
    assert.equal(
      await page.innerText("#draw-form output"),
      `Pairs to draw from: ${candidates}. All are even, which is within 10 cp of zero.`,
    );
    await page.click("#draw-form summary");
    await page.fill("#draw-form [name=max-edge]", "30");
    const wider = program("site-pairs", "draw", "--max-edge", "30").candidates;
    assert.match(
      await page.innerText("#draw-form output"),
      RegExp(`: ${wider}\\. Not even: ${wider - candidates} of them.*otherwise leaves out`),
    );
  },
  { hash: "#draw" },
);

eventTest(
  "starts have no filter by draw rate, and a link with one draws nothing",
  async (page) => {
    await page.getByText("cannot use “draw-rate=0-90” from the link").waitFor();
    assert.equal(await page.locator("[name=draw-rate], #draw-outcome a").count(), 0);
  },
  { hash: "#draw&draw-rate=0-90&seed=x&count=1" },
);

eventTest(
  "a seed that cannot be typed again must be forced, in the page and in the program",
  async (page) => {
    for (const seed of ["Lottery 4 ", "e\u0301te\u0301"]) {
      await send(page, "#draw-form", { seed });
      assert.match(await page.innerText("#draw-outcome"), /stray space/);
      assert.throws(() => program("site", "draw", "--seed", seed), /stray space.*--force/s);
    }
    await page.check("#draw-form [name=force]");
    await send(page, "#draw-form", {});
    await page.reload();
    const { drawn, command } = program("site", "draw", "--seed", "e\u0301te\u0301", "--force");
    assert.equal(await page.innerText("#draw-outcome a"), drawn[0].name);
    assert.match(command, / --force/);

    await visit(page, "#run");
    await send(page, "#new-form", { name: "Open" });
    await send(page, "#round-form", { seed: "first " });
    assert.match(await page.innerText("#round-outcome"), /stray space/);
    await page.check("#round-form [name=force]");
    await send(page, "#round-form", {});
    writeFileSync(reportFile("site", "forced.json"), await savedFile(page));
    const { faults, rounds } = program("site", "event", "check", "forced.json");
    assert.deepEqual([faults, rounds[0].seed], [[], "first "]);
  },
  { hash: "#draw" },
);

eventTest(
  "a check names its file and all that it cannot check, and a failure looks different",
  async (page) => {
    const file = reportFile("site", "checked.json");
    program("site", "event", "new", file, "--rounds", "3");
    program("site", "event", "draw", file, "--seed", "a");
    const colour = () => page.$eval(".verdict", (box) => getComputedStyle(box).backgroundColor);
    await page.setInputFiles("#event-file", file);
    const verdict = await page.innerText(".passed");
    for (const words of ["checked.json", "last draw", "reasons", "planned", "name", "values"]) {
      assert(verdict.includes(words), words);
    }
    const passed = await colour();
    assert.match(await printAndReload(page, 1), /Round 1/);

    await page.goBack();
    writeFileSync(file, readFileSync(file, "utf8").replace('"seed": "a"', '"seed": "b"'));
    await page.setInputFiles("#event-file", file);
    assert.match(await page.innerText(".failed"), /checked.json does not pass/);
    assert.notEqual(await colour(), passed);
  },
  { hash: "#check" },
);

eventTest(
  "the page asks before it replaces an event or adds rounds, and each file has its own name",
  async (page) => {
    await send(page, "#new-form", { name: "Open" });
    const other = await secondTab(page);
    /** @type {string[]} */
    const questions = [];
    other.removeAllListeners("dialog");
    other.on("dialog", (dialog) => {
      questions.push(dialog.message());
      return dialog.dismiss();
    });
    await send(other, "#extend-form", { rounds: "11" });
    program("site", "event", "new", "namesake.json", "--rounds", "9", "--name", "Open");
    await resume(other, reportFile("site", "namesake.json"));
    assert.match(
      questions.join("\n"),
      /^Add 11 rounds.* 16 in all.*\nReplace .* 5 rounds.* 9 rounds/,
    );
    assert.equal(JSON.parse(await savedFile(page)).planned_rounds, 5);

    for (const [form, fields, name] of /** @type {const} */ ([
      ["#round-form", { seed: "a" }, "Open-1-of-5-drawn.json"],
      ["#void-form", { round: "1", reason: "Leaked" }, "Open-0-of-5-drawn-1-void.json"],
      ["#extend-form", { rounds: "1" }, "Open-0-of-6-drawn-1-void.json"],
    ])) {
      const [file] = await Promise.all([page.waitForEvent("download"), send(page, form, fields)]);
      assert.equal(file.suggestedFilename(), name);
    }
  },
  { hash: "#run" },
);

eventTest(
  "an event that is kept in localStorage opens with its draws",
  async (page) => {
    program("site", "event", "new", "kept.json", "--rounds", "3", "--name", "Kept");
    const { list_hash } = program("site", "event", "draw", "kept.json", "--seed", "a");
    const text = readFileSync(reportFile("site", "kept.json"), "utf8");
    const key = `chess960-balance event ${list_hash.slice(0, 16)} Kept`;
    await page.evaluate((item) => localStorage.setItem(item.key, item.text), { key, text });
    await page.reload();
    await page.getByRole("link", { name: "Kept" }).click();
    assert.equal(await savedFile(page), text);
  },
  { hash: "#run" },
);

eventTest("an event is made, drawn, extended and printed by keyboard alone", async (page) => {
  /** @type {(part: string, text?: string) => Promise<void>} */
  const tabTo = async (part, text = "\n") => {
    await page.locator(part).waitFor();
    for (let presses = 0; !(await page.locator(`${part}:focus`).count()); presses++) {
      assert(presses < 40, `Tab never reaches ${part}`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.type(text);
  };
  await page.evaluate("window.print = () => {}");
  await tabTo("#task-links [href='#run']");
  await tabTo("#new-form [name=name]", "Open\n");
  await tabTo("#round-form [name=seed]", "a\n");
  await page.getByText("Rounds drawn: 1 of 5").waitFor();
  await tabTo("#event-actions summary");
  await tabTo("#extend-form [name=rounds]", "1\n");
  await page.getByText("Rounds drawn: 1 of 6").waitFor();
  await tabTo("#event-record [aria-label^=Print]");
  assert.match(await page.innerText(".round-sheet"), /^Open\s+Round 1/);
});
