// Finds the browsers that are installed. The tests never download a browser.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

export { chromium } from "playwright-core";

/** @param {string} name The name of the program, which is also that of its Debian package. */
export function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const program = folders.map((folder) => path.join(folder, name)).find(existsSync);
  assert(program, `There is no ${name} on PATH. Install it: apt-get install ${name}`);
  return program;
}

export const CHROMIUM = {
  executablePath: findProgram("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
};
