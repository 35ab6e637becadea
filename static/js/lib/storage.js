/** Browser storage that may be blocked, full, or hold something else. Nothing here throws. */

/** @typedef {"localStorage" | "sessionStorage"} Area */

export let isFrozen = false;

/**
 * The object stored under a key, or null unless it has the given `format` number.
 * @param {string} key
 * @param {number} format
 * @param {Area} [area]
 * @returns {any}
 */
export function load(key, format, area = "localStorage") {
  try {
    const value = JSON.parse(window[area].getItem(key) ?? "null");
    return value?.format === format ? value : null;
  } catch {
    return null;
  }
}

/**
 * Store an object, or remove the key when given null.
 * @param {string} key
 * @param {{format: number, [field: string]: unknown} | null} value
 * @param {Area} [area]
 * @returns {boolean} whether the browser allowed it
 */
export function save(key, value, area = "localStorage") {
  try {
    if (!value) window[area].removeItem(key);
    else if (isFrozen) return false;
    else window[area].setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @type {(prefix: string, area?: Area) => string[]} */
export function keysFrom(prefix, area = "localStorage") {
  try {
    return Object.keys(window[area]).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** Store nothing more: this page's memory is of a player whom the device has forgotten. */
export function freeze() {
  isFrozen = true;
}
