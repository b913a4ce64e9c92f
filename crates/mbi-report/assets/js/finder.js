// The search box of the look-up. A start shows while it is being typed, and Back undoes one whole
// entry, however many starts it passed through.

import { byId, complain, typed } from "./dom.js";
import { navigate } from "./route.js";
import { parseStart, RANKS } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} FinderOptions
 * @property {(start: Start) => string} linkOf
 * @property {() => Start} pickAtRandom
 * @property {RegExp} complete Text to which nothing more can be added.
 * @property {string} help What may be typed.
 * @property {(text: string) => boolean} [isSearch] Whether the ranking can look for this text.
 */

/**
 * @template T
 * @param {T[]} items
 */
export function anyOf(items) {
  return items[Math.floor(Math.random() * items.length)];
}

/** @param {FinderOptions} options */
export function runFinder({ linkOf, pickAtRandom, complete, help, isSearch }) {
  const query = typed("query", HTMLInputElement);
  /** @type {string | undefined} The link from before this entry, once the entry has shown a start. */
  let before;
  let lastText = "";

  /** @param {Start} start */
  const show = (start) => {
    const replaces = before !== undefined;
    before ??= location.hash || "#";
    navigate(linkOf(start), replaces);
  };
  const refuse = () => {
    if (before !== undefined) navigate(before, true);
    complain(byId("finder-status"), help);
  };
  // Taking the focus away closes a phone's keyboard, which would cover the answer.
  const finish = () => byId("viewer").focus({ preventScroll: true });

  query.addEventListener("focus", () => query.select());
  query.addEventListener("blur", () => {
    before = undefined;
  });
  query.addEventListener("input", (event) => {
    const text = query.value;
    if (!lastText || !text.startsWith(lastText)) before = undefined;
    lastText = text;
    complain(byId("finder-status"));
    if (event instanceof InputEvent && event.inputType.startsWith("delete")) return;
    const start = parseStart(text);
    if (start) {
      show(start);
      if (complete.test(text) && matchMedia("(pointer: coarse)").matches) finish();
    } else if (text.match(/\d+/g)?.some((number) => Number(number) >= RANKS)) refuse();
  });
  byId("finder").addEventListener("submit", (event) => {
    event.preventDefault();
    const [text, start] = [query.value.trim(), parseStart(query.value)];
    if (start) {
      show(start);
      finish();
    } else if (text && isSearch?.(text)) {
      location.assign(`ranking.html#${new URLSearchParams({ find: text })}`);
    } else refuse();
  });
  byId("random").addEventListener("click", () => {
    query.value = "";
    navigate(linkOf(pickAtRandom()));
  });
  byId("finder").hidden = false;
}
