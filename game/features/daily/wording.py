"""The words of the daily."""

from collections.abc import Callable
from datetime import UTC, date, datetime
from typing import Final

from django.utils.formats import date_format
from django.utils.functional import Promise
from django.utils.translation import get_language, gettext, ngettext
from django.utils.translation import gettext_lazy as _

from game.engine.rules import Rules
from game.web.wording.cards import rules_name
from game.web.wording.catalog import Wording

# The shortest chain that earns each square.
_SQUARES: Final = ((6, "🔥"), (3, "🟩"), (1, "🟨"), (0, "⬜"))
_SQUARES_A_ROW: Final = 6
# Django's English is American. Readers disagree on the order of figures, so those are ISO's.
_ENGLISH_DATES: Final = {
    "SHORT_DATE_FORMAT": "Y-m-d",
    "DATE_FORMAT": "j F Y",
    "MONTH_DAY_FORMAT": "j F",
}


def written(day: date, form: str = "SHORT_DATE_FORMAT") -> str:
    """In one of Django's named formats."""
    return date_format(day, _ENGLISH_DATES[form] if get_language() == "en" else form)


def _with_dates(text: Promise) -> Callable[..., str]:
    return lambda **dates: str(text).format_map({n: written(day) for n, day in dates.items()})


def _share(
    day: date,
    rules: Rules,
    par: int,
    cards_left: int,
    score: int,
    chains: tuple[int, ...],
    clean: bool,
) -> str:
    """A result as text to send to friends. It names no card."""
    title = gettext("Golf Solitaire daily · {date} · {rules}")
    if cards_left:
        # The coach cleared the deal, so a lost game's points are not set against its score.
        facts = [
            ngettext("{count} card left", "{count} cards left", cards_left).format(
                count=cards_left
            ),
            ngettext("{count} point", "{count} points", score).format(count=score),
        ]
    else:
        points = gettext("{score} points to the coach’s {coach}").format(score=score, coach=par)
        facts = [gettext("⛳ Cleared"), points]
    if clean:
        # Translators: a result reached with no hint, and with no draw taken back.
        facts.append(gettext("without help"))
    squares = [next(mark for least, mark in _SQUARES if chain >= least) for chain in chains]
    rows = (squares[at : at + _SQUARES_A_ROW] for at in range(0, len(squares), _SQUARES_A_ROW))
    heading = title.format(date=written(day), rules=rules_name(rules))
    return "\n".join([heading, " · ".join(facts), *map("".join, rows)])


def _sealed(until_ms: int) -> str:
    until = datetime.fromtimestamp(until_ms / 1000, UTC)
    return gettext(
        "That would give the stock away while this daily can still be ranked somewhere in the "
        "world. It opens on {date} at {time} UTC."
    ).format(date=written(until, "MONTH_DAY_FORMAT"), time=f"{until:%H:%M}")


def _bar_left(fewest: int, most: int) -> str:
    if fewest == most:
        return ngettext("{count} left", "{count} left", most).format(count=most)
    return gettext("{fewest}–{most} left").format(fewest=fewest, most=most)


WORDING: Final[Wording] = {
    "daily_share": _share,
    "daily_sealed": _sealed,
    "bar_most_left": _("{fewest}+ left"),
    "bar_left": _bar_left,
    "bar_lowest_scores": _("Under {score}"),
    "bar_scores": lambda low, high: f"{low}–{high}" if high > low else str(low),
    "unknown_zone": _("That is not a time zone that this site knows, such as Europe/Paris."),
    "bad_date": _("A date is written year-month-day, like {example}."),
    "no_such_date": _("There is no such date as {text}."),
    "date_not_begun": _("That date is in the future. It has not begun anywhere yet."),
    "future_date": _with_dates(_("That date is in the future. Today is {today} where you are.")),
    "future_date_by_utc": _with_dates(_("That date is in the future. Today is {today}, by UTC.")),
    "date_too_early": _with_dates(_("That date is before the first daily, of {first}.")),
    "clock_unset": _("The server does not know today’s date just now. Try again later."),
    "no_daily_for_rules": _("The daily is played by Classic or Relaxed rules."),
    "finding_daily": _("Finding a fair deal for the day"),
    "bad_calendar_page": "“until” is a date, and “count” a number from 0 to {most}.",
    "no_such_result": "That player has no {rules} result on {day}.",
}
