// Tests that the search box, the board and the answer always agree, and that a start can be set up
// by its pieces and exported.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { boardIsAt, centreOf, tap } from "./board.js";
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

const SMALL_PHONE = { ...PHONE, viewport: { width: 375, height: 553 } };
const pageTest = testsOf("site");
const pairsTest = testsOf("site", "pairs/index.html");

/**
 * Runs a command line in the folder of the built-in site, and returns what it prints.
 * @param {string} line
 */
function commandOutput(line) {
  const [name, ...words] = line.split(" ");
  const options = { cwd: reportFile("site", ""), stdio: /** @type {const} */ ("pipe") };
  return String(execFileSync(path.join(process.env.BIN ?? "", name), words, options));
}

/**
 * Clicks a button, and returns the text of the file that the browser saves.
 * @param {Page} page
 * @param {string} button
 */
async function downloadedText(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return readFileSync(await download.path(), "utf8");
}

/**
 * Sets up a start by tapping its pieces, and asserts that the panel stays on the screen.
 * @param {Page} page
 * @param {string} pieces
 */
async function setUp(page, pieces) {
  await page.tap("#set-up");
  for (const piece of pieces) {
    await assertOnScreen(page, "#setup");
    await page
      .getByRole("button", {
        name: { K: "King", Q: "Queen", R: "Rook", B: "Bishop" }[piece] ?? "Knight",
        exact: true,
      })
      .tap();
  }
}

pageTest(
  "while a start loads, the previous start is hidden",
  async (page) => {
    await viewerShows(page, "SP 518");
    // The part is held back until a click on the footer.
    await page.evaluate(() => {
      const append = document.head.append.bind(document.head);
      document.head.append = (script) =>
        document.querySelector("footer")?.addEventListener("click", () => append(script));
    });
    await page.fill("#query", "80");
    await page.getByText("Loading SP 80").waitFor();
    assert(await page.isHidden("#copy"));
    await page.keyboard.press("Tab");
    await page.keyboard.press("ArrowRight");
    await page.dispatchEvent("footer", "click");
    await viewerShows(page, "SP 80");
    await boardIsAt(page, "Start");
  },
  { hash: "#sp=518&side=black" },
);

pageTest(
  "the box and the board differ only with a message, which names the cause",
  async (page) => {
    await lookUp(page, "SP 742");
    await page.keyboard.press("Backspace");
    assert.equal(
      await page.innerText("#finder-status"),
      "The board still shows SP 742. Press Enter for SP 74.",
    );
    await page.goBack();
    await viewerShows(page, "SP 518");
    assert.equal(await page.inputValue("#query"), "");
    for (const [text, words] of Object.entries({
      1000: /no SP 1000/,
      rnbqkbnn: /one K, one Q and two each/,
      TSLDKLST: /English letters/,
      RBNBKQNR: /opposite colours/,
      "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq - 0 1":
        /not the FEN of a starting position/,
      "RNBQKBNRbbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq - 0 1":
        /not the FEN of a starting position/,
    })) {
      await page.fill("#query", text);
      assert.match(await page.innerText("#finder-status"), words);
      await page.keyboard.press("Enter");
      assert.match(await page.innerText("#finder-status"), words);
    }
  },
);

pageTest("a start's value at the full budget stands beside its sentence", async (page) => {
  const table = readFileSync(reportFile("site", "full-budget.csv"), "utf8");
  const [sp, , cp] = table.split("\n")[1].split(",");
  await lookUp(page, `${sp}/${sp}`);
  const expected = new RegExp(`400M nodes: \\+?${cp} cp`);
  assert.match(await page.innerText("#viewer-sentence + #viewer-aside:visible"), expected);
});

