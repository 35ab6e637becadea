/** The clock on the table. It follows the server's, and runs on without it. */
export class Stopwatch {
  #ms = 0;
  /** @type {number | null} */
  #runningSince = null;

  get isRunning() {
    return this.#runningSince !== null;
  }

  get ms() {
    const running = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return Math.round(this.#ms + running);
  }

  set ms(ms) {
    this.#ms = ms;
    if (this.isRunning) this.#runningSince = performance.now();
  }

  /** @param {boolean} isRunning */
  run(isRunning) {
    if (isRunning === this.isRunning) return;
    this.#ms = this.ms;
    this.#runningSince = isRunning ? performance.now() : null;
  }
}
