// The events that this browser keeps, each as the text of its file. No record is ever replaced by
// one that lacks a draw or a correction of it.

import { fileText, goesOnFrom } from "./event.js";
import { parseEvent } from "./event-check.js";

/** @import { Tournament } from "./event-check.js" */

const KEY_PREFIX = "chess960-balance event ";

/** @type {Map<string, string>} Events that the browser refused to keep. They last as long as the page. */
const unkept = new Map();

/** A browser that is set to keep nothing refuses even to be asked. */
function storage() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

/** @param {Tournament} event */
export function idOf({ list_hash, name }) {
  return `${list_hash.slice(0, 16)} ${name}`;
}

/** @param {string} id */
export function partsOfId(id) {
  const [, hash = "", name = ""] = /^(\S*) (.*)$/s.exec(id) ?? [];
  return { hash, name };
}

/** @param {string} id */
export function storedEvent(id) {
  const text = unkept.get(id) ?? storage()?.getItem(KEY_PREFIX + id);
  return text ? parseEvent(text) : undefined;
}

export function storedIds() {
  const keys = Object.keys(storage() ?? {}).filter((key) => key.startsWith(KEY_PREFIX));
  const ids = keys.map((key) => key.slice(KEY_PREFIX.length));
  return [...new Set([...ids, ...unkept.keys()])].sort();
}

/**
 * Whether an event will still be there when the browser has been closed.
 * @param {string} id
 */
export function isKept(id) {
  return !unkept.has(id);
}

/** @param {Tournament} event */
export function storeEvent(event) {
  const [id, text] = [idOf(event), fileText(event)];
  const earlier = storedEvent(id);
  if (earlier && !goesOnFrom(event, earlier)) {
    throw new Error(
      "This browser has a record of this event with draws or corrections that this one lacks. Go on with that record, or remove it first.",
    );
  }
  try {
    localStorage.setItem(KEY_PREFIX + id, text);
    unkept.delete(id);
  } catch {
    unkept.set(id, text);
    // An earlier record would offer a round again that has been drawn.
    storage()?.removeItem(KEY_PREFIX + id);
  }
}

/** @param {string} id */
export function forgetEvent(id) {
  unkept.delete(id);
  storage()?.removeItem(KEY_PREFIX + id);
}
