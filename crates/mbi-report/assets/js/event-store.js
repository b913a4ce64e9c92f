// Stores events in the browser, each as the text of its file. They are in IndexedDB because it has
// transactions, whereas a window's view of `localStorage` may lag behind another window's write.

import { fileText, isContinuationOf } from "./event.js";
import { parseEvent } from "./event-check.js";

/** @import { Tournament } from "./event-check.js" */

const DATABASE = "chess960-balance";
const TABLE = "events";
/** Events that are in `localStorage` under this prefix are moved into the database. */
const KEY_PREFIX = "chess960-balance event ";

/**
 * The events that the browser refused to store, by id. They last only as long as the page.
 * @type {Map<string, string>}
 */
const memoryOnly = new Map();
const otherWindows = new BroadcastChannel(DATABASE);
/** The open database, or undefined in a browser that is set to store nothing. */
const database = openDatabase().catch(() => undefined);

/**
 * Turns an IndexedDB request into a promise.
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

/** Opens the database, and moves any events from `localStorage` into it. */
async function openDatabase() {
  const request = indexedDB.open(DATABASE);
  request.addEventListener("upgradeneeded", () => request.result.createObjectStore(TABLE));
  const connection = await resultOf(request);
  for (const [key, text] of Object.entries(localStorage)) {
    if (!key.startsWith(KEY_PREFIX)) continue;
    const id = key.slice(KEY_PREFIX.length);
    const isMoved = await compareAndSwap(connection, id, undefined, text).catch(() => false);
    if (isMoved) localStorage.removeItem(key);
  }
  return connection;
}

/**
 * Replaces a record in one transaction if it still holds `expected`, and returns whether it did.
 * @param {IDBDatabase} connection
 * @param {string} id
 * @param {string | undefined} expected
 * @param {string | undefined} text The new text, or undefined to remove the record.
 */
async function compareAndSwap(connection, id, expected, text) {
  const transaction = connection.transaction(TABLE, "readwrite", { durability: "strict" });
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
async function readStoredText(id) {
  const table = await tableToRead();
  return table && resultOf(table.get(id));
}

/**
 * Returns the key under which an event is stored: the beginning of its list's hash, and its name.
 * @param {Tournament} event
 */
export function idOf({ list_hash, name }) {
  return `${list_hash.slice(0, 16)} ${name}`;
}

/**
 * Splits an id from `idOf` into the beginning of the hash and the event's name.
 * @param {string} id
 */
export function partsOfId(id) {
  const [, hash = "", name = ""] = /^(\S*) (.*)$/s.exec(id) ?? [];
  return { hash, name };
}

/**
 * Returns the stored event, unless this page holds a later version that it could not store.
 * @param {string} id
 * @param {string | undefined} storedText
 */
function latestRecord(id, storedText) {
  const stored = storedText ? parseEvent(storedText) : undefined;
  const textInMemory = memoryOnly.get(id);
  if (!textInMemory) return stored;
  const inMemory = parseEvent(textInMemory);
  return stored && isContinuationOf(stored, inMemory) ? stored : inMemory;
}

/** @param {string} id */
export async function storedEvent(id) {
  return latestRecord(id, await readStoredText(id));
}

export async function storedIds() {
  const table = await tableToRead();
  const ids = table ? (await resultOf(table.getAllKeys())).map(String) : [];
  return [...new Set([...ids, ...memoryOnly.keys()])].sort();
}

/**
 * Returns whether an event will still be there after the browser has been closed.
 * @param {string} id
 */
export function isPersisted(id) {
  return !memoryOnly.has(id);
}

/**
 * Writes a record, or keeps it in memory if the browser refuses to store it. Returns false, and
 * writes nothing, if another window has changed the event.
 * @param {string} id
 * @param {string | undefined} expected
 * @param {string | undefined} text
 */
async function writeRecord(id, expected, text) {
  const connection = await database;
  try {
    if (!connection) throw new Error("This browser keeps nothing.");
    if (!(await compareAndSwap(connection, id, expected, text))) return false;
    memoryOnly.delete(id);
  } catch {
    if (text === undefined) memoryOnly.delete(id);
    else memoryOnly.set(id, text);
    // Delete the stored record, which is now stale. After a reload it would offer a drawn round
    // again.
    if (connection) await compareAndSwap(connection, id, expected, undefined).catch(() => false);
  }
  otherWindows.postMessage(id);
  return true;
}

/**
 * Reads the stored event, changes it and writes it back. This is the only way to change an event.
 * If another window has written in between, `change` runs again on what that window wrote.
 * @template {Tournament | undefined} T
 * @param {string} id
 * @param {(stored: Tournament | undefined) => T | Promise<T>} change Returns the new event, or
 * undefined to remove it.
 * @returns {Promise<T>}
 */
export async function updateEvent(id, change) {
  for (;;) {
    const storedText = await readStoredText(id);
    const changed = await change(latestRecord(id, storedText));
    if (await writeRecord(id, storedText, changed && fileText(changed))) return changed;
  }
}

/** @param {() => void} listener Is called when another window may have changed an event. */
export function onChangeElsewhere(listener) {
  otherWindows.addEventListener("message", listener);
  // Also call the listener when the page becomes visible, because a page that the browser had put
  // to sleep has missed the messages.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) listener();
  });
}
