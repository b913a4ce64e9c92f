// The search box of the look-up. A start shows while it is being typed, and Back undoes one whole
// entry, however many starts it passed through. Whenever the box and the board differ, it says so.

import { byId, complain, typed } from "./dom.js";
import { navigate, routeInAddress } from "./route.js";
import { keyOf, nameOf, parseStart, RANKS, whyNoStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} FinderOptions
 * @property {Start} home The start of an address that names none.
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

/**
 * Turns "123 777", "123 vs 777" and the like into "123/777".
 * @param {string} text
 */
function withSlash(text) {
  return text.replace(
    /^\s*(\d+|[a-z]{8})(?:\s+(?:vs?\.?|against)\s+|\s*[-–,:]\s*|\s+)(\d+|[a-z]{8})\s*$/i,
    "$1/$2",
  );
}

/** @param {FinderOptions} options */
export function runFinder({ home, linkOf, pickAtRandom, complete, help, isSearch }) {
  const query = typed("query", HTMLInputElement);
  /** @type {string | undefined} The link from before this entry, once the entry has shown a start. */
  let before;
  let lastText = "";

  /** @param {Start} start */
  const show = (start) => {
    const replaces = before !== undefined;
    before ??= location.hash || "#";
    go(linkOf(start), replaces);
    complain(byId("finder-status"));
  };
  const onBoard = () => routeInAddress(home)?.start ?? home;
  const inBox = () => parseStart(withSlash(query.value));
  const boxFitsBoard = () =>
    !query.value.trim() || keyOf(inBox() ?? { white: -1, black: -1 }) === keyOf(onBoard());
  let isOwnChange = false;
  /**
   * @param {string} link
   * @param {boolean} replaces
   */
  const go = (link, replaces) => {
    isOwnChange = true;
    navigate(link, replaces);
    isOwnChange = false;
  };
  const refuse = () => {
    if (before !== undefined) go(before, true);
    complain(byId("finder-status"), whyNoStart(withSlash(query.value)) ?? help);
  };
  // Taking the focus away closes a phone's keyboard, which would cover the answer.
  const finish = () => {
    query.blur();
    byId("viewer").focus({ preventScroll: true });
  };

  addEventListener("hashchange", () => {
    if (isOwnChange || boxFitsBoard()) return;
    [query.value, lastText] = ["", ""];
    complain(byId("finder-status"));
  });
  query.addEventListener("focus", () => query.select());
  query.addEventListener("blur", () => {
    before = undefined;
  });
  query.addEventListener("input", (event) => {
    const text = query.value;
    if (!lastText || !text.startsWith(lastText)) before = undefined;
    lastText = text;
    complain(byId("finder-status"));
    const [start, isDeletion] = [
      inBox(),
      event instanceof InputEvent && event.inputType.startsWith("delete"),
    ];
    if (start && !isDeletion) {
      show(start);
      if (complete.test(withSlash(text)) && matchMedia("(pointer: coarse)").matches) finish();
    } else if (!isDeletion && text.match(/\d+/g)?.some((number) => Number(number) >= RANKS))
      refuse();
    else if (!boxFitsBoard()) {
      const next = start
        ? `Press Enter for ${nameOf(start)}.`
        : (whyNoStart(withSlash(text)) ?? "");
      byId("finder-status").textContent = `The board still shows ${nameOf(onBoard())}. ${next}`;
    }
  });
  byId("finder").addEventListener("submit", (event) => {
    event.preventDefault();
    const [text, start] = [query.value.trim(), inBox()];
    if (start) {
      show(start);
      finish();
    } else if (text && !whyNoStart(text) && isSearch?.(text)) {
      location.assign(`ranking.html#${new URLSearchParams({ find: text })}`);
    } else refuse();
  });
  byId("random").addEventListener("click", () => {
    navigate(linkOf(pickAtRandom()));
  });
  byId("finder").hidden = false;
}
