/** The line and the move in the page's address, as in ?line=coach&move=9. */

/** @import { Who } from "./types.js" */

/** Safari refuses more than 100 changes of address in 30 seconds. */
const PAUSE_MS = 350;

const asked = new URLSearchParams(location.search).get("finish");
/** Which end of the game the history linked to, if it did. */
export const FINISH = asked === "best" || asked === "unaided" ? asked : null;

let timer = 0;
let lastWritten = -PAUSE_MS;

/** @returns {{who: Who, at: number | null}} */
export function placeInAddress() {
  const fields = new URLSearchParams(location.search);
  const [line, move] = [fields.get("line"), Number.parseInt(fields.get("move") ?? "", 10)];
  return {
    who: line === "coach" || line === "best" ? line : "you",
    at: move > 0 ? move - 1 : null,
  };
}

/** @type {(who: Who, at: number) => void} */
export function keepInAddress(who, at) {
  const write = () => {
    lastWritten = performance.now();
    history.replaceState(null, "", query({ line: who === "you" ? null : who, move: at + 1 }));
  };
  clearTimeout(timer);
  const wait = lastWritten + PAUSE_MS - performance.now();
  if (wait > 0) timer = setTimeout(write, wait);
  else write();
}

/** @type {(game: string, at: number) => string} */
export const questionAddress = (game, at) => `/review/${game}/try/${query({ move: at + 1 })}`;

/** @type {(game: string, at: number) => string} */
export const reviewAddress = (game, at) => `/review/${game}/${query({ move: at + 1 })}`;

/** @param {Record<string, string | number | null>} fields */
function query(fields) {
  const given = Object.entries({ finish: FINISH, ...fields }).filter(([, value]) => value);
  return `?${given.map((field) => field.join("=")).join("&")}`;
}
