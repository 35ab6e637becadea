"""The coach's reasons, and the names of the habits."""

from collections.abc import Callable
from typing import Any, Final

from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from game.engine.cards import Card, rank_of
from game.solver.answers import Habit
from game.web.wording.cards import card_label, card_name
from game.web.wording.catalog import Wording

_CARD_PARAMETERS: Final = frozenset({"card", "rival", "spent", "drawn", "hard", "under"})


def _definite_name(card: Card) -> str:
    """For a sentence that says "the {card}", where the article may depend on the rank."""
    patterns = {
        # Translators: a card in the coach's sentences. If its article depends on the rank, put it
        # here, as in "la {card}", and leave it out of the sentences.
        1: pgettext("the Ace", "{card}"),
        11: pgettext("the Jack", "{card}"),
        12: pgettext("the Queen", "{card}"),
        13: pgettext("the King", "{card}"),
    }
    pattern = patterns.get(rank_of(card), pgettext("the 2 to 10", "{card}"))
    return pattern.format(card=card_name(card))


def _said(name: str, value: Any) -> Any:
    if name in _CARD_PARAMETERS:
        return _definite_name(value)
    if isinstance(value, tuple):
        return " ".join(map(card_label, value))
    return number_format(f"{value:g}") if isinstance(value, float) else value


def _naming_cards(sentence: Callable[[int], str]) -> Callable[..., str]:
    """``sentence`` gives the format string for a count, and ``then`` is a second sentence."""

    def word(then: str = "", **params: Any) -> str:
        count = params.setdefault("count", len(params.get("run", ())))
        said = {name: _said(name, value) for name, value in params.items()}
        return f"{sentence(count).format(**said)} {then}".rstrip()

    return word


# Translators: {card}, {rival} and the like are names, such as "Queen of hearts". {run}, {draws}
# and {waiting} are lists, such as "4♠ 5♠". Each sentence follows "Take the {card}." or "Draw.",
# and compares that move with taking {rival}.
_SENTENCES: Final[dict[str, Callable[[int], str]]] = {
    "take": lambda _: gettext("Take the {card}."),
    "draw": lambda _: gettext("Draw."),
    "runs_part": lambda _: gettext("The two runs part after the {card}."),
    "win_unlikely": lambda _: gettext("A win looks out of reach, so clear what you can."),
    "no_win_left": lambda _: gettext("No win is left, so clear what you can."),
    "why_only_move": lambda _: gettext("It is the only move."),
    "why_nothing_plays": lambda _: gettext("No card plays on the waste."),
    "why_wins": lambda count: ngettext(
        "That clears the last card.", "It starts a run that clears all {count} cards.", count
    ),
    "why_before_drawing": lambda _: gettext("You can clear {run} first, and still draw after."),
    "why_close": lambda _: gettext("It is close: the {rival} is about as good."),
    "why_close_to_draw": lambda _: gettext("It is close: drawing is about as good."),
    "why_deep": lambda _: gettext(
        "No simple count sets it apart from the {rival}: the difference comes in later draws."
    ),
    "why_longer": lambda _: gettext(
        "This run clears {run}: {count} in a row, against at most {most} from the {rival}."
    ),
    "why_uncovers_run": lambda _: gettext(
        "This run uncovers the {under} and so clears {run}: {count} in a row, against at most "
        "{most} from the {rival}."
    ),
    "why_uncovers": lambda _: gettext(
        "This run uncovers the {under}, and the run from the {rival} does not. If you then draw "
        "the {drawn}, you can play {run}."
    ),
    "why_uncovers_play": lambda _: gettext(
        "This run uncovers the {under}, and the run from the {rival} does not. The stock has "
        "{draws} to play it on."
    ),
    "why_uncovers_hard": lambda count: ngettext(
        "This run uncovers the {hard}, which has only {count} card left to be played on.",
        "This run uncovers the {hard}, which has only {count} cards left to be played on.",
        count,
    ),
    "why_keeps": lambda _: gettext("Keep the {spent} to play {waiting} on later."),
    "why_keeps_link": lambda _: gettext(
        "Keep the {spent} for a later run: if you draw the {drawn}, you can play {run}."
    ),
    "why_keeps_last": lambda _: gettext(
        "Keep the {spent} to play {waiting} on later. Otherwise no card is left for that."
    ),
    "why_keeps_scarce": lambda count: ngettext(
        "Keep the {spent} to play {waiting} on later. Otherwise only {count} card is left for "
        "that.",
        "Keep the {spent} to play {waiting} on later. Otherwise only {count} cards are left for "
        "that.",
        count,
    ),
    "why_strands": lambda _: gettext(
        "This run clears the {hard}. The run from the {rival} leaves it with no card to be "
        "played on."
    ),
    "why_hard_card": lambda count: ngettext(
        "This run clears the {hard}. The run from the {rival} leaves it with only {count} card "
        "to be played on.",
        "This run clears the {hard}. The run from the {rival} leaves it with only {count} cards "
        "to be played on.",
        count,
    ),
    "why_digs": lambda count: ngettext(
        "The {card} covers {count} card, against {other} for the {spent}.",
        "The {card} covers {count} cards, against {other} for the {spent}.",
        count,
    ),
    "why_digs_for": lambda count: ngettext(
        "This run digs towards the {hard}, which has only {count} card left to be played on.",
        "This run digs towards the {hard}, which has only {count} cards left to be played on.",
        count,
    ),
    "why_ending": lambda count: ngettext(
        "That clears {count} card: {run}.", "That clears {count} cards: {run}.", count
    ),
    "why_last_draw": lambda count: ngettext(
        "With the last draw, the {drawn}, that clears {count} card: {run}.",
        "With the last draw, the {drawn}, that clears {count} cards in all: {run}.",
        count,
    ),
    "rival_clears": lambda _: gettext("Taking the {rival} clears at most {most}."),
    "draw_clears": lambda _: gettext("Drawing now clears at most {most}."),
    "outcome_wins": lambda _: gettext(
        "That wins in {wins} of the stock’s {orders} possible orders, against {other}."
    ),
    "outcome_cards": lambda _: gettext(
        "Cards left at the end, on average: {left}, against {other_left}."
    ),
}

