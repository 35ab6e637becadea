/** The settings dialog. Each control is named for its setting, and takes effect at once. */

import { find } from "../lib/dom.js";
import { openDialog } from "./dialog.js";
import { changeSettings, settings } from "./settings.js";

/** cards.css gives large print to any narrower card, whatever the setting. */
const TWO_CORNERS_PX = 89.6;

export function openSettings() {
  const dialog = openDialog("settings");
  const cardWidth = Number.parseFloat(getComputedStyle(find(".column"), "::before").width);
  const isAlwaysLarge = cardWidth < TWO_CORNERS_PX;
  /** @type {Record<string, unknown>} */
  const current = {
    ...settings,
    largePrint: isAlwaysLarge || document.documentElement.hasAttribute("data-large-print"),
  };
  for (const input of dialog.querySelectorAll("input")) {
    const isRadio = input.type === "radio";
    input.checked = current[input.name] === (isRadio ? input.value : true);
    input.onchange = () => changeSettings({ [input.name]: isRadio ? input.value : input.checked });
  }
  find('[name="largePrint"]', dialog).toggleAttribute("disabled", isAlwaysLarge);
  find('[name="largePrint"] + * small', dialog).hidden = !isAlwaysLarge;
}