pageTest("a start has one verdict, and each of its places says what it goes by", async (page) => {
  const { sentence } = program("site", "show", "518");
  await lookUp(page, "518/518");
  assert.equal(await page.textContent("#viewer-sentence"), sentence);
  const places = /place \d+ of 960 by its MBI, and (?:shared )?place (\d+) of 960 by the consensus/;
  const [, place] = places.exec((await page.textContent("#viewer-summary")) ?? "") ?? [];
  await visit(page, "ranking.html");
  assert.equal(await page.getAttribute("tr[data-start='518/518']", "data-rank"), place);
  assert.equal(await page.textContent("#starts th:nth-child(5)"), "Place by consensus");
  await visit(page, "pairs/index.html#pair=518/518");
  await viewerShows(page, "SP 518");
  assert((await page.textContent("#viewer-sentence"))?.startsWith(sentence));
});

pairsTest("a pair may be written in the usual ways, and has one verdict", async (page) => {
  for (const [index, separator] of [" ", " vs ", "-", ", ", " / "].entries()) {
    await page.fill("#query", `12${index}${separator}777`);
    await viewerShows(page, `12${index}/777`);
  }
  for (const pair of ["9/12", "2/635"]) {
    await lookUp(page, pair);
    const { sentence, searched } = JSON.parse(commandOutput(`mbi-asym show ${pair} --json`));
    assert.equal(await page.textContent("#viewer-sentence"), sentence);
    assert.equal(sentence.includes("neither side"), Math.abs(searched.eval_cp) <= 10);
    assert.doesNotMatch(await page.innerText("#viewer-summary"), /is better|not explored/);
  }
});

pageTest(
  "the chosen piece moves, or nothing does and the page says why",
  async (page) => {
    await boardIsAt(page, "1. d4");
    await tap(page, "f7", "f6");
    assert.match(await page.innerText("#board-status"), /1… f6 is not rated here/);
    assert.match(
      (await page.getAttribute("#board-status a", "href")) ?? "",
      /lichess.*5p2.*3P4.*_w_/,
    );
    await boardIsAt(page, "1. d4");
    for (const [link, ...squares] of [
      ["#sp=518", "f1", "c4"],
      ["#sp=80", "g1"],
    ]) {
      await visit(page, link);
      await viewerShows(page, `SP ${link.slice(4)}`);
      await boardIsAt(page, "Start");
      await tap(page, ...squares);
      assert(page.url().endsWith(link));
    }
  },
  { ...PHONE, hash: "#sp=518&move=d2d4" },
);

for (const phone of [PHONE, SMALL_PHONE]) {
  const size = `${phone.viewport.width} x ${phone.viewport.height}`;
  pageTest(
    `${size}: eight taps set a start up, and a tap or a finger's drag plays a move`,
    async (page) => {
      await page.tap("#set-up");
      assert.equal(
        await page.getByRole("button", { name: "King" }).count(),
        0,
        "no king stands on a1",
      );
      await page.tap("#set-up");
      await setUp(page, "BBNNRKRQ");
      await viewerShows(page, "SP 80");
      await assertOnScreen(page, "#board", "#viewer header :text('Chess960')");
      await tap(page, "g2", "g4");
      await boardIsAt(page, "1. g4");
      const [{ uci, san }] = program("site", "moves", "80", "--after", "g4").moves;
      const from = await centreOf(page, uci.slice(0, 2));
      const to = await centreOf(page, uci.slice(2));
      const finger = await page.context().newCDPSession(page);
      await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [from] });
      for (const share of [0.3, 0.7, 1]) {
        const point = { x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) };
        await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [point] });
      }
      await page.waitForFunction((point) => {
        const box = document.querySelector("#board .dragged")?.getBoundingClientRect();
        return (
          box && Math.hypot(box.x + box.width / 2 - point.x, box.y + box.height / 2 - point.y) < 8
        );
      }, to);
      await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await boardIsAt(page, `1… ${san}`);
      assert.equal(await page.evaluate(() => scrollY), 0);
    },
    phone,
  );

  pairsTest(
    `${size}: seven taps find a pair in which Black is better against the classical back rank`,
    async (page) => {
      await page.getByRole("link", { name: "Find" }).tap();
      await page.getByRole("button", { name: "Classical for White" }).tap();
      await page.selectOption("[name=favours]", "black");
      await page.tap("[name=min-edge]");
      await page.keyboard.type("80");
      const book = commandOutput(
        "mbi-asym export --estimates --white 518 --favours black --min-edge 80 --format epd",
      );
      await page.getByText(`Pairs that fit: ${book.split("\n").length - 1}.`).waitFor();
      assert.equal(await downloadedText(page, "#find-book"), book);
      await page.reload();
      await page.locator("#found a").first().tap();
      await page.locator("#viewer").waitFor();
      assert.match(
        await page.innerText("#viewer-sentence"),
        /Black about (0\.[89]|1\.\d) pawns in 518/,
      );
    },
    phone,
  );
}

