// Times each tap, from the finger's leaving to the end of the first frame with its card under way.
window.stopwatch = { taps: [], roundTrips: [] };

addEventListener(
  "pointerup",
  (event) => {
    console.timeStamp("tapped");
    const card = event.target.closest("button").querySelector(".card");
    const onFrame = () => {
      // The tapped card sets off by itself, and the waste's top slot then carries it on.
      const flight = () => document.querySelector(".waste > :last-child").getAnimations()[0];
      if (!card.style.transform && !flight()?.effect.getComputedTiming().progress) {
        if (performance.now() - event.timeStamp < 1000) requestAnimationFrame(onFrame);
        return;
      }
      // A message posted from a frame callback is delivered after that frame's layout and paint.
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => {
        stopwatch.taps.push(performance.now() - event.timeStamp);
        console.timeStamp("moving");
      };
      port2.postMessage(null);
    };
    requestAnimationFrame(onFrame);
  },
  true,
);

const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const sentAt = performance.now();
  const { id } = JSON.parse(text);
  const onMessage = ({ data }) => {
    if (JSON.parse(data).re !== id) return;
    stopwatch.roundTrips.push(performance.now() - sentAt);
    this.removeEventListener("message", onMessage);
  };
  this.addEventListener("message", onMessage);
  // The browser's own network throttling leaves sockets alone.
  setTimeout(() => send.call(this, text), socketDelayMs);
};
