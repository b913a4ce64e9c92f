// Tests the built-in site on a static host, and in Firefox.

import assert from "node:assert/strict";
import { readdirSync, statSync } from "node:fs";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { CHROMIUM, chromium, findProgram } from "./browsers.js";
import { lookUp, program, reportFile, viewerShows } from "./report.js";
import { serve } from "./server.js";

const SITE = reportFile("site", "");

test("from a sub-folder of a host, any first start shows within 500 kB", async (context) => {
  const host = await serve(SITE);
  const browser = await chromium.launch(CHROMIUM);
  context.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(host.address);
  await viewerShows(page, "SP 518");
  assert.deepEqual([...host.sent.keys()], ["index.html", "part-21.js"]);
  const sizeOf = (/** @type {string} */ name) => statSync(reportFile("site", name)).size;
  const parts = readdirSync(SITE).filter((name) => name.startsWith("part-"));
  assert(sizeOf("index.html") + Math.max(...parts.map(sizeOf)) <= 500_000);

  host.missing.add("part-00.js");
  await page.fill("#query", "7");
  await page.getByText("part-00.js could not be loaded").waitFor();
  assert(await page.isHidden("#viewer"), "SP 518 must not pass for SP 7");
  host.missing.clear();
  await lookUp(page, "SP 7");
  await page.getByRole("link", { name: "Pairs", exact: true }).click();
  await lookUp(page, "123/777");
  await page.getByRole("link", { name: "Starts", exact: true }).click();
  await viewerShows(page, "SP 518");

  host.missing.add("pairs/part-07.js");
  await page.goto(`${host.address}pairs/map.html`);
  await page.getByText("part-07.js could not be loaded").waitFor();
  assert.doesNotMatch(await page.innerText("main"), /is loading/);
});

test("Firefox looks up a start and runs an event, from the disk and from a host", async (context) => {
  const host = await serve(SITE);
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findProgram("firefox-esr"),
  });
  context.after(() => browser.close());
  program("site", "event", "new", "firefox.json", "--rounds", "5", "--min-consensus", "50");
  const event = program("site", "event", "draw", "firefox.json", "--seed", "Zürich");
  const [reply] = program("site", "moves", "80", "--after", "g3").moves;

  for (const folder of [`${pathToFileURL(SITE)}/`, host.address]) {
    const page = await browser.newPage();
    /** @type {unknown[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error));
    const shows = (/** @type {string} */ part, /** @type {string} */ words) =>
      page.waitForFunction(
        (selector, text) => document.querySelector(selector)?.textContent?.includes(text),
        {},
        part,
        words,
      );
    await page.goto(`${folder}index.html`);
    await page.type("#query", "80");
    await shows("#viewer-sentence", program("site", "show", "80").sentence);
    await page.click("[data-square=g2]");
    await page.click("[data-square=g3]");
    await shows("#reply-list a", reply.san);

    await page.goto(`${folder}events.html#run`);
    await page.waitForSelector("#new-form", { visible: true });
    await page.type("#new-form [name=name]", "Open");
    await page.click("#new-form [name=fairer-half]");
    await page.click("#new-form > button");
    await shows("#event-record", event.list_hash);
    await page.type("#round-form [name=seed]", "Zürich\n");
    await shows("#event-record li", `Round 1: ${event.rounds[0].start}`);
    await page.click("#event-actions summary");
    await page.select("#void-round", "1");
    await page.evaluate("window.confirm = () => true");
    await page.type("#void-form [name=reason]", "Leaked\n");
    await shows("#event-record", "is void: Leaked");
    await page.reload();
    await shows("#event-record", "is void: Leaked");
    assert.deepEqual(faults, []);
  }
});