pairsTest(
  "each side of a pair is set up by its pieces",
  async (page) => {
    await setUp(page, "RNBQKBNRRNBKQBNR");
    await viewerShows(page, "518/534");
  },
  PHONE,
);

testsOf("site", "pairs/ranks.html")(
  "a back rank links to the Find page, whose book equals the program's",
  async (page) => {
    const [strongest] = JSON.parse(commandOutput("mbi-asym ranks --json"));
    assert.equal((await column(page, 2))[0], String(strongest.sp));
    await page.locator("#starts a").first().click();
    assert.equal(await page.inputValue("[name=white]"), String(strongest.sp));
    await visit(page, "#black=797&min-edge=20&max-edge=40");
    const book = commandOutput(
      "mbi-asym export --estimates --black 797 --min-edge 20 --max-edge 40 --format epd",
    );
    await page.getByText(`Pairs that fit: ${book.split("\n").length - 1}.`).waitFor();
    assert.equal(await downloadedText(page, "#find-book"), book);
  },
);

pageTest(
  "the FEN and Lichess follow the board, and the PGN is the program's",
  async (page) => {
    await viewerShows(page, "SP 80");
    assert.equal(await downloadedText(page, "#save-pgn"), commandOutput("mbi-eval moves 80 -o -"));
    for (const [link, words, rest] of [
      ["#sp=80&move=f1g1", "1. O-O", "b ge - 1 1"],
      ["#sp=518&move=e2e4&reply=e7e5", "1… e5", "w HAha - 0 2"],
      ["#sp=518&move=g1f3", "1. Nf3", "b HAha - 1 1"],
    ]) {
      await visit(page, link);
      await boardIsAt(page, words);
      const fen = `${await drawnBoard(page)} ${rest}`;
      assert.equal(await page.inputValue("#fen"), fen);
      assert((await page.getAttribute("#lichess", "href"))?.endsWith(fen.replaceAll(" ", "_")));
    }
  },
  { hash: "#sp=80" },
);

pageTest(
  "rewinding shows the best moves, the mirror keeps the side, and an unknown move is named",
  async (page) => {
    await page.click("#all-moves");
    await page.locator("#first-move-list a").last().click();
    await page.click("#step-first");
    await assertOnScreen(page, "#first-move-list li:first-child");
    await page.click("#flip");
    await page.click("#mirror");
    await viewerShows(page, "SP 534");
    assert.equal(await page.getAttribute("#flip", "aria-pressed"), "true");
    await visit(page, "#sp=518&move=e2e5");
    await page.getByText("names a move that is not rated").waitFor();
  },
  PHONE,
);

pageTest(
  "on a phone in landscape the stepping buttons are visible, and one Tab leads from a move to its replies",
  async (page) => {
    await viewerShows(page, "SP 518");
    await assertOnScreen(page, "#step-next");
    await page.locator("#first-move-list a").first().focus();
    for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
    await page.locator("#reply-list a").first().waitFor();
    await page.keyboard.press("Tab");
    assert.equal(await page.locator("#reply-list a:focus").count(), 1);
  },
  { viewport: { width: 667, height: 331 } },
);

