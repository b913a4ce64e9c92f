// The report of a pair search with at least one rated pair.

import assert from "node:assert/strict";
import { column, drawnBoard, testsOf, testWhatAllReportsDo, viewerShows } from "./report.js";

const pageTest = testsOf("pairs");
testWhatAllReportsDo(pageTest);

/**
 * @param {import("playwright-core").Page} page
 * @param {string} query
 */
async function lookUp(page, query) {
  await page.fill("#query", query);
  await page.keyboard.press("Enter");
}

// The table's text is printed in Rust, while the look-up unpacks the grid in the browser.
pageTest("the look-up agrees with the rating", async (page) => {
  const [pairs, values, nodes] = await Promise.all([2, 4, 5].map((place) => column(page, place)));
  assert(pairs.length > 0, "The report needs a rated pair");
  for (let row = pairs.length - 1; row >= 0; row -= Math.ceil(pairs.length / 8)) {
    await lookUp(page, pairs[row]);
    await viewerShows(page, pairs[row]);
    const figures = await page.locator("#viewer .figure").allTextContents();
    assert.deepEqual(figures, [values[row], nodes[row]]);
  }
});

pageTest("looks up any pair, and says when a text is none", async (page) => {
  await lookUp(page, "bbqnnrkr / 959");
  await viewerShows(page, "0/959");
  const board = "rkrnnqbb/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR";
  assert.equal(await drawnBoard(page), board);
  assert.equal(await page.inputValue("#fen"), `${board} w HFca - 0 1`);
  assert.equal(new URL(page.url()).hash, "#pair=0/959");

  await lookUp(page, "960/1");
  assert.match(await page.innerText("#finder-status"), /no pair/);
});

pageTest(
  "the map follows a link, the keyboard and the pointer",
  async (page) => {
    await viewerShows(page, "518/534");
    await page.focus("#map-frame");
    for (const key of ["ArrowDown", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
    await viewerShows(page, "519/533");

    await page.click("#map-frame", { position: { x: 2, y: 400 } });
    const [white, black] = (await page.innerText("#map-link")).split(/[/:]/).map(Number);
    assert(white > 400 && black < 30, "White's number runs down, and Black's across");
  },
  { hash: "#pair=518/534" },
);

pageTest("the map paints a rated pair at its place", async (page) => {
  const [white, black] = (await column(page, 2))[0].split("/").map(Number);
  const colour = await page.evaluate(
    ([x, y]) => {
      const map = /** @type {HTMLCanvasElement} */ (document.getElementById("map-cells"));
      return map.getContext("2d")?.getImageData(x, y, 1, 1).data.slice(0, 3).join(", ");
    },
    [black, white],
  );
  const unexplored = await page.getAttribute("#swatch-unexplored", "style");
  assert.match(unexplored ?? "", /rgb\(/);
  assert(!unexplored?.includes(`rgb(${colour})`));
});

testsOf("stopped")(
  "a thinly explored map can be read, and a tap on a phone picks and shows the pair that it sees",
  async (page) => {
    const lit = await page.$eval("#map-cells", (map) => {
      const pixels =
        /** @type {HTMLCanvasElement} */ (map).getContext("2d")?.getImageData(0, 0, 960, 960)
          .data ?? [];
      let count = 0;
      for (let red = 0; red < pixels.length; red += 4) count += Number(pixels[red] > 30);
      return count / 960 / 960;
    });
    assert(lit > 0.5, `only ${lit} of the map has a colour`);

    for (let tap = 0; tap < 25; tap++) {
      const position = { x: 20 + 11 * tap, y: 280 - 10 * tap };
      await page.tap("#map-frame", { position });
      const link = await page.locator("#map-link").boundingBox();
      assert(link && link.y > 0 && link.y + link.height <= 640);
      assert.doesNotMatch(await page.innerText("#map-link"), /unexplored/);
      const [tapped, picked] = await page.$eval(
        "#map-cells",
        (map, { x, y }) => {
          const scale = 960 / map.getBoundingClientRect().width;
          const [white, black] = (document.getElementById("map-link")?.textContent ?? "")
            .split(/[/:]/)
            .map(Number);
          const context = new OffscreenCanvas(960, 960).getContext("2d", {
            willReadFrequently: true,
          });
          context?.drawImage(/** @type {HTMLCanvasElement} */ (map), 0, 0);
          // A tap lands on a whole pixel of the screen, which spans a few cells.
          const near = [
            ...(context?.getImageData(x * scale - 4, y * scale - 4, 9, 9).data ?? []),
          ].join();
          return [near, context?.getImageData(black, white, 1, 1).data.join() ?? ""];
        },
        position,
      );
      assert(
        tapped.includes(picked) || tapped.includes("13,16,21,255"),
        `${picked} is not under the finger`,
      );
    }
  },
  { viewport: { width: 360, height: 640 }, hasTouch: true },
);

testsOf("book")(
  "a hunt's page speaks of its own goal, and shows the figure that it hunted by",
  async (page) => {
    assert.match(
      await page.innerText(".lede"),
      /pairs with 45-55% draws \(White 518 and any Black\)/,
    );
    const draws = (await column(page, 6)).map(Number);
    assert.equal(draws.filter((rate) => rate >= 45 && rate <= 55).length, 6);
  },
);
