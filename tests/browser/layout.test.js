// Every page fits two phones and a laptop, with text that can be read.

import assert from "node:assert/strict";
import { PHONE, testsOf } from "./report.js";

/** Each page, with a part that shows once it is ready. */
const PAGES = [
  ["index.html#sp=518&moves=all&details=search&explain=number", "#board use"],
  ["ranking.html", "#finder"],
  ["events.html#draw&seed=x&count=2", "#draw-outcome svg"],
  ["events.html#hall=1&draw&seed=x&count=2", "#hall-board use"],
  ["events.html#sheets=1&draw&seed=x&count=2", ".round-sheet"],
  ["method.html", "#downloads"],
  ["pairs/index.html#pair=123/777", "#board use"],
  ["pairs/ranking.html", "#starts"],
  ["pairs/find.html#white=518", "#found a"],
  ["pairs/ranks.html", "#finder"],
  ["pairs/map.html", "#map-link:text('/')"],
  ["pairs/method.html", "#downloads"],
];

/** Runs in the page, and returns the texts that are drawn smaller than 12 pixels. */
function smallTexts() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const parents = new Set();
  while (walker.nextNode()) {
    if (walker.currentNode.textContent?.trim()) parents.add(walker.currentNode.parentElement);
  }
  return [...parents].flatMap((parent) => {
    const scale = parent instanceof SVGTextElement ? (parent.getScreenCTM()?.a ?? 1) : 1;
    const pixels = scale * Number.parseFloat(getComputedStyle(parent).fontSize);
    const isSmall = pixels < 11.99 && parent.getClientRects().length > 0;
    return isSmall ? [`${parent.textContent}: ${pixels}`] : [];
  });
}

for (const [width, height] of [
  [375, 553],
  [390, 720],
  [1280, 720],
]) {
  testsOf("site")(
    `${width} x ${height}: the answer comes first, nothing scrolls sideways, and no text is small`,
    async (page) => {
      const site = page.url();
      for (const part of ["#board", "#viewer-sentence", "#first-move-list li:first-child"]) {
        const box = await page.locator(`${part}:visible`).boundingBox();
        assert(box && box.y + box.height <= Math.max(height, 620), part);
      }
      for (const [link, ready] of PAGES) {
        await page.goto(new URL(link, site).href);
        await page.locator(ready).first().waitFor();
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, link);
        assert.deepEqual((await page.evaluate(smallTexts)).slice(0, 3), [], link);
      }
    },
    { ...(width < 500 && PHONE), viewport: { width, height } },
  );
}
