// Starts the page of data and method. On the disk, a link to a text file would only show it, so
// the page saves such a download from a copy.

import { loadFile, pageData } from "./data.js";
import { byId, complain, save } from "./dom.js";

/** The names of the downloads that have a copy. */
const copied = /** @type {string[]} */ (pageData);

/** @param {string} name */
async function saveFromCopy(name) {
  const gzipped = atob(String(await loadFile(`${name}.js`)));
  const bytes = Uint8Array.from(gzipped, (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/octet-stream" };
  save(name, await new Response(stream, { headers }).blob());
}

for (const link of document.querySelectorAll(".downloads a")) {
  const name = decodeURIComponent(link.getAttribute("href")?.slice("./".length) ?? "");
  if (location.protocol !== "file:" || !copied.includes(name)) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    complain(byId("download-problem"));
    saveFromCopy(name).catch((error) => complain(byId("download-problem"), error));
  });
}
