// The search box of the look-up. The board shows a start while it is being typed. An "entry" is one
// attempt at typing a start, and Back undoes a whole entry, however many starts it passed through:
// typing 123 shows SP 1, SP 12 and SP 123, but adds one step to the history. Whenever the box and
// the board differ, a message says so.

import { byId, showProblem, typedById } from "./dom.js";
import { navigate, routeInAddress } from "./route.js";
import { BACK_RANK_COUNT, explainInvalidStart, keyOf, nameOf, parseStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/**
 * @typedef {object} SearchBoxOptions
 * @property {Start} home The start to show if the address names none.
 * @property {(start: Start) => string} linkOf
 * @property {() => Start} pickAtRandom
 * @property {RegExp} complete Matches a text that further digits cannot extend, such as "518". On a
 * touch screen, such a text ends the entry.
 * @property {string} help The message for a text that names no start.
 * @property {(text: string) => boolean} [isSearch] Whether the ranking can look for this text.
 */

/**
 * @template T
 * @param {T[]} items
 */
export function randomItem(items) {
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

class SearchBox {
  #options;
  #input = typedById("query", HTMLInputElement);
  #status = byId("finder-status");
  /**
   * The link from before this entry, once the entry has shown a start.
   * @type {string | undefined}
   */
  #linkBeforeEntry;
  #previousText = "";
  /** Whether the box itself is changing the address at this moment. */
  #isNavigating = false;

  /** @param {SearchBoxOptions} options */
  constructor(options) {
    this.#options = options;
  }

  listen() {
    addEventListener("hashchange", () => this.#onAddressChange());
    this.#input.addEventListener("focus", () => this.#input.select());
    this.#input.addEventListener("blur", () => {
      this.#linkBeforeEntry = undefined;
    });
    this.#input.addEventListener("input", (event) => this.#onInput(event));
    byId("finder").addEventListener("submit", (event) => {
      event.preventDefault();
      this.#onSubmit();
    });
  }

  /** Empties the box if something else has put another start on the board. */
  #onAddressChange() {
    if (this.#isNavigating || this.#matchesBoard()) return;
    this.#input.value = "";
    this.#previousText = "";
    showProblem(this.#status);
  }

  /** @param {Event} event */
  #onInput(event) {
    const text = this.#input.value;
    const isNewEntry = !this.#previousText || !text.startsWith(this.#previousText);
    if (isNewEntry) this.#linkBeforeEntry = undefined;
    this.#previousText = text;
    showProblem(this.#status);

    const start = this.#typedStart();
    const isDeletion = event instanceof InputEvent && event.inputType.startsWith("delete");
    const hasTooLargeNumber = text
      .match(/\d+/g)
      ?.some((number) => Number(number) >= BACK_RANK_COUNT);
    if (start && !isDeletion) {
      this.#show(start);
      const isComplete = this.#options.complete.test(withSlash(text));
      if (isComplete && matchMedia("(pointer: coarse)").matches) this.#finishEntry();
    } else if (hasTooLargeNumber && !isDeletion) {
      this.#refuseEntry();
    } else if (!this.#matchesBoard()) {
      const advice = start
        ? `Press Enter for ${nameOf(start)}.`
        : (explainInvalidStart(withSlash(text)) ?? "");
      this.#status.textContent = `The board still shows ${nameOf(this.#startOnBoard())}. ${advice}`;
    }
  }

  #onSubmit() {
    const text = this.#input.value.trim();
    const start = this.#typedStart();
    if (start) {
      this.#show(start);
      this.#finishEntry();
    } else if (text && !explainInvalidStart(text) && this.#options.isSearch?.(text)) {
      location.assign(`ranking.html#${new URLSearchParams({ find: text })}`);
    } else {
      this.#refuseEntry();
    }
  }

  #typedStart() {
    return parseStart(withSlash(this.#input.value));
  }

  #startOnBoard() {
    const { home } = this.#options;
    return routeInAddress(home)?.start ?? home;
  }

  /** Returns whether the box is empty or names the start on the board. */
  #matchesBoard() {
    if (!this.#input.value.trim()) return true;
    const start = this.#typedStart();
    return start !== undefined && keyOf(start) === keyOf(this.#startOnBoard());
  }

  /**
   * Puts a start on the board. Only the first start of an entry adds a step to the history.
   * @param {Start} start
   */
  #show(start) {
    const replaces = this.#linkBeforeEntry !== undefined;
    this.#linkBeforeEntry ??= location.hash || "#";
    this.#navigate(this.#options.linkOf(start), replaces);
    showProblem(this.#status);
  }

  /** Restores the board from before the entry, and says why the text names no start. */
  #refuseEntry() {
    if (this.#linkBeforeEntry !== undefined) this.#navigate(this.#linkBeforeEntry, true);
    showProblem(
      this.#status,
      explainInvalidStart(withSlash(this.#input.value)) ?? this.#options.help,
    );
  }

  /** Moves the focus out of the box, because a phone's keyboard would cover the answer. */
  #finishEntry() {
    this.#input.blur();
    byId("viewer").focus({ preventScroll: true });
  }

  /**
   * @param {string} link
   * @param {boolean} replaces
   */
  #navigate(link, replaces) {
    this.#isNavigating = true;
    navigate(link, replaces);
    this.#isNavigating = false;
  }
}

/**
 * Sets up the search box and the Random button, which are hidden without JavaScript.
 * @param {SearchBoxOptions} options
 */
export function initSearchBox(options) {
  new SearchBox(options).listen();
  byId("random").addEventListener("click", () => navigate(options.linkOf(options.pickAtRandom())));
  byId("finder").hidden = false;
}
