/** The line and the move in the page's address, as in ?line=coach&move=9. */

/** @import { Who } from "./types.js" */

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MS = 350;

let timer = 0;
let lastWritten = -PAUSE_MS;

/** @returns {{who: Who, at: number | null}} */
export function placeInAddress() {
  const query = new URLSearchParams(location.search);
  const [line, move] = [query.get("line"), Number.parseInt(query.get("move") ?? "", 10)];
  return {
    who: line === "coach" || line === "best" ? line : "you",
    at: move > 0 ? move - 1 : null,
  };
}

/** @type {(who: Who, at: number) => void} */
export function keepInAddress(who, at) {
  const write = () => {
    lastWritten = performance.now();
    history.replaceState(null, "", `?${who === "you" ? "" : `line=${who}&`}move=${at + 1}`);
  };
  clearTimeout(timer);
  const wait = lastWritten + PAUSE_MS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}

/** @type {(game: string, at: number) => string} */
export const questionAddress = (game, at) => `/review/${game}/try/${at + 1}/`;
