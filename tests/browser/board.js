// What a player does on the look-up's board.

import assert from "node:assert/strict";

/** @import { Page } from "playwright-core" */

/**
 * Waits until the board shows the position after a move.
 * @param {Page} page
 * @param {string} move As in "1. e4", or "Start" for the starting position.
 */
export function boardIsAt(page, move) {
  return page.locator("#step-name").getByText(move, { exact: true }).waitFor();
}

/**
 * Returns the centre of a square, in the pixels of the window.
 * @param {Page} page
 * @param {string} square
 */
export async function centreOf(page, square) {
  const box = await page.locator(`#board [data-square=${square}] rect`).first().boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/**
 * Taps the squares with a finger, one after the other.
 * @param {Page} page
 * @param {string[]} squares
 */
export async function tap(page, ...squares) {
  for (const square of squares) {
    const { x, y } = await centreOf(page, square);
    await page.touchscreen.tap(x, y);
  }
}

/**
 * Plays a move by dragging its piece with the mouse.
 * @param {Page} page
 * @param {string} uci
 */
export function drag(page, uci) {
  const from = `[data-square=${uci.slice(0, 2)}]`;
  const to = `[data-square=${uci.slice(2)}]`;
  return page.dragAndDrop(from, to, { force: true });
}
