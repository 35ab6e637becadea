// Times each draw, from the finger's leaving to the frame in which the new card lies still, face up.
window.draws = { times: [], roundTrips: [] };

const topCard = () => document.querySelector(".waste [data-card]");

addEventListener(
  "pointerup",
  (event) => {
    const before = topCard();
    const onFrame = () => {
      const card = topCard();
      const isTurned = card && card !== before && card.firstChild;
      if (!isTurned || card.parentElement.getAnimations({ subtree: true }).length) {
        requestAnimationFrame(onFrame);
      } else draws.times.push(performance.now() - event.timeStamp);
    };
    requestAnimationFrame(onFrame);
  },
  true,
);

const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (text) {
  const sentAt = performance.now();
  const onReply = () => draws.roundTrips.push(performance.now() - sentAt);
  this.addEventListener("message", onReply, { once: true });
  send.call(this, text);
};
