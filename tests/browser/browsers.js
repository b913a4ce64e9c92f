// The browsers that are installed. Nothing here downloads one.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import path from "node:path";

export { chromium } from "playwright-core";

/** @param {string} name That of a program, and of its Debian package. */
export function findProgram(name) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = folders.map((folder) => path.join(folder, name)).find(existsSync);
  assert(found, `There is no ${name} on PATH. Install it: apt-get install ${name}`);
  return found;
}

export const CHROMIUM = {
  executablePath: findProgram("chromium"),
  args: ["--disable-gpu", "--disable-quic"],
};
