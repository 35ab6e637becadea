"""The coach's reasons, and the names of the habits."""

from collections.abc import Callable
from typing import Any, Final

from django.utils.translation import gettext, gettext_lazy, ngettext, pgettext

from game.engine.cards import Card, rank_of
from game.solver.answers import Habit
from game.web.wording.cards import card_label, card_name
from game.web.wording.catalog import Wording

_CARD_PARAMETERS: Final = frozenset({"card", "rival", "spent", "stranded", "hard", "under"})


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


def _naming_cards(sentence: Callable[[int], str]) -> Callable[..., str]:
    """``sentence`` gives the format string for a count."""

    def word(count: int = 1, waiting: tuple[Card, ...] = (), **params: Any) -> str:
        names = {name: _definite_name(params[name]) for name in params.keys() & _CARD_PARAMETERS}
        labels = " ".join(map(card_label, waiting))
        return sentence(count).format(count=count, waiting=labels, **(params | names))

    return word


# Translators: {card}, {rival} and the like are names, such as "Queen of hearts". Each
# sentence follows "Take the {card}." or "Draw.", and compares that move with taking {rival}.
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
    "why_before_drawing": lambda count: ngettext(
        "That clears {count} card that drawing now would leave.",
        "It starts a run of {count} cards that drawing now would leave.",
        count,
    ),
    "why_close": lambda _: gettext("It is close: the {rival} is about as good."),
    "why_close_to_draw": lambda _: gettext("It is close: drawing is about as good."),
    "why_deep": lambda _: gettext(
        "No simple count sets it apart from the {rival}: the difference comes in later draws."
    ),
    "why_is_last": lambda _: gettext(
        "Taking the {rival} spends the last card that the {stranded} could be played on."
    ),
    "why_is_scarce": lambda count: ngettext(
        "Taking the {rival} leaves only {count} card to play {waiting} on.",
        "Taking the {rival} leaves only {count} cards to play {waiting} on.",
        count,
    ),
    "why_spends_last": lambda _: gettext(
        "The run from the {rival} spends the last card that the {stranded} could be played on: "
        "the {spent}."
    ),
    "why_spends_scarce": lambda count: ngettext(
        "The run from the {rival} spends the {spent}, leaving only {count} card to play "
        "{waiting} on.",
        "The run from the {rival} spends the {spent}, leaving only {count} cards to play "
        "{waiting} on.",
        count,
    ),
    "why_strands": lambda _: gettext(
        "This run clears the {stranded}. The run from the {rival} leaves it with no card to be "
        "played on."
    ),
    "why_longer": lambda count: ngettext(
        "It starts a run of {count} card, against at most {most} from the {rival}.",
        "It starts a run of {count} cards, against at most {most} from the {rival}.",
        count,
    ),
    "why_hard_card": lambda count: ngettext(
        "This run clears the {hard}. The run from the {rival} leaves it with only {count} card "
        "to be played on.",
        "This run clears the {hard}. The run from the {rival} leaves it with only {count} cards "
        "to be played on.",
        count,
    ),
    "why_taller_twin": lambda count: ngettext(
        "It is on the taller column: {count} card, against {other} for the {rival}.",
        "It is on the taller column: {count} cards, against {other} for the {rival}.",
        count,
    ),
    "why_openings": lambda count: ngettext(
        "That way {count} card in the stock gives you a play, against {other} after the run from "
        "the {rival}.",
        "That way {count} cards in the stock give you a play, against {other} after the run from "
        "the {rival}.",
        count,
    ),
    "why_tallest": lambda count: ngettext(
        "This run leaves at most {count} card in a column, against {other} after the run from "
        "the {rival}.",
        "This run leaves at most {count} cards in a column, against {other} after the run from "
        "the {rival}.",
        count,
    ),
    "why_tall_column": lambda _: gettext(
        "This run cuts the column with the {under} down to {count}. The run from the {rival} "
        "leaves it {other} high."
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
        gettext_lazy("End a run with many different ranks exposed."),
    ),
}

WORDING: Final[Wording] = {
    **{code: _naming_cards(sentence) for code, sentence in _SENTENCES.items()},
    "reason": lambda action, why, aim="": f"{action} {why} {aim}".rstrip(),
    "later_reason": lambda where, reason: f"{where} {reason}",
    "habit_name": lambda habit: str(_HABITS[habit][0]),
    "habit_tip": lambda habit: str(_HABITS[habit][1]),
}
