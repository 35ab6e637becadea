/** The lessons, in order. All use Classic rules. tests/js/lessons.test.js proves each of them. */

import { gettext } from "../../lib/i18n.js";

/**
 * @typedef {object} Lesson
 * @property {string} id Its address is /learn/#ID.
 * @property {string} title
 * @property {string} aim The one sentence that it starts with.
 * @property {string} summary What is said once the columns are cleared.
 * @property {string[]} columns Five, each with its exposed card last.
 * @property {string} waste
 * @property {string[]} stock
 * @property {Record<string, string>} mistakes Why a legal play is wrong, by "CARD on WASTE".
 */

/** @type {Lesson[]} */
export const LESSONS = [
  {
    id: "up-or-down",
    title: gettext("Up or down"),
    aim: gettext(
      "Clear the columns by picking cards one higher or one lower than the waste, in any suit.",
    ),
    summary: gettext("That is how you win. Each card you play becomes the next one to match."),
    columns: ["", "7S", "6C 6H", "5D", ""],
    waste: "5S",
    stock: [],
    mistakes: {},
  },
  {
    id: "turn-back",
    title: gettext("Turn a run back"),
    aim: gettext("A run can change direction at any card, so find the order that takes all four."),
    summary: gettext("Down to the 6, then back up to the 9. Turning back leaves no card behind."),
    columns: ["8H", "9C", "", "6S", "7D"],
    waste: "7C",
    stock: [],
    mistakes: {
      "8H on 7C": gettext("From the 8 you can reach the 9 or the 6, but not both. Go down first."),
    },
  },
  {
    id: "when-to-draw",
    title: gettext("When to draw"),
    aim: gettext("Play every card that fits, and only then draw a new one from the stock."),
    summary: gettext("A game has only 16 draws, so check every column before you spend one."),
    columns: ["3S 4H", "", "8C", "", "9D"],
    waste: "TS",
    stock: ["5C"],
    mistakes: {},
  },
  {
    id: "equal-ranks",
    title: gettext("Equal ranks"),
    aim: gettext("When two cards of one rank both fit, take the one on the taller column."),
    summary: gettext("A tall column hides more cards. A card on its own can wait its turn."),
    columns: ["", "TH", "", "9C JD TC", ""],
    waste: "9H",
    stock: [],
    mistakes: {
      "TH on 9H": gettext("That 10 uncovered nothing. The other 10 has a Jack behind it."),
    },
  },
  {
    id: "aces-and-kings",
    title: gettext("Aces and Kings"),
    aim: gettext(
      "In Classic a King goes only on a Queen and an Ace only on a 2, so take them when you can.",
    ),
    summary: gettext("Aces and Kings have one neighbour each. Only Relaxed rules join the two."),
    columns: ["JC", "", "KH", "", "AS"],
    waste: "QS",
    stock: ["2D", "TH"],
    mistakes: {
      "JC on QS": gettext("The Jack could have waited for a 10. The King needed that Queen."),
    },
  },
  {
    id: "look-ahead",
    title: gettext("Look ahead"),
    aim: gettext("The columns are all face up, so follow each run to its end before you start it."),
    summary: gettext("Six cards in one run. Long runs win games, and score the most."),
    columns: ["TC 9H", "", "8D 7S", "", "7D 6C"],
    waste: "8S",
    stock: [],
    mistakes: {
      "9H on 8S": gettext("That run ends at the 10, after two cards. Follow the 7 instead."),
      "8D on 7S": gettext("That run leaves two cards behind. Look at what the 6 covers."),
    },
  },
];
