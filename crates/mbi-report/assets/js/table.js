// A ranking's table, with sorting and filtering. The whole table is a single tab stop, within which
// the arrow keys move the focus.

import { html, isShortcut, typedById } from "./dom.js";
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
 * Compares two cells of a column. Cells without a number come last in either direction.
 * @param {HTMLElement} a
 * @param {HTMLElement} b
 * @param {number} direction 1 for ascending, or -1 for descending.
 */
function compareCells(a, b, direction) {
  const sortKey = (/** @type {HTMLElement} */ cell) => cell.dataset.order ?? cell.textContent ?? "";
  if (a.classList.contains("text")) return direction * sortKey(a).localeCompare(sortKey(b), "en");

  const x = Number(sortKey(a));
  const y = Number(sortKey(b));
  if (Number.isNaN(x) || Number.isNaN(y)) return Number(Number.isNaN(x)) - Number(Number.isNaN(y));
  return direction * (x - y);
}

export class StartTable {
  #table = typedById("starts", HTMLTableElement);
  /** The rows in their original order, which also breaks ties. */
  #rows = [...this.#table.tBodies[0].rows].map(readRow);
  #sorted = this.#rows;
  /** Each header's `aria-sort` in the original order. */
  #originalSort = this.#headers().map((header) => header.ariaSort);
  /** @type {Row | undefined} */
  #tabStop;

  constructor() {
    for (const header of this.#headers()) {
      header.append(html("button", { type: "button" }, ...header.childNodes));
      header.addEventListener("click", () => {
        amendAddress({
          sort: `${header.ariaSort === "ascending" ? "-" : ""}${header.cellIndex + 1}`,
        });
        this.#sortByAddress();
      });
    }
    const body = this.#table.tBodies[0];
    body.addEventListener("click", ({ target }) => {
      const row = this.#rowOf(target);
      if (row && target !== row.link) row.link.click();
    });
    body.addEventListener("keydown", (event) => this.#moveFocus(event));
    addEventListener("hashchange", () => this.#sortByAddress());
    this.#sortByAddress();
  }

  /** The rows that the filter lets through, from the top. */
  get shown() {
    return this.#sorted.filter((row) => !row.element.hidden);
  }

  /** @param {(row: Row) => boolean} matches */
  filter(matches) {
    for (const row of this.#rows) row.element.hidden = !matches(row);
    this.#resetTabStop();
  }

  #headers() {
    return [...this.#table.rows[0].cells];
  }

  /** @param {EventTarget | null} target */
  #rowOf(target) {
    return this.#rows.find((row) => target instanceof Node && row.element.contains(target));
  }

  /**
   * Sorts by the address's field `sort`. "2" sorts by the second column in ascending order, and
   * "-2" in descending order.
   */
  #sortByAddress() {
    const sortColumn = Number(fieldsInAddress().get("sort"));
    const header = this.#headers()[Math.abs(sortColumn) - 1];
    for (const other of this.#headers()) {
      other.ariaSort = header ? null : this.#originalSort[other.cellIndex];
    }
    if (header) header.ariaSort = sortColumn > 0 ? "ascending" : "descending";
    const cell = (/** @type {Row} */ row) => row.element.cells[header.cellIndex];
    this.#sorted = header
      ? [...this.#rows].sort((a, b) => compareCells(cell(a), cell(b), Math.sign(sortColumn)))
      : this.#rows;
    this.#table.tBodies[0].append(...this.#sorted.map((row) => row.element));
    this.#resetTabStop();
  }

  /** @param {KeyboardEvent} event */
  #moveFocus(event) {
    const rows = this.shown;
    const from = this.#rowOf(event.target);
    const count = rows.length;
    const jumps = {
      ArrowUp: -1,
      ArrowDown: 1,
      PageUp: -10,
      PageDown: 10,
      Home: -count,
      End: count,
    };
    const jump = new Map(Object.entries(jumps)).get(event.key);
    if (!from || !jump || isShortcut(event)) return;
    event.preventDefault();
    const row = rows[Math.max(0, Math.min(rows.indexOf(from) + jump, count - 1))];
    this.#setTabStop(row);
    row.link.focus();
  }

  #resetTabStop() {
    const [first] = this.shown;
    if (first) this.#setTabStop(first);
  }

  /** @param {Row} row */
  #setTabStop(row) {
    if (this.#tabStop) this.#tabStop.link.tabIndex = -1;
    this.#tabStop = row;
    row.link.tabIndex = 0;
  }
}
