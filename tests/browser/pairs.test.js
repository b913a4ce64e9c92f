// The look-up and the map of pairs.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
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

/** @param {Page} page */
async function mapShows(page, pair = "/") {
  await page.locator("#map-link").getByText(pair).waitFor();
  return (await page.innerText("#map-link")).split(/[/:]/).map(Number);
}

/**
 * The colours of one row of the map, each as "red,green,blue".
 * @param {Page} page
 * @param {number} row
 */
function coloursOfRow(page, row) {
  return page.$eval(
    "#map-cells",
    (map, y) => {
      const context = new OffscreenCanvas(960, 960).getContext("2d");
      context?.drawImage(/** @type {HTMLCanvasElement} */ (map), 0, 0);
      const pixels = context?.getImageData(0, y, 960, 1).data;
      return Array.from({ length: 960 }, (_, x) => String(pixels?.slice(4 * x, 4 * x + 3)));
    },
    row,
  );
}

const DARK = "13,16,21";

for (const run of ["pairs", "hunt"]) {
  testsOf(run, "ranking.html")(
    `${run}: the sentence on any pair is the program's`,
    async (page) => {
      const rated = await column(page, 2);
      const [builtin] = JSON.parse(
        readFileSync(reportFile("site", "pairs/finds.json"), "utf8"),
      ).pairs;
      await visit(page, "index.html");
      for (const pair of [
        rated[0],
        rated[rated.length - 1],
        `${builtin.white_sp}/${builtin.black_sp}`,
        "80/80",
        "123/777",
      ]) {
        await lookUp(page, pair);
        const { sentence } = program(run, "show", pair);
        assert.equal(await page.textContent("#viewer-sentence"), sentence);
      }
    },
  );
}

testsOf("pairs")("looks up any pair, and says when a text is none", async (page) => {
  await page.fill("#query", "bbqnnrkr / 959");
  await viewerShows(page, "0/959");
  const board = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
  assert.equal(await drawnBoard(page), board);
  assert.equal(await page.inputValue("#fen"), `${board} w HFca - 0 1`);
  assert.equal(new URL(page.url()).hash, "#pair=0/959");

  await page.fill("#query", "960/1");
  assert.match(await page.innerText("#finder-status"), /no pair/);
  await page.click("#viewer-related a");
  await page.locator("#finder-status .note").waitFor({ state: "detached" });
});

testsOf("estimates")(
  "a pair shows its estimate with its reasons, unless a deeper search comes first",
  async (page) => {
    for (const [pair, number, sentence] of [
      ["123/777", "Estimate -25 (-60 to +15) ?", /^A quick estimate .* either side may be better/],
      ["0/461", "Value +5  ?", /^At 1M nodes, Own engine gives White about 0.1 pawns/],
      ["0/2", "Value -77  ?", /^At 1M nodes, Other engine gives Black/],
      ["0/1", "Estimate +31 (-4 to +71) ?", /^A quick estimate/],
    ]) {
      await lookUp(page, String(pair));
      assert.equal(await page.textContent("#number"), number);
      assert.match(await page.innerText("#viewer-sentence"), RegExp(sentence));
      await assertOnScreen(page, "#board", "#number", "#viewer-sentence", "#reasons");
    }
    assert.deepEqual((await page.locator("#reasons dd").allTextContents()).slice(0, 2), [
      "+119 cp for its side (place 1 of 960)",
      "+118 cp for its side (place 8 of 960)",
    ]);
  },
  PHONE,
);

testsOf("estimates", "map.html")(
  "the map colours all pairs, sets searched ones off, and can be ordered by strength",
  async (page) => {
    await mapShows(page);
    const top = await coloursOfRow(page, 0);
    const rim = top.slice(455, 468).filter((colour) => colour === DARK);
    assert(rim.length >= 2 && top[461] !== DARK, "0/461 is a spot with a rim");
    assert(top.filter((colour) => colour === DARK).length < 100);

    await page.selectOption("[name=order]", "strength");
    await page.reload();
    await mapShows(page);
    const corners = [(await coloursOfRow(page, 20))[940], (await coloursOfRow(page, 940))[20]];
    const isOrange = corners
      .map((colour) => colour.split(",").map(Number))
      .map(([r, , b]) => r > b);
    assert.deepEqual(isOrange, [true, false], "a strong White against a weak Black is top right");
    await page.selectOption("[name=shown]", "run");
    assert.doesNotMatch(await page.innerText("#map-link"), /estimate/);
  },
);

testsOf("pairs")(
  "the map opens at the pair on the board, and follows the keyboard and the pointer",
  async (page) => {
    await viewerShows(page, "518/534");
    await page.getByRole("link", { name: "Map" }).click();
    await mapShows(page, "518/534");
    await page.focus("#map-frame");
    for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await viewerShows(page, "519/533");
    await page.goBack();
    await mapShows(page, "519/533");
    await page.click("#map-frame", { position: { x: 2, y: 400 } });
    const [white, black] = await mapShows(page);
    assert(white > 400 && black < 60, "White's number runs down, and Black's across");
  },
  { hash: "#pair=518/534" },
);

testsOf("stopped", "map.html")(
  "a thinly explored map can be read, and a tap on a phone picks a pair nearby and moves nothing",
  async (page) => {
    await page.selectOption("[name=shown]", "run");
    await mapShows(page);
    const lit = (await coloursOfRow(page, 300)).filter((colour) => colour !== DARK);
    assert(lit.length > 400, `only ${lit.length} cells of a row have a colour`);
    const frame = await page.locator("#map-frame").boundingBox();
    assert(frame);
    for (let tap = 0; tap < 12; tap++) {
      const position = { x: 20 + 22 * tap, y: 280 - 20 * tap };
      await page.touchscreen.tap(frame.x + position.x, frame.y + position.y);
      const [white, black, value] = await mapShows(page);
      const scale = frame.width / 960;
      assert(Math.hypot(black * scale - position.x, white * scale - position.y) < 12);
      assert(Number.isFinite(value));
      assert.deepEqual(await page.locator("#map-frame").boundingBox(), frame);
      await assertOnScreen(page, "#map-link");
    }
  },
  PHONE,
);

testsOf("book", "ranking.html")(
  "a hunt's pages speak of its own goal, and show the figure that it hunted by",
  async (page) => {
    assert.match(
      await page.innerText(".intro"),
      /pairs with 45-55% draws \(White 518 and any Black\)/,
    );
    const draws = (await column(page, 6)).map(Number);
    assert.equal(draws.filter((rate) => rate >= 45 && rate <= 55).length, 6);
  },
);

testsOf("hunt")("a pair that a hunt gave up is called so", async (page) => {
  const parts = readdirSync(reportFile("hunt", "")).filter((name) => name.startsWith("part-"));
  const all = parts.map((name) => readFileSync(reportFile("hunt", name), "utf8")).join();
  const [, pair] = /"(\d+\/\d+)":\{"is_given_up"/.exec(all) ?? [];
  await lookUp(page, pair);
  assert.match(await page.innerText("#viewer-summary"), /gave it up early/);
  assert.deepEqual(program("hunt", "show", pair).stages, []);
});
