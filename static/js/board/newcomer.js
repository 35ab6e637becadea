/** A newcomer's first games: Easy deals, and help that fades out. */

/** @import { Board, Level } from "./types.js" */
import { playableColumns, waste } from "../engine/position.js";
import { gettext } from "../lib/i18n.js";
import { load, save } from "../lib/storage.js";
import { markHint, stock } from "./layout.js";
import { announce, isSilent, show } from "./notice.js";
import { changeSettings, settings } from "./settings.js";

const KEY = "golf.newcomer";
const FORMAT = 1;
const EASY_DEALS = 3;
/** The last of these only points at the stock. */
const HELPED_GAMES = 3;
const PAUSE_MS = 2500;

/** @type {{easy: string[], helped: string[]} | null} Ids of games. Null for an old hand. */
let firstGames = read() ?? (settings.hasPlayed && settings.level ? null : { easy: [], helped: [] });
let pauseTimer = 0;
let goalAnnouncedFor = "";

function read() {
  const stored = load(KEY, FORMAT);
  return Array.isArray(stored?.easy) && Array.isArray(stored.helped) ? stored : null;
}

/** @returns {Level | null} */
export const usualLevel = () => (settings.level === "any" ? null : (settings.level ?? "easy"));

/** Whether the player has had the Easy deals, and has yet to be asked what they would like. */
export const isDueQuestion = () =>
  settings.level === null && (firstGames?.easy.length ?? 0) >= EASY_DEALS;

/** @param {number} played On the server: a player with a past is no newcomer on a new device. */
export function noteGamesPlayed(played) {
  if (played <= EASY_DEALS || firstGames?.helped.length !== 0) return;
  firstGames = null;
  save(KEY, null);
  changeSettings({ hasPlayed: true, level: settings.level ?? "any" });
  document.documentElement.removeAttribute("data-coached");
}

/** @type {(list: "easy" | "helped", game: string) => void} */
function count(list, game) {
  firstGames = read() ?? firstGames;
  if (!firstGames || firstGames[list].includes(game)) return;
  firstGames[list].push(game);
  save(KEY, { ...firstGames, format: FORMAT });
}

/** @param {Board} board It has just been dealt, or has moved. */
export function helpNewcomer(board) {
  clearTimeout(pauseTimer);
  const helped = firstGames?.helped ?? [];
  const place = helped.includes(board.game) ? helped.indexOf(board.game) : helped.length;
  const gamesLeft = firstGames ? HELPED_GAMES - place : 0;
  if (board.level === "easy" && settings.level === null) count("easy", board.game);
  if (board.moves > 0 && gamesLeft > 0) count("helped", board.game);
  if (board.moves > 0 && !settings.hasPlayed) changeSettings({ hasPlayed: true });
  document.documentElement.toggleAttribute("data-coached", gamesLeft > 1);

  if (gamesLeft > 1 && board.version === 0) sayGoal(board.game);
  if (gamesLeft > 0 && board.status === "playing" && !board.closed) {
    const mustDraw = waste(board) && playableColumns(board).length === 0;
    if (mustDraw) pauseTimer = window.setTimeout(pointAtStock, PAUSE_MS);
  }
}

/** @param {string} game */
function sayGoal(game) {
  const goal = gettext("Clear the columns: play a card one higher or lower.");
  const lessons = { label: gettext("Learn in two minutes"), href: "/learn/" };
  show(goal, "prompt", settings.hasPlayed || settings.hasLearned ? undefined : lessons);
  if (goalAnnouncedFor !== game) announce(goal);
  goalAnnouncedFor = game;
}

function pointAtStock() {
  markHint(stock);
  if (isSilent()) show(gettext("No card plays, so draw."), "prompt");
}
