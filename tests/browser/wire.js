// Stands between a page and its real WebSocket, so that a test can watch, stall and cut it.
(() => {
  const wire = {
    sent: [],
    received: [],
    socket: null,
    opened: 0,
    losesCommands: false,
    held: null,
    hold() {
      wire.held = [];
    },
    release() {
      const held = wire.held;
      wire.held = null;
      for (const data of held) wire.socket.dispatchEvent(new MessageEvent("message", { data }));
    },
    /** Short waits (a back-off, the mark's grace) pass at once. Timeouts for a reply stay real. */
    hurry() {
      const wait = setTimeout;
      window.setTimeout = (action, ms) => wait(action, ms < 3000 ? Math.min(ms, 100) : ms);
    },
    cut() {
      wire.held = null;
      wire.losesCommands = false;
      wire.socket.close();
    },
  };
  window.wire = wire;

  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      wire.socket = this;
      this.addEventListener("open", () => wire.opened++);
      this.addEventListener("message", (event) => {
        wire.received.push(JSON.parse(event.data));
        if (!wire.held) return;
        wire.held.push(event.data);
        event.stopImmediatePropagation();
      });
    }

    send(text) {
      wire.sent.push(JSON.parse(text));
      if (!wire.losesCommands) super.send(text);
    }
  };
})();
