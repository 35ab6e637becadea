"""Storing each week's winners once it is final.

No timer does this. It is done before a club is read or changed, so the members and the rule for
assisted results are still those of the week's end.
"""

from game.engine.rules import DAILY_RULES
from game.features.clubs import store, tables
from game.features.clubs.model import WEEKS_KEPT, Club, PastWeek, Winners
from game.features.daily.scores import load_scores
from game.players.services import Services


def has_week_to_settle(club: Club, now_ms: int) -> bool:
    return tables.is_final(club.open_week, now_ms)


async def settle(services: Services, club: Club) -> None:
    """Edits ``club`` in place. Members whose data has expired are dropped at the same time."""
    now_ms, mondays = services.now_ms(), []
    while has_week_to_settle(club, now_ms):
        mondays.append(club.open_week)
        club.open_week += tables.WEEK
    if not mondays:
        return
    last_day = tables.sunday_of(mondays[-1])
    scores = await load_scores(services.redis, club.players, mondays[0], last_day, now_ms)
    for monday in mondays:
        winners = {}
        for rules in DAILY_RULES:
            if first := [
                row for row in tables.table(club, scores, monday, rules) if row.place == 1
            ]:
                players: list[str | None] = [row.player for row in first]
                winners[rules.value] = Winners(players=players, total=first[0].total)
        week = PastWeek(monday=monday, assisted_counts=club.assisted_counts, winners=winners)
        # A week that nobody won is kept only while its table is on show.
        kept = [each for each in club.past_weeks if each.winners]
        club.past_weeks = [*kept, week][-WEEKS_KEPT:]
    for player in await store.expired_players(services.redis, club.players):
        club.drop(player)
