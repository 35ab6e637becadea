/** What the player can ask for, whichever key, button or gesture asks. */

/**
 * @import { PlayerRecord } from "../lib/record.js"
 * @import { Question } from "./dialog.js"
 * @import { Link } from "./session/link.js"
 * @import { Start, Step } from "./types.js"
 */
import { DRAW, REDO, RESTART, takesBackDraw, UNDO, waste } from "../engine/position.js";
import { gettext } from "../lib/i18n.js";
import { loadCopies } from "../lib/record.js";
import { hint, winnable } from "./coach.js";
import { openDealDialog } from "./deal-dialog.js";
import { dealUsual } from "./dealing.js";
import { confirm, openDialog, withdrawQuestion } from "./dialog.js";
import { handIn } from "./hole.js";
import { focusCards } from "./keys.js";
import { elementOf } from "./layout.js";
import { sendHome } from "./motion.js";
import { announce, refuse, say } from "./notice.js";
import { changeSettings, settings } from "./settings.js";
import { openSettings } from "./settings-dialog.js";
import { catchUp } from "./view.js";
import { coveredText, positionText } from "./words.js";

export class Actions {
  /** @type {PlayerRecord | null} The last that the server sent. */
  record = loadCopies().current;
  /** The daily whose clean run the player has agreed to give up. */
  #forfeited = "";
  #restart = { stamp: "", moves: 0 };

  /**
   * @param {Link} link
   * @param {Start} start
   */
  constructor(link, start) {
    this.link = link;
    this.session = link.session;
    this.start = start;
  }

  /** @param {string} name The `data-action` or `data-do` of a control. */
  perform(name) {
    return this.guard(this.#handlers[name]);
  }

  /** @param {() => unknown} work */
  guard(work) {
    catchUp();
    return work();
  }

  /** @type {Record<string, () => unknown>} */
  #handlers = {
    menu: () => openDialog("menu"),
    help: () => openDialog("help"),
    reload: () => location.reload(),
    settings: () => openSettings(),
    mute: () => {
      changeSettings({ sound: !settings.sound });
      say(settings.sound ? gettext("Sound on.") : gettext("Sound off."));
    },
    position: () => this.session.board && announce(positionText(this.session.board)),
    draw: () => this.#draw(),
    redo: () => this.submit(REDO),
    undo: () => (this.restartedFrom ? this.#undoRestart() : this.takeBack(UNDO)),
    restart: () => this.#restartGame(),
    hint: () => hint(this),
    winnable: () => winnable(this),
    new: () => openDealDialog(this),
    deal: () => dealUsual(this),
    "hand-in": () => handIn(this),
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
      refuse(refused);
    }
    return !refused;
  }

  /** @param {number} column */
  playColumn(column) {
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

  /** Whether help or a draw taken back would end a clean daily that the player has not given up. */
  get isCleanAtStake() {
    const { daily, game } = this.session.board ?? {};
    return !!daily?.clean && daily.ranked && game !== this.#forfeited;
  }

  /** @type {(consequence: string, yes: string) => Promise<boolean>} */
  async agreesToForfeit(consequence, yes) {
    const kept = gettext(
      "A clean finish you already have still stands; later ones go on the Open board only.",
    );
    const [title, no] = [gettext("Give up clean?"), gettext("Stay clean")];
    const agrees = await this.ask({ title, message: `${consequence} ${kept}`, yes, no });
    if (agrees) this.#forfeited = this.session.board?.game ?? "";
    return !!agrees;
  }

  /** @param {Step} step An undo, a restart or a rewind. */
  async takeBack(step) {
    const { board } = this.session;
    if (board && this.isCleanAtStake && takesBackDraw(board, step)) {
      const consequence = gettext("Taking back a draw ends your clean run at this daily.");
      const yes = step === UNDO ? gettext("Undo the draw") : gettext("Restart");
      if (!(await this.agreesToForfeit(consequence, yes))) return false;
    }
    return this.submit(step);
  }

  /** The move that a restart has just left, or 0. */
  get restartedFrom() {
    return this.#restart.stamp === this.session.stamp ? this.#restart.moves : 0;
  }

  async #restartGame() {
    const moves = this.session.board?.moves ?? 0;
    focusCards();
    // A second press would replace the way back with "nothing to undo".
    if (this.restartedFrom) return;
    if (!(await this.takeBack(RESTART))) return;
    this.#restart = { stamp: this.session.stamp, moves };
    this.session.publish();
    const offer = { label: gettext("Back to move {move}", { move: moves }), action: "undo" };
    say(gettext("Restarted the same deal."), "advice", offer);
  }

  #undoRestart() {
    const moves = this.restartedFrom;
    this.#restart.moves = 0;
    focusCards();
    this.submit(...Array(moves).fill(REDO));
  }

  #draw() {
    if (!this.submit(DRAW) || !this.link.isCutOff) return;
    if (this.session.board && waste(this.session.board)) return;
    catchUp();
    say(gettext("Only the server can turn this card over. It will, once you are back online."));
  }
}
