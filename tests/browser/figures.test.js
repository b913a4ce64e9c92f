// Tests that every figure on a page equals the figure that is recomputed here from the downloads.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { lookUp, reportFile, testsOf, visit } from "./report.js";

/** @typedef {import("playwright-core").Page} Page */

const read = (run, name) => readFileSync(reportFile(run, name), "utf8");
const json = (run, name) => JSON.parse(read(run, name));

/** Parses a CSV download into objects. None of the cells that are used here needs quotes. */
function csv(run, name) {
  const [header, ...rows] = read(run, name)
    .trim()
    .split("\n")
    .map((line) => line.split(","));
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index]])));
}

const signed = (number) => (number > 0 ? `+${number}` : `${number}`);
const count = (number) => number.toLocaleString("en");
const percent = (share) => (share === null ? "–" : `${Math.round(share * 1000) / 10}%`);
const nodes = (number) => `${number / 1000}k`;
const sum = (numbers) => numbers.reduce((all, value) => all + value, 0);
const range = (low, high, style) => (low === null ? "–" : `${style(low)} to ${style(high)}`);
const fixed = (number) => (number === null ? "–" : number.toFixed(2));

function median(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * Returns the statistical rank of each value by its distance from zero. Ties share their mean rank.
 */
function ranksByEdge(values) {
  const edges = values.map(Math.abs);
  const below = (limit) => edges.filter((edge) => edge < limit).length;
  return edges.map((edge) => (below(edge) + 1 + below(edge + 1)) / 2);
}

function pearson(xs, ys) {
  const [x, y] = [xs, ys].map((all) => all.map((value) => value - sum(all) / all.length));
  const dot = (a, b) => sum(a.map((value, index) => value * b[index]));
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y));
}

/**
 * Returns the texts of the cells of each row that the selector matches.
 * @param {Page} page
 */
function cells(page, rows) {
  return page
    .locator(rows)
    .evaluateAll((all) => all.map((row) => [...row.children].map((cell) => cell.textContent)));
}

/** Returns each tile's figure and remark, by its label. */
async function tiles(page, within) {
  const all = await cells(page, `${within} .tiles > div`);
  return Object.fromEntries(all.map(([label, ...rest]) => [label, rest]));
}

/**
 * Checks the ranking, the headline figures, the histogram and the convergence of a report of
 * starts.
 */
async function checkIndex(page, run) {
  const rows = csv(run, "index.csv");
  await visit(page, "ranking.html");
  const [header] = await cells(page, "#starts thead tr");
  const table = (await cells(page, "#starts tbody tr")).sort((a, b) => a[0] - b[0]);
  const hasConsensus = header.includes("Consensus");
  const orderOf = (row) => (hasConsensus ? Math.abs(row.consensus_cp) : +row.rank);
  const place = (start) => {
    const tied = rows.filter((row) => orderOf(row) === orderOf(start)).length;
    return `${tied > 1 ? "=" : ""}${1 + rows.filter((row) => orderOf(row) < orderOf(start)).length}`;
  };
  assert.deepEqual(
    table.map((row) => row.slice(0, hasConsensus ? 6 : 5)),
    rows.map((row) => [
      row.sp,
      row.setup,
      ...(hasConsensus ? [`${row.consensus} ${row.consensus_low}–${row.consensus_high}`] : []),
      row.mbi,
      place(row),
      signed(+row.eval_cp),
    ]),
  );

  await visit(page, "method.html");
  const values = rows.map((row) => +row.eval_cp);
  assert.deepEqual(
    (await cells(page, "#headline tbody tr")).map(([, , here]) => here),
    [
      count(values.length),
      signed(median(values)),
      range(Math.min(...values), Math.max(...values), signed),
      count(values.filter((value) => value < 0).length),
      rows[518] ? signed(+rows[518].eval_cp) : "–",
    ],
  );
  for (const bar of await page.locator("#distribution rect title").allTextContents()) {
    const [, low, high = low, height] = /^(\S+?)(?: to (\S+))?: (\d+)$/.exec(bar) ?? [];
    assert.equal(values.filter((value) => value >= +low && value <= +high).length, +height, bar);
  }

  const earlier = csv(run, "convergence.csv");
  const finalValues = earlier.map((row) => +row.eval_cp);
  const mbisOf = (all) =>
    ranksByEdge(all).map((place) => Math.round((100 * (all.length - place)) / (all.length - 1)));
  const medianChange = (a, b) => `${median(a.map((value, index) => Math.abs(value - b[index])))}`;
  const expected = Object.keys(earlier[0])
    .slice(2)
    .map((name) => {
      const earlierValues = earlier.map((row) => +row[name]);
      const order = fixed(pearson(ranksByEdge(earlierValues), ranksByEdge(finalValues)));
      return [
        nodes(+name.slice("cp_at_".length)),
        order,
        medianChange(earlierValues, finalValues),
        medianChange(mbisOf(earlierValues), mbisOf(finalValues)),
        signed(median(earlierValues)),
      ];
    });
  assert.deepEqual(await cells(page, "#convergence tbody tr"), expected);
}

