/** What every page does once it is usable. The board imports this when it is playable. */

import { keepForOffline } from "./service-worker.js";
import "./install.js";
import { listenToLanguageSwitch } from "./language.js";

listenToLanguageSwitch();
if (document.readyState === "complete") keepForOffline();
else addEventListener("load", keepForOffline);
