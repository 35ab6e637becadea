/** Tells the player what a sync found: a game that also moved elsewhere, or that was refused. */

/**
 * @import { Question } from "./dialog.js"
 * @import { News } from "./session/journal.js"
 * @import { Session } from "./session/session.js"
 */
import { gettext } from "../lib/i18n.js";
import { confirm } from "./dialog.js";

let isTelling = false;

/** @param {Session} session */
export async function tellNews(session) {
  const { journal } = session;
  const [news] = journal.device.news;
  if (!news || isTelling || document.querySelector("dialog[open]")) return;
  isTelling = true;
  const opens = await confirm(questionOf(news));
  isTelling = false;
  journal.changeDevice({ news: journal.device.news.filter(({ game }) => game !== news.game) });
  if (opens) location.assign(`/game/${news.copy ?? news.set_aside}/`);
  else session.publish();
}

/** @type {(news: News) => Question} */
function questionOf({ outcome, copy, message }) {
  const no = gettext("Play on here");
  if (outcome === "refused") {
    const title = gettext("A game could not be saved");
    return { title, message: message ?? "", no: gettext("Close") };
  }
  if (outcome === "forked") {
    return {
      title: gettext("This game was played in two places"),
      message: gettext(
        "It also moved on another device. One line counts, and the other is kept as a practice copy.",
      ),
      yes: copy ? gettext("Open the copy") : "",
      no,
    };
  }
  return {
    title: gettext("Another game was in progress"),
    message: gettext(
      "You had begun it on another device. It is set aside, and your win streak is untouched.",
    ),
    yes: gettext("Open that game"),
    no,
  };
}
