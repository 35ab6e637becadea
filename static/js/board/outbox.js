/** One game's commands that the server has not confirmed, oldest first. */

import { load, save } from "../lib/storage.js";
/** @import { Board, Command, Queued } from "./types.js" */
import { newId } from "../net/socket.js";
import { predict, refusal } from "./rules.js";

const FORMAT = 1;
/** Session storage outlives a reload but belongs to one tab, so tabs cannot mix their commands. */
const AREA = "sessionStorage";

export class Outbox {
  /** @type {Queued[]} */
  commands;
  #key;

  /** @param {string} game */
  constructor(game) {
    this.#key = `golf.outbox.${game}`;
    const stored = load(this.#key, FORMAT, AREA)?.commands;
    this.commands = Array.isArray(stored) && stored.every(isQueued) ? stored : [];
  }

  /** @param {Command} command */
  add(command) {
    this.#keep([...this.commands, { ...command, id: newId() }]);
  }

  /**
   * The command to send. The version it gets now is the one it has every time it is sent again.
   * @param {number} version
   */
  next(version) {
    const [first] = this.commands;
    if (first && first.version === undefined) {
      first.version = version;
      this.#keep(this.commands);
    }
    return first;
  }

  confirmFirst() {
    this.#keep(this.commands.slice(1));
  }

  clear() {
    this.#keep([]);
  }

  /**
   * The board that the player sees: the confirmed one, with the waiting commands made.
   * @param {Board} confirmed
   */
  appliedTo(confirmed) {
    return this.commands
      .filter(({ version = confirmed.version }) => version >= confirmed.version)
      .reduce((board, next) => (refusal(board, next) ? board : predict(board, next)), confirmed);
  }

  /**
   * Drop the plays that a drawn card's face has shown to be illegal. Later undos and redos go too,
   * since they would now take back or repeat a different move.
   * @param {Board} confirmed
   * @returns {string | null} the reason for the first command dropped
   */
  dropRefused(confirmed) {
    let board = confirmed;
    /** @type {string | null} */
    let reason = null;
    const kept = this.commands.filter((command) => {
      const refused = refusal(board, command);
      reason ??= refused;
      if (refused || (reason && ["undo", "redo"].includes(command.type))) return false;
      board = predict(board, command);
      return true;
    });
    this.#keep(kept);
    return reason;
  }

  /** @param {Queued[]} commands */
  #keep(commands) {
    this.commands = commands;
    save(this.#key, commands.length ? { format: FORMAT, commands } : null, AREA);
  }
}

/** @param {any} value */
function isQueued(value) {
  const types = ["play", "draw", "undo", "redo", "restart", "rewind", "new", "hand_in"];
  return typeof value?.id === "string" && types.includes(value.type);
}