/**
 * Checks the ranking, some look-ups and the book of a report of pairs. Returns the rows of its CSV.
 */
async function checkPairs(page, run, listed) {
  await visit(page, "ranking.html");
  const shown = (await cells(page, "#starts tbody tr")).map((row) => [row[1], row[3], row[4]]);
  const name = (row) => `${row.white_sp}/${row.black_sp}`;
  assert.deepEqual(
    shown,
    listed.slice(0, 1000).map((row) => [name(row), signed(row.eval_cp), nodes(row.nodes)]),
  );

  const rows = csv(run, "encyclopedia.csv");
  await visit(page, "index.html");
  for (const row of rows.filter((_, index) => index % Math.ceil(rows.length / 10) === 0)) {
    await lookUp(page, name(row));
    const figures = await page.locator("#viewer .figure").allTextContents();
    assert.deepEqual(figures.slice(0, 2), [signed(+row.eval_cp), nodes(+row.nodes)]);
  }

  await visit(page, "method.html");
  const byFen = new Map(rows.map((row) => [row.fen.replace(" 0 1", ""), +row.eval_cp]));
  const book = page.locator(".downloads a[href$=epd]");
  const values = read(run, (await book.getAttribute("href")) ?? "")
    .trim()
    .split("\n")
    .map((line) => byFen.get(line));
  const spread = range(Math.min(...values), Math.max(...values), signed);
  assert.equal(
    await book.textContent(),
    `A book of ${count(values.length)} starts, from ${spread} cp, as EPD`,
  );
  const isEven = (row) => Math.abs(row.eval_cp) <= 10;
  assert.equal(values.length, (run === "book" ? listed : listed.filter(isEven)).length);
  return rows;
}

/** Checks a report of a staged search, with its tiles, its coverage and its funnel. */
async function checkStages(page, run) {
  const rating = json(run, "rating.json");
  const rows = await checkPairs(page, run, rating.rating);
  const verified = rows.filter((row) => row.confidence === "verified");
  const even = verified.filter((row) => row.side === "even").length;
  assert.deepEqual(await tiles(page, "main >"), {
    "Pairs to search": [count(rating.planned), `a random sample from ${count(rating.space)}`],
    Explored: [count(rows.length), `${percent(rows.length / rating.planned)} of them`],
    Waiting: [count(rating.in_pipeline), "for a deeper search"],
    "Searched at full depth": [
      count(verified.length),
      `${nodes(rating.verified_nodes)} nodes or more; ${even} of them even`,
    ],
  });
  const coverage = rating.coverage.map(({ stage, nodes: budget }) => {
    const atStage = rows.filter((row) => row.stage === stage);
    const sides = ["even", "white", "black"].map((side) =>
      atStage.filter((row) => row.side === side),
    );
    return [stage, nodes(budget), ...[atStage, ...sides].map((group) => count(group.length))];
  });
  assert.deepEqual(await cells(page, "#coverage tbody tr"), coverage);
  const reached = rating.coverage.map((_, index) =>
    count(sum(rating.coverage.slice(index).map((row) => row.pairs))),
  );
  assert.deepEqual(
    (await cells(page, ".funnel li")).map((row) => row[2]),
    reached,
  );
}

/**
 * Checks the section on self-play against the games' PGN. Returns the study's JSON and its tiles.
 */
async function checkSelfPlay(page, run) {
  const validation = json(run, "validation.json");
  const games = read(run, "games.pgn")
    .split("[Event ")
    .filter((game) => game.startsWith('"Self-play"'));
  const expected = [...validation.positions, ...validation.top_rated].map((start) => {
    const startGames = games.filter((game) =>
      game.includes(start.sp === undefined ? `[Pair "${start.pair}"]` : `[SP "${start.sp}"]`),
    );
    const results = ["1-0", "1/2-1/2", "0-1"].map(
      (result) => startGames.filter((game) => game.includes(`[Result "${result}"]`)).length,
    );
    const score = startGames.length ? (results[0] + results[1] / 2) / startGames.length : null;
    return [
      signed(start.eval_cp),
      ...[startGames.length, ...results, start.distinct_games].map(String),
      percent(score),
      range(start.score_low, start.score_high, percent),
    ];
  });
  assert.deepEqual(
    (await cells(page, "#validation tbody tr")).map((row) => row.slice(1)),
    expected,
  );
  const shown = await tiles(page, "#validation");
  assert.deepEqual(shown.Games, [
    count(games.length),
    `at 1k nodes a move, ${validation.distinct_games} distinct`,
  ]);
  assert.deepEqual(shown.Spearman, [
    fixed(validation.spearman),
    `95% interval ${range(validation.ci_low, validation.ci_high, fixed)}`,
  ]);
  return { validation, shown };
}

