// How soon a report shows its first start on a phone's screen, and how much it has loaded by then.
// Usage: node first-start.mjs FOLDER... It prints JSON with one entry for each folder.

import path from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, chromium } from "../tests/browser/browsers.js";
import { serve } from "../tests/browser/server.js";

const ROUNDS = 9;
const browser = await chromium.launch(CHROMIUM);

/** It runs in the page, and notes the time of the first frame that has pieces on the board. */
function noteFirstBoard() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#board use")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.log(performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
}

/** @param {string} address */
async function millisecondsToShow(address) {
  const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
  await page.addInitScript(noteFirstBoard);
  const [message] = await Promise.all([
    page.waitForEvent("console"),
    page.goto(`${address}#sp=518`),
  ]);
  await page.close();
  return Number(message.text());
}

/** @param {number[]} times */
function median(times) {
  return times.sort((a, b) => a - b)[times.length >> 1];
}

const reports = await Promise.all(
  process.argv.slice(2).map(async (folder) => ({
    file: pathToFileURL(path.join(folder, "index.html")).href,
    host: await serve(folder),
    /** @type {number[]} */ fromDisk: [],
    /** @type {number[]} */ fromHost: [],
  })),
);
for (let round = 0; round < ROUNDS; round++) {
  for (const { file, host, fromDisk, fromHost } of reports) {
    fromDisk.push(await millisecondsToShow(file));
    fromHost.push(await millisecondsToShow(host.address));
  }
}
await browser.close();
const figures = reports.map(({ host, fromDisk, fromHost }) => {
  const bytes = [...host.sent.values()].reduce((sum, size) => sum + size, 0);
  return { bytes, disk: median(fromDisk), host: median(fromHost) };
});
console.log(JSON.stringify(figures));
