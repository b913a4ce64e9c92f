// The events that this browser keeps, each as the text of its file. They are in IndexedDB because
// it has transactions: a window's view of `localStorage` may lag behind another window's write.

import { fileText, goesOnFrom } from "./event.js";
import { parseEvent } from "./event-check.js";

/** @import { Tournament } from "./event-check.js" */

const DATABASE = "chess960-balance";
const TABLE = "events";
/** Events that are in `localStorage` under this prefix are moved into the database. */
const KEY_PREFIX = "chess960-balance event ";

/** @type {Map<string, string>} Events that the browser refused to keep. They last as long as the page. */
const unkept = new Map();
const otherWindows = new BroadcastChannel(DATABASE);
/** A browser that is set to keep nothing has none. */
const database = openDatabase().catch(() => undefined);

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });
}

async function openDatabase() {
  const request = indexedDB.open(DATABASE);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(TABLE));
  const opened = await resultOf(request);
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(KEY_PREFIX)) continue;
    const id = key.slice(KEY_PREFIX.length);
    const isMoved = await compareAndSwap(opened, id, undefined, text).catch(() => false);
    if (isMoved) localStorage.removeItem(key);
  }
  return opened;
}

/**
 * Replaces a record in one transaction, if it is still the expected one.
 * @param {IDBDatabase} opened
 * @param {string} id
 * @param {string | undefined} expected
 * @param {string | undefined} text Nothing removes the record.
 */
async function compareAndSwap(opened, id, expected, text) {
  const transaction = opened.transaction(TABLE, "readwrite", { durability: "strict" });
  const table = transaction.objectStore(TABLE);
  if ((await resultOf(table.get(id))) !== expected) return false;
  if (text === undefined) table.delete(id);
  else table.put(text, id);
  await new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
  return true;
}

async function tableToRead() {
  return (await database)?.transaction(TABLE).objectStore(TABLE);
}

/**
 * @param {string} id
 * @returns {Promise<string | undefined>}
 */
async function keptText(id) {
  const table = await tableToRead();
  return table && resultOf(table.get(id));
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

/**
 * The browser's record of an event, unless this page holds a later one that it could not keep.
 * @param {string} id
 * @param {string | undefined} kept
 */
function latestRecord(id, kept) {
  const [stored, own] = [kept, unkept.get(id)].map((text) => (text ? parseEvent(text) : undefined));
  return own && !(stored && goesOnFrom(stored, own)) ? own : stored;
}

/** @param {string} id */
export async function storedEvent(id) {
  return latestRecord(id, await keptText(id));
}

export async function storedIds() {
  const table = await tableToRead();
  const ids = table ? (await resultOf(table.getAllKeys())).map(String) : [];
  return [...new Set([...ids, ...unkept.keys()])].sort();
}

/**
 * Whether an event will still be there when the browser has been closed.
 * @param {string} id
 */
export function isKept(id) {
  return !unkept.has(id);
}

/**
 * Writes a record, and tells whether it did. It does not if another window has changed the event.
 * @param {string} id
 * @param {string | undefined} expected
 * @param {string | undefined} text
 */
async function writeRecord(id, expected, text) {
  const opened = await database;
  try {
    if (!opened) throw new Error("This browser keeps nothing.");
    if (!(await compareAndSwap(opened, id, expected, text))) return false;
    unkept.delete(id);
  } catch {
    if (text === undefined) unkept.delete(id);
    else unkept.set(id, text);
    // An earlier record would offer a round again that has been drawn.
    if (opened) await compareAndSwap(opened, id, expected, undefined).catch(() => false);
  }
  otherWindows.postMessage(id);
  return true;
}

/**
 * The only way to change an event: it reads the stored one, changes it and writes it back. If
 * another window has written in between, `change` runs again on what that window wrote.
 * @template {Tournament | undefined} T
 * @param {string} id
 * @param {(stored: Tournament | undefined) => T | Promise<T>} change Giving nothing removes the event.
 * @returns {Promise<T>}
 */
export async function updateEvent(id, change) {
  for (;;) {
    const kept = await keptText(id);
    const changed = await change(latestRecord(id, kept));
    if (await writeRecord(id, kept, changed && fileText(changed))) return changed;
  }
}

/** @param {() => void} follow Is called when another window may have changed an event. */
export function onChangeElsewhere(follow) {
  otherWindows.addEventListener("message", follow);
  // A page that the browser had put to sleep has missed the messages.
  document.addEventListener("visibilitychange", () => document.hidden || follow());
}
