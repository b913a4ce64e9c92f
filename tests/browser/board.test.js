// Tests of moves that the report has not rated, and of actions that must not change the look-up.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { legalFirstMoves } from "../../crates/mbi-report/assets/js/first-moves.js";
import { boardIsAt, drag } from "./board.js";
import { assertOnScreen, PHONE, reportFile, testsOf, viewerShows, visit } from "./report.js";

const pageTest = testsOf("site");

/** The index of the column of `replies.csv` that holds a reply's line. */
const LINE_COLUMN = 6;

/**
 * Returns the cells of a CSV download, without its header.
 * @param {string} name
 */
function rowsOf(name) {
  const lines = readFileSync(reportFile("site", name), "utf8").trim().split("\n");
  return lines.slice(1).map((line) => line.split(","));
}

test("the page's legal first moves are the program's, for all 960 starts", () => {
  const programMoves = new Set(rowsOf("replies.csv").map(([sp, move]) => `${sp} ${move}`));
  /** @type {{ positions: { sp: number, setup: string }[] }} */
  const { positions } = JSON.parse(readFileSync(reportFile("site", "index.json"), "utf8"));
  const pageMoves = positions.flatMap(({ sp, setup }) =>
    legalFirstMoves(setup, false).map(({ uci }) => `${sp} ${uci}`),
  );
  assert.deepEqual(pageMoves.sort(), [...programMoves].sort());
});

pageTest(
  "the link to Lichess holds a reply that is not rated, and the board's side",
  async (page) => {
    await boardIsAt(page, "1. e4");
    await drag(page, "d7d5");
    assert.equal(
      await page.getAttribute("#board-status a", "href"),
      "https://lichess.org/analysis/chess960/rnbqkbnr/ppp1pppp/8/3p4/4P3/8/PPPP1PPP/RNBQKBNR_w_HAha_-_0_2?color=black",
    );
  },
  { hash: "#sp=518&move=e2e4&side=black" },
);

pageTest(
  "the printed line can be played to its end, an illegal move is not offered, and a rook castles",
  async (page) => {
    await boardIsAt(page, "Start");
    await drag(page, "e2e5");
    assert.equal(await page.innerText("#board-status"), "e2–e5 is not a legal move.");

    const row = rowsOf("replies.csv").find(
      ([sp, move, , reply]) => `${sp} ${move} ${reply}` === "518 e2e4 e7e5",
    );
    assert(row);
    const line = row[LINE_COLUMN];
    for (const uci of ["e2e4", "e7e5"]) await drag(page, uci);
    await boardIsAt(page, "1… e5");
    const plies = await page.locator("#moves a").count();
    assert(plies > 4);
    const continuation = line.split(" ").slice(1, plies - 1);
    for (const [index, uci] of continuation.entries()) {
      await drag(page, uci);
      await page.waitForURL(RegExp(`&ply=${index + 3}$`));
    }

    await visit(page, "#sp=80");
    await viewerShows(page, "SP 80");
    await drag(page, "g1f1");
    await boardIsAt(page, "1. O-O");
  },
  { hash: "#sp=518" },
);

pageTest(
  "a PGN that cannot be loaded is reported at its button",
  async (page) => {
    await viewerShows(page, "SP 518");
    await page.evaluate(() => {
      document.head.append = (script) => Object(script).dispatchEvent(new Event("error"));
    });
    await page.tap("#save-pgn");
    await page.locator("#share-status").getByText("could not be loaded").waitFor();
    await assertOnScreen(page, "#save-pgn", "#share-status");
  },
  PHONE,
);

pageTest(
  "an open tab and an unused Set up change nothing, and a full name is understood",
  async (page) => {
    await boardIsAt(page, "1. e4");
    const state = () => page.evaluate(() => [location.href, history.length]);
    const before = await state();
    for (const part of ["#pages [aria-current]", "#lines [aria-current]", "#set-up", "#set-up"]) {
      await page.click(part);
    }
    assert.deepEqual(await state(), before);
    await boardIsAt(page, "1. e4");

    await page.fill("#query", "SP 80 (BBNNRKRQ)");
    await viewerShows(page, "SP 80");
    await page.fill("#query", "SP 81 (RNBQKBNR)");
    assert.match(await page.innerText("#finder-status"), /names two starts/);
    await page.fill("#query", "0/518 (BBQNNRKR against RNBQKBNR)");
    await viewerShows(page, "0/518");
  },
  { hash: "#sp=518&move=e2e4" },
);

pageTest(
  "each figure for the worth of a pawn has its source",
  async (page) => {
    assert.match(
      await page.innerText("#explanation:visible"),
      /Dorpalen-Barry.*1\.8 percentage points.*Lichess/,
    );
    await visit(page, "method.html");
    assert.match(
      await page.innerText("#slope-note"),
      /these games.*Dorpalen-Barry.*18.*one search/,
    );
  },
  { hash: "#explain=number" },
);

testsOf("site", "pairs/index.html")("setting up shows the files, and a8 is light", async (page) => {
  const shades = [];
  for (const placed of ["R", "RNBQKBNRR"]) {
    await visit(page, `#setup=${placed}`);
    await page.locator(`#setup-rank use.${placed.length > 8 ? "black" : "white"}`).waitFor();
    assert.equal(await page.textContent("#setup-rank"), "abcdefgh");
    shades.push(await page.$eval("#setup-rank svg", (a) => getComputedStyle(a).backgroundColor));
  }
  assert.deepEqual(shades, ["rgb(169, 192, 180)", "rgb(236, 229, 211)"]);
});
