/** What the player can ask for, whichever key, button or gesture asks. */

/**
 * @import { Session } from "./session.js"
 * @import { Command } from "./types.js"
 */
import { confirm, openDialog } from "./dialog.js";
import { elementOf } from "./layout.js";
import { sendHome } from "./motion.js";
import { announce, refuse, say, show } from "./notice.js";
import { takesBackDraw } from "./rules.js";
import { changeSettings, settings } from "./settings.js";
import { positionText } from "./words.js";

const couldNotLoad = () => refuse("That could not be loaded. Reload the page when you are online.");

export class Actions {
  /** The daily whose clean card the player has agreed to give up. */
  #forfeited = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
  }

  /** @param {string} name The `data-action` or `data-do` of a control. */
  perform(name) {
    const { board } = this.session;
    if (name === "menu" || name === "help") openDialog(name);
    else if (name === "reload") location.reload();
    else if (name === "mute") {
      changeSettings({ sound: !settings.sound });
      say(settings.sound ? "Sound on." : "Sound off.");
    } else if (name === "settings") {
      import("./settings-dialog.js").then((module) => module.openSettings(), couldNotLoad);
    } else if (!board) return;
    else if (name === "position") announce(positionText(board));
    else if (name === "draw" || name === "redo") this.submit({ type: name });
    else if (name === "undo" || name === "restart") this.#takeBack({ type: name });
    else if (name === "hint" || name === "winnable") {
      import("./coach.js").then((coach) => coach[name](this), couldNotLoad);
    } else if (name === "new" || name === "deal") {
      import("./dealing.js").then(
        (dealing) => dealing.askForDeal(this, name === "new"),
        couldNotLoad,
      );
    } else if (name === "hand-in") {
      import("./hole.js").then((hole) => hole.handIn(this), couldNotLoad);
    }
  }

  /**
   * @param {Command} command
   * @returns {boolean} whether it was accepted
   */
  submit(command) {
    const refused = this.session.submit(command);
    if (refused) refuse(refused);
    else if (command.type === "new") show("Dealing…", "working");
    else if (command.type === "hand_in") show("Handing in…", "working");
    return !refused;
  }

  /** @param {number} column */
  playColumn(column) {
    if (!this.session.board) return false;
    const card = this.session.board.columns[column]?.at(-1);
    if (!card) say(`Column ${column + 1} is empty.`, "refusal");
    return !!card && this.playCard(card);
  }

  /** @param {string} card */
  playCard(card) {
    const isPlayed = this.submit({ type: "play", card });
    if (!isPlayed) sendHome(elementOf(card), true);
    return isPlayed;
  }

  /** Whether help or a draw taken back would end a clean daily that the player has not given up. */
  get isCleanAtStake() {
    const { daily, game } = this.session.board ?? {};
    return !!daily?.clean && daily.ranked && game !== this.#forfeited;
  }

  /**
   * @param {string} deed Such as "A hint".
   * @param {string} yes
   */
  async agreesToForfeit(deed, yes) {
    const message = `${deed} ends your clean run at this daily. A clean finish you already have still stands; later ones go on the Open board only.`;
    const agrees = await confirm({ title: "Give up clean?", message, yes, no: "Stay clean" });
    if (agrees) this.#forfeited = this.session.board?.game ?? "";
    return agrees;
  }

  /** @param {Command} command */
  async #takeBack(command) {
    const { board } = this.session;
    if (board && this.isCleanAtStake && takesBackDraw(board, command)) {
      const yes = command.type === "undo" ? "Undo the draw" : "Restart";
      if (!(await this.agreesToForfeit("Taking back a draw", yes))) return;
    }
    this.submit(command);
  }
}
