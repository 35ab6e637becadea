/** A phone hides printing in its menus, so the guide has a button for it. */

import { find } from "../../lib/dom.js";

const button = find("#print");
button.hidden = false;
button.addEventListener("click", () => print());
