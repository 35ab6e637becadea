/** A shared replay. It offers the deal first, because the moves give the stock away. */

import { act } from "../../lib/action.js";
import { find, findAll } from "../../lib/dom.js";
import { post } from "../../net/api.js";
import { Diagram } from "../review/diagram.js";
import { route, showMoves } from "./viewer.js";

const opening = new Diagram();
opening.show(route.boards[0], []);
find("#opening").append(opening.element);

find("#watch").addEventListener("click", () => {
  find("#challenge").hidden = true;
  find("#viewer").hidden = false;
  showMoves();
  find("#viewer").scrollIntoView({ block: "nearest" });
  find('[data-step="on"]').focus();
});

for (const button of findAll("[data-practice]")) {
  const status = find(".outcome", button.closest("section") ?? document);
  button.addEventListener("click", () =>
    act(button, status, async () => {
      location.assign((await post(`/api/replay/${button.dataset.practice}/practice/`)).url);
      return "";
    }),
  );
}
