from datetime import timedelta

from game.engine.rules import Rules
from game.features.daily import moderation
from game.features.daily.scores import load_scores

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


async def week_of(player, monday):
    first, services = monday.date(), player.services
    found = await load_scores(
        services.redis, [player.id], first, first + 6 * DAY, services.now_ms()
    )
    return [found[player.id][first + n * DAY, Rules.CLASSIC] for n in range(7)]


async def test_a_week_has_only_what_was_done_in_time_in_strokes(player, clock, monday):
    clock.set(monday + 12 * HOUR)
    await player.play()
    won = player.game.history.position
    clock.advance(DAY)
    await player.open()
    await player.lose()
    lost = player.game.history.position
    await player.win()
    clock.advance(DAY)
    await player.open()
    await player.lose()
    clock.advance(2 * DAY)
    await player.win()
    await player.play(day=monday.date() + 3 * DAY)
    await player.open()
    await player.draw()

    week = await week_of(player, monday)

    under, over = -len(won.stock), lost.cards_left
    assert [
        (day.state, day.best and day.best.strokes, day.clean and day.clean.strokes, day.is_over)
        for day in week
    ] == [
        ("won", under, under, True),
        ("won", under, over, True),
        ("stuck", over, over, True),
        ("new", None, None, True),
        ("playing", None, None, False),
        ("new", None, None, False),
        ("new", None, None, False),
    ]


async def test_a_missed_sunday_is_over_at_each_players_own_midnight(player, clock, monday):
    east, west, unknown = player, player.other(), player.other()
    clock.set(monday + 12 * HOUR)
    await east.play("Pacific/Kiritimati")
    await west.play("Etc/GMT+8")
    seen = []

    for hours in (-14.1, -14, 7.9, 8, 11.9, 12):
        clock.set(monday + 7 * DAY + hours * HOUR)
        seen.append([(await week_of(each, monday))[6].is_over for each in (east, west, unknown)])

    assert [sum(over) for over in seen] == [0, 1, 1, 2, 2, 3]
    assert seen[3] == [True, True, False]


async def test_a_result_that_the_host_removed_is_no_score(player, clock, monday):
    clock.set(monday)
    await player.play()

    await moderation.remove_result(player.caller, monday.date(), Rules.CLASSIC)

    assert (await week_of(player, monday))[0] == ("new", None, None, True)
