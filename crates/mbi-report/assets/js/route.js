// Deep links: "#sp=518" or "#pair=518/534", with "&playout=1" for a play-out, "&move=e2e4" for a
// first move's line and "&section=method" for a place on the page.

import { keyOf, parseStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} Route
 * @property {Start | undefined} start Missing if the link is wrong.
 * @property {string} line "playout=1" or "move=e2e4", or empty for the engine's line.
 */

/**
 * @param {Start} start
 * @param {string} line
 */
export function linkTo(start, line = "") {
  const link = start.white === start.black ? `#sp=${start.white}` : `#pair=${keyOf(start)}`;
  return line ? `${link}&${line}` : link;
}

/**
 * @param {string} hash
 * @returns {(Route & { section: string | null }) | undefined} Nothing if it names no start.
 */
function parseRoute(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  const start = fields.get("sp") ?? fields.get("pair");
  if (start === null) return undefined;
  const kind = ["playout", "move"].find((name) => fields.has(name));
  const line = kind ? `${kind}=${fields.get(kind)}` : "";
  return { start: parseStart(start), line, section: fields.get("section") };
}

/**
 * Goes to a link. Unlike the browser, this also announces one that is already in the address.
 * @param {string} hash
 */
export function navigate(hash) {
  if (hash === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
}

/**
 * Shows a start while the reader is still typing: nothing scrolls, and Back skips it.
 * @param {Start} start
 */
export function preview(start) {
  history.replaceState(null, "", linkTo(start));
  dispatchEvent(new Event("preview"));
}

/**
 * Shows the start that the address names, now and whenever it changes.
 * @param {Start} home The start for an address without a fragment.
 * @param {(route: Route) => void} show
 * @param {() => void} reveal Follows `show` when the reader has asked for a start.
 */
export function followRoutes(home, show, reveal) {
  /** The link of what is on the board. */
  let shown = "";
  /** @param {Route} route */
  const put = (route) => {
    if (route.start) shown = linkTo(route.start, route.line);
    show(route);
  };
  /** @param {Event} [event] */
  const follow = (event) => {
    const route = parseRoute(location.hash);
    if (!route?.start && (!shown || !location.hash)) put({ start: home, line: "" });
    if (!route) return;
    // Going to a section leaves the line where the reader has stepped to.
    if (!route.section || !route.start || linkTo(route.start, route.line) !== shown) put(route);
    if (route.section) document.getElementById(route.section)?.scrollIntoView();
    else if (event?.type !== "preview") reveal();
  };
  addEventListener("hashchange", follow);
  addEventListener("preview", follow);
  addEventListener("click", (event) => {
    const link = event.target instanceof Element ? event.target.closest("a") : null;
    if (link?.closest("nav")) {
      event.preventDefault();
      navigate(`${shown}&section=${link.hash.slice(1)}`);
    } else if (link?.getAttribute("href") === location.hash) navigate(location.hash);
  });
  follow();
}
