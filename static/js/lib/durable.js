/**
 * Local storage that survives a killed browser. Chromium writes local storage to disk seconds late,
 * so each value is also put in IndexedDB, and restored from there if it is the newer of the two.
 */

import { keysFrom, load, save } from "./storage.js";

/**
 * @typedef {object} Store
 * @property {(prefix: string) => string[]} keys
 * @property {(key: string) => any} read
 * @property {(key: string, value: object | null) => boolean} write False if storage refused it.
 */

export const DATABASE = "golf";
const TABLE = "copies";
const FORMAT = 1;
/** A game is not kept waiting for a database that will not open. */
const OPEN_MS = 1000;
/** A removal is remembered until local storage must have reached the disk. */
const FLUSHED_MS = 3_600_000;

/** @returns {Promise<Store>} */
export async function openStore() {
  /** @type {IDBDatabase | null} */
  let database = null;

  async function connect() {
    const opening = indexedDB.open(DATABASE, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(TABLE);
    const opened = await resultOf(opening);
    opened.onversionchange = () => {
      opened.close();
      database = null;
    };
    database = opened;
    return opened;
  }

  /** @param {{key: string, value: object | null, saved: number}} copy */
  async function keep(copy) {
    const table = database?.transaction(TABLE, "readwrite").objectStore(TABLE);
    table?.put(copy, copy.key);
    table?.transaction.commit();
  }

  const restored = connect().then(async (opened) => {
    const copies = await resultOf(opened.transaction(TABLE).objectStore(TABLE).getAll());
    for (const { key, value, saved } of copies) {
      if (saved > (load(key, FORMAT)?.saved ?? 0)) save(key, value);
      if (value || Date.now() - saved < FLUSHED_MS) continue;
      opened.transaction(TABLE, "readwrite").objectStore(TABLE).delete(key);
    }
  });
  await Promise.race([restored.catch(() => {}), new Promise((done) => setTimeout(done, OPEN_MS))]);

  return {
    keys: keysFrom,
    read: (key) => load(key, FORMAT),
    write(key, fields) {
      const saved = Math.max(Date.now(), (load(key, FORMAT)?.saved ?? 0) + 1);
      const value = fields && { ...fields, format: FORMAT, saved };
      if (!save(key, value)) return false;
      // Safari closes a connection without an event. If a new one fails too, play needs no copy.
      const copy = { key, value, saved };
      keep(copy)
        .catch(() => {
          database = null;
          return connect().then(() => keep(copy));
        })
        .catch(() => {});
      return true;
    },
  };
}

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