testsOf("site", "ranking.html")(
  "places follow the order shown, and the sort order survives a reload",
  async (page) => {
    const starts = await column(page, 1);
    const places = (await column(page, 5)).map((place) => Number(place.replace("=", "")));
    assert.deepEqual(
      places,
      [...places].sort((a, b) => a - b),
    );
    await page.fill("#query", "place 1");
    assert.equal((await column(page, 1))[0], starts[0]);
    await page.fill("#query", "");
    await page.getByRole("button", { name: "Value" }).click();
    const sorted = await column(page, 1);
    await page.locator("#starts a").first().click();
    await viewerShows(page, `SP ${sorted[0]}`);
    await page.goBack();
    await page.reload();
    assert.deepEqual(await column(page, 1), sorted);
  },
);

testsOf("pairs", "map.html")(
  "the map follows its address, and the address follows the map",
  async (page) => {
    await page.locator("#map-link").getByText("3/4").waitFor();
    assert.equal(await page.inputValue("[name=shown]"), "run");
    await assertOnScreen(page, "#map-link", "#map-scale");
    await visit(page, "#pair=5/6&order=strength");
    await page.locator("#map-link").getByText("5/6").waitFor();
    assert.equal(await page.inputValue("[name=order]"), "strength");
    await visit(page, "#pair=999/1");
    await page.getByText("names no pair").waitFor();
    await visit(page, "#pair=0/0&order=number");
    await page.locator("#map-link").getByText("0/0").waitFor();
    const writes = await page.$eval("#map-frame", (frame) => {
      let count = 0;
      const replace = history.replaceState.bind(history);
      history.replaceState = (...given) => {
        count += 1;
        replace(...given);
      };
      for (let done = 0; done < 300; done += 1)
        frame.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
      return count;
    });
    assert(writes <= 1);
    await page.waitForURL(/pair=0\/300/);
  },
  { ...SMALL_PHONE, hash: "#pair=3/4" },
);

testsOf("site", "method.html")(
  "the downloads hold what they say, and reproduce the consensus and the replies",
  async (page) => {
    assert.match(
      await page.innerText("blockquote"),
      /balance \d+\.\d+\.\d+\S* That data is under CC BY 4\.0/,
    );
    const recomputed = JSON.parse(
      commandOutput(`${await page.innerText("#consensus-command")} --json`),
    );
    assert.doesNotMatch(await page.innerText("#unrepeatable"), /consensus/);
    const shown = JSON.parse(readFileSync(reportFile("site", "consensus.json"), "utf8"));
    assert.deepEqual(recomputed.positions, shown.positions);
    const [reply] = program("site", "moves", "80", "--after", "e4").moves;
    assert.match(
      readFileSync(reportFile("site", "replies.csv"), "utf8"),
      RegExp(`\n80,e2e4,-?\\d+,${reply.uci},${reply.eval_cp},`),
    );

    await visit(page, "pairs/method.html");
    const rows =
      readFileSync(reportFile("site", "pairs/encyclopedia.csv"), "utf8").trim().split("\n").length -
      1;
    await page.getByRole("link", { name: `The ${rows} searched pairs, as CSV` }).waitFor();
    const site = reportFile("site", "");
    const data = new URL("../../data/", import.meta.url);
    for (const [file, openDataFile] of Object.entries({
      "fair_FRC.epd": "books/fair_FRC.epd",
      "pairs/DFRC_finds.epd": "books/even_DFRC.epd",
      "pairs/unbalanced_DFRC.epd": "books/unbalanced_DFRC.epd",
      "pairs/ranks.csv": "ranks.csv",
      "pairs/estimates.csv.gz": "estimates.csv.gz",
    })) {
      const bytes = readFileSync(path.join(site, file));
      assert(bytes.length <= 2e6 && bytes.equals(readFileSync(new URL(openDataFile, data))), file);
    }
  },
);

testsOf("table")("a table's site names the table, and keeps its credit as text", async (page) => {
  await lookUp(page, "SP 80");
  assert.match(await page.innerText("#viewer-sentence"), /^quick-24k.csv \(SHA-256 \w+\) gives/);
  assert.match(await page.innerText("footer"), /<b>A\. Author/);
  assert.match(await page.innerText("#moves-source"), /Stockfish 19/);
});
