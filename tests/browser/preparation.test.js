// First moves, undefended pawns and castlings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { column, drawnBoard, reportFile, testsOf, viewerShows } from "./report.js";

/** @typedef {{ uci: string, san: string, loss_cp: number, good: boolean }} Rated */
/** @type {{ good_moves: number, may_be_more: boolean, moves: Rated[] }[]} */
const firstMoves = JSON.parse(readFileSync(reportFile("index", "moves.json"), "utf8"));
const pageTest = testsOf("index");
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true };

/**
 * @param {import("playwright-core").Page} page
 * @param {"move" | "pawn"} kind
 */
function drawn(page, kind) {
  const marks = page.locator(`#board [data-${kind}]`);
  return marks.evaluateAll((all, name) => all.map((mark) => mark.dataset[name]).sort(), kind);
}

pageTest(
  "good moves are arrows from square to square, and all rated ones are listed",
  async (page) => {
    for (const good of [1, 2, 5]) {
      const sp = firstMoves.findIndex((start) => start.good_moves === good);
      const { moves } = firstMoves[sp];
      await page.fill("#query", String(sp));
      await viewerShows(page, `SP ${sp}`);
      const ucis = moves.filter((move) => move.good).map((move) => move.uci);
      assert.deepEqual(await drawn(page, "move"), [...ucis].sort());
      for (const uci of ucis) {
        const reach = await page.$eval(`[data-move=${uci}]`, (arrow) => {
          const path = /** @type {SVGPathElement} */ (arrow);
          const { x, width } = path.getBBox();
          return [0, x + width].map((along) => {
            const point = new DOMPoint(along, 0).matrixTransform(
              path.transform.baseVal.consolidate()?.matrix,
            );
            return "abcdefgh"[Math.floor(point.x / 100)] + (8 - Math.floor(point.y / 100));
          });
        });
        assert.equal(reach.join(""), uci);
      }
      const listed = await page.locator("#move-rows tr > :nth-child(odd)").allTextContents();
      assert.deepEqual(
        listed,
        moves.flatMap((move) => [`1. ${move.san}`, String(move.loss_cp)]),
      );
      assert.match(await page.innerText("#good-count"), good === 5 ? /: 5 or more$/ : /: [12]$/);
    }
  },
);

pageTest(
  "a tap on a move plays it, its line steps on, and its link lasts",
  async (page) => {
    const [best] = firstMoves[80].moves;
    assert.deepEqual(await drawn(page, "pawn"), ["d2", "d7"]);
    const start = await drawnBoard(page);
    await page.locator("#move-rows a").first().tap();
    await page.locator("#step-name").getByText(`1. ${best.san}`).waitFor();
    assert.notEqual(await drawnBoard(page), start);
    assert.deepEqual([await drawn(page, "move"), await drawn(page, "pawn")], [[], []]);
    await page.reload();
    await page.tap("#step-next");
    assert.match(await page.innerText("#step-name"), /^1… /);
    await page.tap("#step-first");
    assert((await drawn(page, "move")).includes(best.uci));
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  },
  { ...PHONE, hash: "#sp=80" },
);

pageTest("the table sorts by good moves, with those that may have more last", async (page) => {
  await page.getByRole("button", { name: "Good moves" }).click();
  const cells = firstMoves.map((start) => `${start.good_moves}${start.may_be_more ? "+" : ""}`);
  const [starts, shown] = [await column(page, 2), await column(page, 7)];
  assert.deepEqual(shown, [...cells].sort());
  assert.deepEqual(
    shown,
    starts.map((sp) => cells[Number(sp)]),
  );
  assert.deepEqual([shown[0], shown.at(-1)], ["1", "5+"]);
});

testsOf("pairs")(
  "each side of any pair has its own pawns and castlings",
  async (page) => {
    await viewerShows(page, "0/80");
    assert.deepEqual(await drawn(page, "pawn"), ["d7", "e2"]);
    assert.deepEqual(await page.locator("#facts dd").allTextContents(), [
      "e2, d7 (ringed on the board)",
      "Rook h1 to f1; the king stays on g1. First clear f1.",
      "King g1 to c1, rook f1 to d1. First clear c1, d1, e1.",
      "King f8 and rook g8 change places. Possible on the first move.",
      "King f8 to c8, rook e8 to d8. First clear c8, d8.",
    ]);
    assert(await page.isHidden("#first-moves"));
  },
  { hash: "#pair=0/80" },
);
