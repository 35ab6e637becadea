/** The settings dialog. Each control is named for its setting, and takes effect at once. */

import { openDialog } from "./dialog.js";
import { changeSettings, settings } from "./settings.js";

export function openSettings() {
  const dialog = openDialog("settings");
  /** @type {Record<string, unknown>} */
  const current = settings;
  for (const input of dialog.querySelectorAll("input")) {
    const isRadio = input.type === "radio";
    input.checked = current[input.name] === (isRadio ? input.value : true);
    input.onchange = () => changeSettings({ [input.name]: isRadio ? input.value : input.checked });
  }
}
