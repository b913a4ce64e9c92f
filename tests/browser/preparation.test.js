// Tests the look-up of the built-in site as a player uses it to prepare, against the program's
// output.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { boardIsAt, tap } from "./board.js";
import {
  assertOnScreen,
  column,
  drawnBoard,
  lookUp,
  PHONE,
  program,
  reportFile,
  testsOf,
  viewerShows,
  visit,
} from "./report.js";

/** @import { Page } from "playwright-core" */
/** @typedef {{ uci: string, san: string, eval_cp: number, good: boolean, rough: boolean }} Rated */

const pageTest = testsOf("site");

/**
 * Returns the moves that have an arrow on the board, or the squares that have a circle, sorted.
 * @param {Page} page
 * @param {"move" | "on"} kind
 */
function boardMarks(page, kind) {
  const marks = page.locator(`#board [data-${kind}]`);
  return marks.evaluateAll((all, name) => all.map((mark) => mark.dataset[name]).sort(), kind);
}

/**
 * Asserts that a list shows exactly these moves, and that the best good moves have arrows.
 * @param {Page} page
 * @param {string} list
 * @param {Rated[]} moves
 */
async function assertListsMoves(page, list, moves) {
  const chip = (/** @type {Rated} */ { san, rough, eval_cp }) =>
    `${san} ${rough ? "≈ " : ""}${eval_cp > 0 ? "+" : ""}${eval_cp}`;
  assert.deepEqual(await page.locator(`${list} a`).allTextContents(), moves.map(chip));
  const good = moves.filter((move) => move.good);
  assert.deepEqual(await page.locator(`${list} .good`).allTextContents(), good.map(chip));
  assert.deepEqual(
    await boardMarks(page, "move"),
    good
      .slice(0, 5)
      .map((move) => move.uci)
      .sort(),
  );
}

/** @param {string} list */
const firstThree = (list) => [1, 2, 3].map((index) => `${list} li:nth-child(${index})`);

pageTest(
  "on a phone, three digits show the answer and one tap the replies, with no scrolling",
  async (page) => {
    for (const sp of ["080", "518", "959"]) {
      await page.tap("#query");
      await page.keyboard.type(sp);
      await viewerShows(page, `SP ${Number(sp)}`);
      assert.equal(await page.locator("#query:focus").count(), 0, "the keyboard has closed");
      const answer = ["#query", "#board", "#number", "#viewer-sentence"];
      await assertOnScreen(page, ...answer, "#second-number", "#first-move-list li:first-child");
      await page.locator("#first-move-list a").first().tap();
      await page.locator("#reply-list a").first().waitFor();
      await assertOnScreen(page, ...answer, ...firstThree("#reply-list"));
    }
  },
  PHONE,
);

pageTest("the sentence, the number, the moves and the replies are the program's", async (page) => {
  for (const sp of ["0", "80", "518", "959"]) {
    await lookUp(page, `SP ${sp}`);
    const shown = program("site", "show", sp);
    assert.equal(await page.textContent("#viewer-sentence"), shown.sentence);
    assert.equal(
      await page.textContent("#number"),
      `Consensus ${shown.consensus} (${shown.consensus_low}–${shown.consensus_high}) ?`,
    );
    /** @type {Rated[]} */
    const moves = program("site", "moves", sp, "--lines", "all").moves;
    await assertListsMoves(
      page,
      "#first-move-list",
      moves.filter((move) => move.good),
    );
    assert.equal(await page.textContent("#second-figure"), String(shown.mbi));
    await page.click("#all-moves");
    await assertListsMoves(page, "#first-move-list", moves);
    for (const index of [0, moves.length - 1]) {
      await page.locator("#first-move-list a").nth(index).click();
      await boardIsAt(page, `1. ${moves[index].san}`);
      const replies = program("site", "moves", sp, "--after", moves[index].uci).moves;
      await assertListsMoves(page, "#reply-list", replies);
    }
  }
});

pageTest(
  "moves are played on the board by taps, also castling and for Black, and Back takes them back",
  async (page) => {
    await viewerShows(page, "SP 80");
    assert.deepEqual(await boardMarks(page, "on"), ["d2", "d7"]);
    const start = await drawnBoard(page);
    await tap(page, "e2", "f1", "g1");
    await boardIsAt(page, "1. O-O");
    await page.tap("#flip");
    assert.match(await drawnBoard(page), /^QKRRNNBB\/.*\/qrkrnnbb$/);
    const [, reply] = program("site", "moves", "80", "--after", "O-O").moves;
    await tap(page, ...reply.uci.match(/../g));
    await boardIsAt(page, `1… ${reply.san}`);
    const turned = await drawnBoard(page);
    await page.reload();
    await boardIsAt(page, `1… ${reply.san}`);
    assert.equal(await drawnBoard(page), turned);
    for (const words of ["1. O-O", "Start"]) {
      await page.goBack();
      await boardIsAt(page, words);
    }
    assert.equal(await drawnBoard(page), start);
  },
  { ...PHONE, hash: "#sp=80" },
);