const notes = async (page) => (await page.locator("main > .note").allTextContents()).join(" ");

testsOf("index")("the figures of a finished index match its downloads", async (page) => {
  await checkIndex(page, "index");
  const { validation, shown } = await checkSelfPlay(page, "index");
  assert.equal(shown.Verdict[0], validation.verdict === "undefined" ? "–" : validation.verdict);
  assert.doesNotMatch(await notes(page), /unfinished/);
});

testsOf("interrupted")(
  "unfinished self-play has no verdict, and names its own budget and reading",
  async (page) => {
    await checkIndex(page, "interrupted");
    const { shown } = await checkSelfPlay(page, "interrupted");
    assert.deepEqual(shown.Verdict, ["none yet", "games missing: 8"]);
    assert.match(await notes(page), /unfinished. Self-play has 4 of 12 games/);
    assert.match(
      await page.innerText("#validation .intro"),
      /at 10k nodes, by the published reading/,
    );
  },
);

testsOf("pairs")(
  "the figures of a finished pair search and its self-play match the downloads",
  async (page) => {
    await checkStages(page, "pairs");
    const { validation, shown } = await checkSelfPlay(page, "pairs");
    assert(validation.games > 2 * validation.positions.length, "the top-rated pairs add games");
    assert.equal(
      shown["White’s score in the top-rated pairs"][0],
      percent(validation.top_rated_score.white_score),
    );
  },
);

testsOf("stopped")(
  "a stopped pair search has true figures, and says how far it came",
  async (page) => {
    await checkStages(page, "stopped");
    assert.match(
      await notes(page),
      new RegExp(`explored ${count(json("stopped", "rating.json").explored)} of 20,000 pairs`),
    );
  },
);

testsOf("hunt")(
  "the figures of a hunt match its downloads, and its page names no stages",
  async (page) => {
    const finds = json("hunt", "finds.json");
    const rows = await checkPairs(page, "hunt", finds.pairs);
    const figures = Object.values(await tiles(page, "main >")).map(([figure]) => figure);
    assert.deepEqual(figures, [finds.pairs.length, finds.tried, rows.length].map(count));
    assert.match(await page.innerText(".lede"), /not a fair sample/);
    assert.doesNotMatch(await page.innerText("main"), /\bstages?\b/i);
  },
);

testsOf("index", "method.html")(
  "the figures of real games are those of their download",
  async (page) => {
    const study = json("index", "real-games.json");
    const points = (slope) => `${slope < 0 ? "" : "+"}${slope.toFixed(1)}`;
    const slope = [
      points(study.slope),
      `percentage points of score per 100 cp; 95% interval ${range(study.slope_low, study.slope_high, points)}`,
    ];
    const shown = await tiles(page, "#real-games");
    assert.deepEqual(
      [shown.Slope, shown.Games[0], shown.Verdict[0]],
      [slope, count(study.games), study.verdict],
    );
    assert.deepEqual(
      await cells(page, "#real-games tbody tr"),
      study.fifths.map((fifth) => [
        range(fifth.min_cp, fifth.max_cp, signed),
        count(fifth.games),
        percent(fifth.white_score),
        range(fifth.score_low, fifth.score_high, percent),
      ]),
    );
    const { slope: ofSelfPlay } = json("index", "validation.json");
    assert.equal((await tiles(page, "#validation")).Slope[0], points(ofSelfPlay));
    const { sp, wins, draws, losses } = study.positions[3];
    await visit(page, "index.html");
    await lookUp(page, `SP ${sp}`);
    assert.equal(
      await page.innerText("#viewer-results"),
      `In real games White won ${wins}, drew ${draws} and lost ${losses}.`,
    );
  },
);

testsOf("interrupted")(
  "a run with no consensus leads with its MBI, and shows none",
  async (page) => {
    const [row] = csv("interrupted", "index.csv");
    await lookUp(page, `SP ${row.sp}`);
    assert.equal(await page.textContent("#number"), `MBI of 30 ${row.mbi}  ?`);
    for (const link of [
      "index.html#explain=number",
      "ranking.html",
      "events.html",
      "method.html",
    ]) {
      await visit(page, link);
      assert.doesNotMatch(await page.textContent("main"), /consensus/i);
    }
  },
);
