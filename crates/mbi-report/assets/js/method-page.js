// The entry point of the Method page. If the page is opened from `file://`, a link to a text file
// would only display the file, so the page saves such a download from the copy that `download.rs`
// provides.

import { loadFile, pageData } from "./data.js";
import { byId, downloadFile, showProblem } from "./dom.js";

/** The names of the downloads that have a copy. */
const filesWithCopy = /** @type {string[]} */ (pageData);

/** @param {string} name */
async function saveFromCopy(name) {
  const gzipped = atob(String(await loadFile(`${name}.js`)));
  const bytes = Uint8Array.from(gzipped, (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "Content-Type": "application/octet-stream" };
  downloadFile(name, await new Response(stream, { headers }).blob());
}

for (const link of document.querySelectorAll(".downloads a")) {
  const name = decodeURIComponent(link.getAttribute("href")?.slice("./".length) ?? "");
  if (location.protocol !== "file:" || !filesWithCopy.includes(name)) continue;
  link.addEventListener("click", (event) => {
    event.preventDefault();
    showProblem(byId("download-problem"));
    saveFromCopy(name).catch((error) => showProblem(byId("download-problem"), error));
  });
}
