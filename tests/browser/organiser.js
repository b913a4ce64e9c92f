// What an organiser does on the page of events.

import { readFileSync } from "node:fs";

/** @import { Page } from "playwright-core" */

/**
 * Fills a form, sends it, and waits for the page to have dealt with it.
 * @param {Page} page
 * @param {string} form
 * @param {Record<string, string>} fields
 */
export async function send(page, form, fields) {
  await page.locator("#event-actions details").evaluate((all) => all.setAttribute("open", ""));
  for (const [name, value] of Object.entries(fields)) {
    const field = page.locator(`${form} [name=${name}]`);
    await (name === "round" ? field.selectOption(value) : field.fill(value));
  }
  await page.click(`${form} > button`);
  await page.getByText("Working…").waitFor({ state: "detached" });
  if (form === "#new-form") await page.locator("#event-save:visible, #new-outcome .note").waitFor();
}

/**
 * Saves the shown event, and returns the text of its file.
 * @param {Page} page
 */
export async function savedFile(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#event-save")]);
  return readFileSync(await download.path(), "utf8");
}

/**
 * Opens an event file under "Run an event".
 * @param {Page} page
 * @param {string} file
 */
export async function resume(page, file) {
  await page.getByRole("link", { name: "Run an event" }).click();
  await page.locator("#resume-file").waitFor();
  await page.setInputFiles("#resume-file", file);
  await page.locator("#event-save:visible, #resume-outcome .note").waitFor();
}

/**
 * Opens a second tab at the same address, which accepts every dialog.
 * @param {Page} page
 */
export async function secondTab(page) {
  const other = await page.context().newPage();
  other.on("dialog", (dialog) => dialog.accept());
  await other.goto(page.url());
  await other.locator("body[data-view]").waitFor();
  return other;
}
