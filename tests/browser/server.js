// A static web server on loopback. It serves a folder under a sub-path, as a club's site would.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

const PREFIX = "/club/chess960/";

/** @param {string} folder */
export async function serve(folder) {
  /** @type {Map<string, number>} The size of each file that was sent. */
  const sent = new Map();
  /** @type {Set<string>} Files to withhold. */
  const missing = new Set();
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.slice(PREFIX.length) || "index.html";
    const isOffered = pathname.startsWith(PREFIX) && !missing.has(name);
    const bytes = isOffered && (await readFile(path.join(folder, name)).catch(() => undefined));
    if (!bytes) return response.writeHead(404).end();
    sent.set(name, bytes.length);
    const type = { ".html": "text/html", ".js": "text/javascript" }[path.extname(name)];
    return response
      .writeHead(200, { "Content-Type": type ?? "application/octet-stream" })
      .end(bytes);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", () => listening(undefined)));
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  // The host ends with the process, so a browser that cannot start leaves nothing hanging.
  server.unref();
  return { address: `http://127.0.0.1:${port}${PREFIX}`, sent, missing };
}
