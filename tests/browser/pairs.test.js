// Tests of the look-up and the map of pairs.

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

/**
 * Waits for the map's cursor to be on a pair, and returns White's number, Black's and the value.
 * @param {Page} page
 */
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
const [builtin] = JSON.parse(readFileSync(reportFile("site", "pairs/finds.json"), "utf8")).pairs;
const BUILTIN_PAIR = `${builtin.white_sp}/${builtin.black_sp}`;

for (const run of ["pairs", "hunt"]) {
  testsOf(run, "ranking.html")(
    `${run}: the sentence on any pair is the program's`,
    async (page) => {
      const rated = await column(page, 2);
      await visit(page, "index.html");
      for (const pair of [rated[0], rated[rated.length - 1], BUILTIN_PAIR, "80/80", "123/777"]) {
        await lookUp(page, pair);
        const { sentence } = program(run, "show", pair);
        assert.equal(await page.textContent("#viewer-sentence"), sentence);
      }
    },
  );
}

testsOf("pairs")("looks up any pair, and says when a text names no pair", async (page) => {
  await page.fill("#query", "bbqnnrkr / 959");
  await viewerShows(page, "0/959");
  const board = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
  assert.equal(await drawnBoard(page), board);
  assert.equal(await page.inputValue("#fen"), `${board} w HFca - 0 1`);
  assert.equal(new URL(page.url()).hash, "#pair=0/959");

  await page.fill("#query", "960/1");
  assert.match(await page.innerText("#finder-status"), /no SP 960/);
  await page.click("#mirror");
  await page.locator("#finder-status .note").waitFor({ state: "detached" });
});

testsOf("pairs")(
  "a pair shows the program's estimate with its reasons, unless a deeper search comes first",
  async (page) => {
    const signed = (/** @type {number} */ cp) => (cp > 0 ? `+${cp}` : String(cp));
    await lookUp(page, BUILTIN_PAIR);
    const { searched } = program("pairs", "show", BUILTIN_PAIR);
    assert.equal(await page.textContent("#number"), `Value ${signed(searched.eval_cp)}  ?`);
    await assertOnScreen(
      page,
      "#board",
      "#number",
      "#viewer-sentence",
      "#reasons dd:nth-of-type(2)",
    );

    await lookUp(page, "123/777");
    const shown = program("pairs", "show", "123/777");
    const [low, cp, high] = [shown.estimate_low, shown.estimate_cp, shown.estimate_high].map(
      signed,
    );
    assert.equal(await page.textContent("#number"), `Estimate ${cp} (${low} to ${high}) ?`);
    await assertOnScreen(
      page,
      "#board",
      "#number",
      "#viewer-sentence",
      "#reasons dd:nth-of-type(2)",
    );
    const reasons = await page.locator("#reasons dd").allTextContents();
    /** @type {{ sp: number, place: number, strength_cp: number }[]} */
    const ranks = program("pairs", "ranks");
    for (const [side, sp] of [123, 777].entries()) {
      const rank = ranks.find((candidate) => candidate.sp === sp);
      assert(reasons[side].endsWith(`cp for its side (place ${rank?.place} of 960 by strength)`));
      assert(Math.abs(Number.parseFloat(reasons[side]) - Number(rank?.strength_cp)) <= 0.5);
    }
  },
  PHONE,
);

testsOf("hunt", "map.html")(
  "the map colours all pairs, sets searched ones off, and can be ordered by strength",
  async (page) => {
    await mapShows(page);
    assert.equal(await page.inputValue("[name=order]"), "strength");
    await page.selectOption("[name=order]", "number");
    await page.selectOption("[name=shown]", "all");
    const { white_sp: white, black_sp: black } = builtin;
    const row = await coloursOfRow(page, white);
    const around = row.slice(Math.max(black - 7, 0), black + 8);
    assert(around.includes(DARK) && row[black] !== DARK, `${BUILTIN_PAIR} is a spot with a rim`);
    assert(row.filter((colour) => colour === DARK).length < 200);

    await page.selectOption("[name=order]", "strength");
    await page.waitForURL(/order=strength/);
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
    await page.selectOption("[name=order]", "number");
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
  { ...PHONE, hash: "#order=number" },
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

testsOf("hunt")("the look-up says when a hunt gave up on a pair", async (page) => {
  const parts = readdirSync(reportFile("hunt", "")).filter((name) => name.startsWith("part-"));
  const all = parts.map((name) => readFileSync(reportFile("hunt", name), "utf8")).join();
  const [, pair] = /"(\d+\/\d+)":\{"is_given_up"/.exec(all) ?? [];
  await lookUp(page, pair);
  assert.match(await page.innerText("#viewer-summary"), /gave it up early/);
  assert.deepEqual(program("hunt", "show", pair).stages, []);
});

for (const run of ["pairs", "hunt"]) {
  testsOf(run, "ranking.html")(`${run}: a pair has one value on all pages`, async (page) => {
    const [pair] = await column(page, 2);
    const [value] = await column(page, 4);
    const [white, black] = pair.split("/");
    const edge = Math.abs(Number(value));
    await visit(page, `find.html#white=${white}&black=${black}&min-edge=${edge}&max-edge=${edge}`);
    assert.equal(await page.textContent("#found b"), value);

    const download = page.waitForEvent("download");
    await page.click("#find-book");
    const book = readFileSync(await (await download).path(), "utf8");
    assert.equal(book, `${program(run, "show", pair).fen.replace(/ 0 1$/, "")}\n`);

    await page.click("#found a");
    await viewerShows(page, pair);
    assert.equal(await page.textContent("#number-figure"), value);
  });
}
