// Times each tap, from the input's own timestamp to the end of the first frame with a card in flight.
window.stopwatch = { taps: [], roundTrips: [] };

addEventListener(
  "pointerup",
  (event) => {
    console.timeStamp("tapped");
    const onFrame = () => {
      const flight = document.querySelector(".waste > :last-child").getAnimations()[0];
      if (!flight?.effect.getComputedTiming().progress) {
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