_HABITS: Final = {
    Habit.DREW_EARLY: (
        gettext_lazy("Drawing too early"),
        gettext_lazy("Check all seven columns before you draw."),
    ),
    Habit.SPENT_NEEDED: (
        gettext_lazy("Spending a card that was needed"),
        gettext_lazy("Before you take a card, count what still has to be played on it."),
    ),
    Habit.WRONG_TWIN: (
        gettext_lazy("The wrong one of two equal ranks"),
        gettext_lazy("When two cards of a rank play, look at what lies under each."),
    ),
    Habit.SHORT_RUN: (
        gettext_lazy("Missing the longer run"),
        gettext_lazy("Follow each run to its end before you start. A run can turn back."),
    ),
    Habit.LEFT_HARD_CARD: (
        gettext_lazy("Leaving a hard card behind"),
        gettext_lazy("Clear a card while you can if few are left to play it on."),
    ),
    Habit.LEFT_TALL_COLUMN: (
        gettext_lazy("Leaving a tall column"),
        gettext_lazy("Work on tall columns first: their cards come out only one at a time."),
    ),
    Habit.FEW_OPENINGS: (
        gettext_lazy("Leaving little for the next draw"),
        gettext_lazy("Look at what each move uncovers, and which draws would play on it."),
    ),
}

WORDING: Final[Wording] = {
    **{code: _naming_cards(sentence) for code, sentence in _SENTENCES.items()},
    "reason": lambda action, why, aim="": f"{action} {why} {aim}".rstrip(),
    "later_reason": lambda where, reason: f"{where} {reason}",
    "habit_name": lambda habit: str(_HABITS[habit][0]),
    "habit_tip": lambda habit: str(_HABITS[habit][1]),
}
