/** What the player can ask for, whichever key, button or gesture asks. */

/**
 * @import { PlayerRecord } from "../lib/record.js"
 * @import { Question } from "./dialog.js"
 * @import { Context } from "./mode.js"
 * @import { Link } from "./session/link.js"
 * @import { Start, Step } from "./types.js"
 * @typedef {"hint" | "undo" | "restart"} Help
 */
import { DRAW, REDO, RESTART, takesBackDraw, UNDO, waste } from "../engine/position.js";
import { gettext } from "../lib/i18n.js";
import { loadCopies } from "../lib/record.js";
import { load, save } from "../lib/storage.js";
import { hint, winnable } from "./coach.js";
import { openDealDialog } from "./deal-dialog.js";
import { dealUsual } from "./dealing.js";
import { confirm, openDialog, withdrawQuestion } from "./dialog.js";
import { shareGame } from "./ending.js";
import { focusCards } from "./keys.js";
import { elementOf } from "./layout.js";
import { sendHome } from "./motion.js";
import { announce, refuse, say, sayWhile } from "./notice.js";
import { isPaused, togglePause } from "./pause.js";
import { changeSettings, settings } from "./settings.js";
import { openSettings } from "./settings-dialog.js";
import { calendarNow } from "./today.js";
import { catchUp } from "./view.js";
import { coveredText, positionText } from "./words.js";

const RESTART_KEY = "golf.restart";
const FORMAT = 1;
/** During a pause these only end it, since the player cannot see what they would do. */
const NEEDS_CARDS = ["draw", "undo", "redo", "restart", "hint", "winnable", "position", "hand-in"];

export class Actions {
  /** @type {PlayerRecord | null} The last that the server sent. */
  record = loadCopies().current;
  // For modes, which cannot import a module that reads the page.
  /** @type {typeof say} */
  say = (...notice) => {
    catchUp();
    say(...notice);
  };
  sayWhile = sayWhile;
  refuse = refuse;
  /** The game whose warning the player has accepted. */
  #warned = "";
  /** @type {{game: string, version: number, moves: number} | null} For when storage refuses it. */
  #restart = null;

  /**
   * @param {Link} link
   * @param {Start} start
   */
  constructor(link, start) {
    this.link = link;
    this.session = link.session;
    this.start = start;
  }

  /** @returns {Context} */
  get context() {
    const { session, start, record } = this;
    return { session, start, record, calendar: calendarNow(), isCalm: settings.calm };
  }

  /** @param {string} name The `data-action` or `data-do` of a control. */
  perform(name) {
    catchUp();
    if (isPaused() && NEEDS_CARDS.includes(name)) return togglePause(this.session);
    return (this.#handlers[name] ?? this.session.mode.actions[name])?.(this);
  }

  /** @type {Record<string, (actions: Actions) => unknown>} */
  #handlers = {
    menu: () => openDialog("menu"),
    help: () => openDialog("help"),
    pause: () => togglePause(this.session),
    reload: () => location.reload(),
    settings: openSettings,
    mute: () => {
      changeSettings({ sound: !settings.sound });
      say(settings.sound ? gettext("Sound on.") : gettext("Sound off."));
    },
    position: () =>
      this.session.board && announce(positionText(this.session.board, !settings.calm)),
    draw: () => this.#draw(),
    redo: () => this.submit(REDO),
    undo: () => (this.restartedFrom ? this.#undoRestart() : this.#takeBack("undo")),
    restart: () => this.#restartGame(),
    hint,
    winnable,
    new: openDealDialog,
    deal: dealUsual,
    share: shareGame,
  };

  /**
   * @param {Step[]} steps
   * @returns {boolean} whether they were made
   */
  submit(...steps) {
    if (!this.session.board) return false;
    const refused = this.session.submit(...steps);
    if (refused) {
      catchUp();
      refuse(refused, () => this.session.refusal(steps[0]) === refused);
    }
    return !refused;
  }

  /** @param {number} column */
  playColumn(column) {
    if (isPaused()) {
      togglePause(this.session);
      return false;
    }
    const card = this.session.board?.columns[column]?.at(-1);
    const isPlayed = this.submit(String(column));
    if (card && !isPlayed) sendHome(elementOf(card), true);
    return isPlayed;
  }

  /** @param {string} card */
  playCovered(card) {
    if (!this.session.board) return;
    refuse(coveredText(this.session.board, card));
    sendHome(elementOf(card), true);
  }

  /**
   * Ask a question about the game as it stands. If that changes, the question is withdrawn.
   * @param {Question} question
   * @returns {Promise<boolean | null>} null if it was withdrawn
   */
  async ask(question) {
    const { session } = this;
    const { stamp } = session;
    const watch = () => session.stamp === stamp || withdrawQuestion();
    session.listeners.add(watch);
    const answer = await confirm(question);
    session.listeners.delete(watch);
    if (session.stamp === stamp) return answer;
    catchUp();
    say(gettext("The game moved on elsewhere, so that question no longer applies."));
    return null;
  }

  /** @param {Help} help Whether it costs something that the player has yet to give up. */
  needsWarning(help) {
    const { board, mode } = this.session;
    return !!board && board.game !== this.#warned && !!mode.warning(board, help);
  }

  /**
   * @param {Help} help
   * @returns {Promise<boolean>} whether the player wants it all the same
   */
  async warn(help) {
    const { board, mode } = this.session;
    const question = board && mode.warning(board, help);
    if (!question || !(await this.ask(question))) return false;
    this.#warned = board.game;
    return true;
  }

  /** @param {"undo" | "restart"} how */
  async #takeBack(how) {
    const { board } = this.session;
    const step = how === "undo" ? UNDO : RESTART;
    const isCostly = board && takesBackDraw(board, step) && this.needsWarning(how);
    return (!isCostly || (await this.warn(how))) && this.submit(step);
  }

  /** The move that a restart has just left, or 0. */
  get restartedFrom() {
    const { board } = this.session;
    if (board?.moves !== 0) return 0;
    const restarts = [this.#restart, load(RESTART_KEY, FORMAT)];
    const moves = restarts.find((restart) => restart && this.session.shows(restart))?.moves;
    return Number.isInteger(moves) && moves > 0 && moves <= board.line.length ? moves : 0;
  }

  async #restartGame() {
    const { board } = this.session;
    focusCards();
    // A second press would replace the way back with "nothing to undo".
    if (!board || this.restartedFrom || !(await this.#takeBack("restart"))) return;
    const { game, version, moves } = board;
    this.#restart = { game, version: version + 1, moves };
    save(RESTART_KEY, { ...this.#restart, format: FORMAT });
    this.session.publish();
    const offer = { label: gettext("Back to move {move}", { move: moves }), action: "undo" };
    say(gettext("Restarted the same deal."), "advice", offer);
  }

  #undoRestart() {
    focusCards();
    this.submit(...Array(this.restartedFrom).fill(REDO));
  }

  #draw() {
    const isFaceDown = () => !!this.session.board && !waste(this.session.board);
    if (!this.submit(DRAW) || !isFaceDown() || !this.link.isCutOff) return;
    catchUp();
    const text = gettext(
      "Only the server can turn this card over. It will, once you are back online.",
    );
    sayWhile(isFaceDown, text);
  }
}
