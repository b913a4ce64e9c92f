// Saving a download from a page on the disk, where a link would only show it.

import { data } from "./data.js";
import { html } from "./dom.js";

/**
 * Has the browser save a file.
 * @param {string} name
 * @param {Blob} contents
 */
export function save(name, contents) {
  html("a", { href: URL.createObjectURL(contents), download: name }).click();
}

/** @param {string} packed As gzip in base64. */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (byte) => byte.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "application/octet-stream" } }).blob();
}

export function saveDownloadsFromCopies() {
  if (location.protocol !== "file:") return;
  for (const link of document.querySelectorAll(".downloads a")) {
    const name = decodeURIComponent(link.getAttribute("href")?.slice("./".length) ?? "");
    const packed = data.copies[name];
    if (!packed) continue;
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      save(name, await unpack(packed));
    });
  }
}
