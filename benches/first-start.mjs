// Measures how soon a report shows its first start on a phone's screen, and how many bytes it has
// loaded by then. Each report is opened both from the disk and from a local web server.
// Usage: node first-start.mjs FOLDER... It prints JSON with one entry for each folder.

import path from "node:path";
import { pathToFileURL } from "node:url";
import { CHROMIUM, chromium } from "../tests/browser/browsers.js";
import { serve } from "../tests/browser/server.js";

const ROUNDS = 9;
const browser = await chromium.launch(CHROMIUM);

/** Runs in the page, and logs the time of the first frame that has pieces on the board. */
function logFirstBoardTime() {
  const observer = new MutationObserver(() => {
    if (!document.querySelector("#board use")) return;
    observer.disconnect();
    requestAnimationFrame(() => setTimeout(() => console.log(performance.now())));
  });
  observer.observe(document, { childList: true, subtree: true });
}

/**
 * Opens a report in a new page, and returns the time until its board has pieces.
 * @param {string} address
 */
async function millisecondsToShow(address) {
  const page = await browser.newPage({ viewport: { width: 390, height: 720 } });
  await page.addInitScript(logFirstBoardTime);
  const [message] = await Promise.all([
    page.waitForEvent("console"),
    page.goto(`${address}#sp=518`),
  ]);
  await page.close();
  return Number(message.text());
}

/** @param {number[]} times */
function median(times) {
  return times.sort((a, b) => a - b)[Math.floor(times.length / 2)];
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