pageTest(
  "a piece is dragged, and an arrow runs from square to square from either side",
  async (page) => {
    for (const side of ["white", "black"]) {
      await page.locator(`#flip[aria-pressed=${side === "black"}]`).waitFor();
      const [arrow, from, to] = await Promise.all(
        ["[data-move=g2g4]", "[data-square=g2] rect", "[data-square=g4] rect"].map((part) =>
          page.locator(part).boundingBox(),
        ),
      );
      assert(arrow && from && to && arrow.x > from.x && arrow.x < from.x + from.width);
      const tip = side === "white" ? arrow.y : arrow.y + arrow.height;
      assert(Math.abs(tip - to.y - to.height / 2) < 2);
      await page.click("#flip");
    }
    await page.dragAndDrop("[data-square=d1]", "[data-square=e3]");
    await boardIsAt(page, "1. Ne3");
  },
  { hash: "#sp=80" },
);

pageTest(
  "one tap explains the number, and says which to go by",
  async (page) => {
    await page.tap("#number");
    await page.reload();
    const { mbi } = program("site", "show", "518");
    await page.getByText("Go by this number").waitFor();
    assert.match(await page.innerText("#explanation"), new RegExp(`gives this start ${mbi}\\.`));
  },
  PHONE,
);

pageTest("the starts and the pairs lead to each other", async (page) => {
  await lookUp(page, "3/4");
  await page.getByRole("link", { name: "Look it up among the pairs" }).click();
  await page.waitForURL(/pairs\/index.html#pair=3\/4$/);
  await lookUp(page, "SP 80");
  await page.getByRole("link", { name: "See it among the 960 starts" }).click();
  await page.locator("#first-move-list a").first().waitFor();
  await viewerShows(page, "SP 80");
});

testsOf("index")(
  "a run without replies offers its rated moves, each with its line",
  async (page) => {
    await lookUp(page, "SP 80");
    const { moves } = program("index", "moves", "80");
    await visit(page, "#sp=80&moves=all");
    await page.locator("#all-moves[aria-pressed=true]").waitFor({ state: "attached" });
    await assertListsMoves(page, "#first-move-list", moves);
    assert(await page.isHidden("#replies"));
    await page.locator("#first-move-list a").first().click();
    await boardIsAt(page, `1. ${moves[0].san}`);
    await page.keyboard.press("ArrowRight");
    assert.match(await page.innerText("#step-name"), /^1… /);
  },
);

testsOf("site", "ranking.html")(
  "the ranking counts good moves as the program does",
  async (page) => {
    await page.getByRole("button", { name: "Good moves" }).click();
    /** @type {{ good_moves: number, may_be_more: boolean }[]} */
    const starts = JSON.parse(readFileSync(reportFile("site", "moves.json"), "utf8"));
    const cells = starts.map((start) => `${start.good_moves}${start.may_be_more ? "+" : ""}`);
    const numbers = await column(page, 1);
    const shown = await column(page, 7);
    assert.deepEqual(
      shown,
      [...cells].sort((a, b) => Number(a) - Number(b)),
    );
    assert.deepEqual(
      shown,
      numbers.map((sp) => cells[Number(sp)]),
    );
  },
);

testsOf("pairs")(
  "each side of any pair has its own pawns and castlings",
  async (page) => {
    await viewerShows(page, "0/80");
    assert.deepEqual(await boardMarks(page, "on"), ["d7", "e2"]);
    assert.deepEqual(
      await page.locator("#reasons dd:last-child, #castlings dd").allTextContents(),
      [
        "e2, d7 (ringed on the board)",
        "Rook h1 to f1; the king stays on g1. First clear f1.",
        "King g1 to c1, rook f1 to d1. First clear c1, d1, e1.",
        "King f8 and rook g8 change places. Possible on the first move.",
        "King f8 to c8, rook e8 to d8. First clear c8, d8.",
      ],
    );
    assert(await page.isHidden("#first-moves"));
  },
  { hash: "#pair=0/80" },
);
