// The test copies this into static/js/board/modes/.
import { takesBackDraw } from "../../engine/position.js";

export default {
  open: (socket) => socket.request("sprint", {}),
  refusal: (board, step) => (takesBackDraw(board, step) ? "A sprinter never looks back." : null),
  heading: ({ sprint }) => ["Sprint", `${sprint.moves_left} moves left`],
  summary: ({ sprint }) => [`With ${sprint.moves_left} moves in hand.`],
  choices: () => [{ name: "rest", label: "Rest", href: "/faq/" }, "review"],
};
