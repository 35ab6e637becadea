/** An opponent's game in the replay viewer. */

import { showMoves } from "../replay/viewer.js";

showMoves();
