// The table of starts: sorting, filtering, and moving through it as one stop of the Tab key.

import { html, isShortcut, typed } from "./dom.js";
import { amendAddress, fieldsInAddress } from "./route.js";
import { parseStart } from "./starts.js";

/** @import { Start } from "./starts.js" */

/** @typedef {{ element: HTMLTableRowElement, link: HTMLAnchorElement, start: Start }} Row */

/**
 * @param {HTMLTableRowElement} element
 * @returns {Row}
 */
function readRow(element) {
  const link = element.querySelector("a");
  const start = parseStart(element.dataset.start ?? "");
  if (!link || !start) throw new Error("A row of the table names no start");
  link.tabIndex = -1;
  return { element, link, start };
}

/**
 * Orders two cells of a column. Those without a number come last in either direction.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} direction 1 or -1.
 */
function compareCells(a, b, direction) {
  const texts = [a, b].map((cell) => cell.dataset.order ?? cell.textContent ?? "");
  if (a.classList.contains("text")) return direction * texts[0].localeCompare(texts[1], "en");
  const [x, y] = texts.map(Number);
  return Number(Number.isNaN(x)) - Number(Number.isNaN(y)) || direction * (x - y) || 0;
}

export class StartTable {
  #table = typed("starts", HTMLTableElement);
  /** In the page's own order, which also settles ties. */
  #rows = [...this.#table.tBodies[0].rows].map(readRow);
  #sorted = this.#rows;
  #ownOrder = this.#headers().map((header) => header.ariaSort);
  /** @type {Row | undefined} */
  #tabStop;

  constructor() {
    for (const header of this.#headers()) {
      header.append(html("button", { type: "button" }, ...header.childNodes));
      header.addEventListener("click", () => {
        amendAddress({
          sort: `${header.ariaSort === "ascending" ? "-" : ""}${header.cellIndex + 1}`,
        });
        this.#follow();
      });
    }
    const body = this.#table.tBodies[0];
    body.addEventListener("click", ({ target }) => {
      const row = this.#rowOf(target);
      if (row && target !== row.link) row.link.click();
    });
    body.addEventListener("keydown", (event) => this.#moveFocus(event));
    addEventListener("hashchange", () => this.#follow());
    this.#follow();
  }

  /** The rows that the filter lets through, from the top. */
  get shown() {
    return this.#sorted.filter((row) => !row.element.hidden);
  }

  /** @param {(row: Row) => boolean} matches */
  filter(matches) {
    for (const row of this.#rows) row.element.hidden = !matches(row);
    this.#rewind();
  }

  #headers() {
    return [...this.#table.rows[0].cells];
  }

  /** @param {EventTarget | null} target */
  #rowOf(target) {
    return this.#rows.find((row) => target instanceof Node && row.element.contains(target));
  }

  /** Sorts by the address's `sort`, which is a column's number from 1, and negative for a falling order. */
  #follow() {
    const asked = Number(fieldsInAddress().get("sort"));
    const header = this.#headers()[Math.abs(asked) - 1];
    for (const other of this.#headers())
      other.ariaSort = header ? null : this.#ownOrder[other.cellIndex];
    if (header) header.ariaSort = asked > 0 ? "ascending" : "descending";
    const cell = (/** @type {Row} */ row) => row.element.cells[header.cellIndex];
    this.#sorted = header
      ? [...this.#rows].sort((a, b) => compareCells(cell(a), cell(b), Math.sign(asked)))
      : this.#rows;
    this.#table.tBodies[0].append(...this.#sorted.map((row) => row.element));
    this.#rewind();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const rows = this.shown;
    const from = this.#rowOf(event.target);
    const all = rows.length;
    const jumps = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Home: -all, End: all };
    const jump = new Map(Object.entries(jumps)).get(event.key);
    if (!from || !jump || isShortcut(event)) return;
    event.preventDefault();
    const row = rows[Math.max(0, Math.min(rows.indexOf(from) + jump, all - 1))];
    this.#settleOn(row);
    row.link.focus();
  }

  #rewind() {
    const [first] = this.shown;
    if (first) this.#settleOn(first);
  }

  /** @param {Row} row */
  #settleOn(row) {
    if (this.#tabStop) this.#tabStop.link.tabIndex = -1;
    this.#tabStop = row;
    row.link.tabIndex = 0;
  }
}
