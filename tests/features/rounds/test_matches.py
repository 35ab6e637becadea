"""Computers' seats, strokes given, and matches."""

import asyncio
from datetime import timedelta
from functools import partial

import pytest

from game.engine.history import History
from game.engine.rules import Rules
from game.features.history import handicap
from game.features.opponents import ladder, playing, strokes
from game.features.opponents.roster import BY_ID, OPPONENTS
from game.features.rounds import ending, holes, joining, listing, matchmaking, model, store
from game.features.rounds.computers import RoundComputers
from game.features.rounds.topic import RoundTopic
from game.model.errors import ErasedError, UnavailableError
from game.players import account, erasing, merging, names
from game.runtime.clock import in_ms
from tests.features.history.games import entries_of
from tests.features.rounds.playing import hand_in, refusal, result, seen_by
from tests.known import known_game
from tests.support.client import PATIENCE_SECONDS
from tests.support.in_process import Versioned, deal, move, new_caller, solver_of

PLAY_AHEAD = RoundComputers.play_ahead
PAST_THE_LIMIT = model.TIME_FOR_A_HOLE + timedelta(minutes=1)


@pytest.fixture
def handicaps(monkeypatch):
    """By player. Those who are not in it have none yet."""
    known = {}

    async def look_up(caller, _):
        return known.get(caller.player_id)

    monkeypatch.setattr(joining, "playing_handicap", look_up)
    return known


@pytest.fixture
def computers_play(services, monkeypatch):
    """Every computer takes one card a hole, and so scores 34."""

    async def play(_solver, _opponent, deck, rules):
        game = History.dealt(deck, rules)
        while not game.position.playable:
            game = game.after("draw")
        return game.after_all([game.position.playable[0], *["draw"] * len(game.position.stock)])

    async def run(code, up_to=3):
        card = await store.load(services, code)
        await asyncio.gather(*PLAY_AHEAD(services.get(RoundComputers), card, up_to))

    monkeypatch.setattr(playing, "play", play)
    return run


@pytest.fixture
def run_for(services, clock):
    def run(span):
        earlier = services.uptime.monotonic
        services.uptime.monotonic = lambda: earlier() + in_ms(span)
        clock.advance(span)

    return run


@pytest.fixture
def impatient(monkeypatch):
    async def give_up(*_):
        pass

    monkeypatch.setattr(matchmaking, "_until_filled", give_up)


def ask(caller, command_id="m", rules=Rules.CLASSIC):
    return matchmaking.against_anyone(caller, solver_of(caller), command_id, rules)


async def finish(caller, code, cards=0, count=3):
    for _ in range(count):
        await hand_in(caller, code, cards)


async def waiting(caller):
    """The task of a request that has its seat, and no opponent yet."""
    task = asyncio.create_task(ask(caller))
    while not (task.done() or await listing.own_strokes(caller)):
        pass
    return task


@pytest.fixture
async def pair(services, caller, monkeypatch):
    monkeypatch.setattr(matchmaking, "_POLL_SECONDS", 0.001)
    first, bo = await waiting(caller), new_caller(services)
    code = await ask(bo)
    assert await first == code
    return code, bo


async def test_computers_take_seats_but_no_place_and_are_not_awaited(caller, computers_play):
    code = await joining.start(caller, "c", Rules.CLASSIC, 1, opponents=["divot", "coach", "divot"])
    await computers_play(code, 1)
    card = await seen_by(caller, code)
    assert [(row.computer, row.strokes, row.awaited) for row in card.players] == [
        (None, [], True),
        ("divot", [], False),
        ("coach", [], False),
    ]

    await hand_in(caller, code)

    assert await result(caller, code) == (True, [(1, False), (None, False), (None, False)])
    assert [row.total for row in (await seen_by(caller, code)).players] == [35, 34, 34]
    rematch = await seen_by(caller, await joining.rematch(caller, code))
    assert [row.computer for row in rematch.players] == [None, "divot", "coach"]


async def test_strokes_are_fixed_on_joining_and_decide_the_places(services, caller, handicaps):
    bo = new_caller(services)
    handicaps |= {caller.player_id: 9, bo.player_id: 36}
    code = await joining.start(caller, "c", Rules.CLASSIC, 1, handicaps=True)
    handicaps[caller.player_id] = 90
    for player, cards in ((bo, 0), (caller, 2)):
        await joining.join(player, code)
        await hand_in(player, code, cards)

    rows = (await seen_by(caller, code)).players
    assert [(row.total, row.allowance, row.place) for row in rows] == [(33, 1, 2), (35, 4, 1)]


async def test_each_of_a_crowd_gets_one_match_however_often_asked(services, handicaps, impatient):
    crowd = [new_caller(services) for _ in range(12)]

    codes = await asyncio.gather(*(ask(each) for each in crowd for _ in range(2)))

    assert codes[::2] == codes[1::2] == [await ask(each) for each in crowd]
    for each, code in zip(crowd, codes[::2], strict=True):
        assert [own.round for own in await listing.own_strokes(each)] == [code]
        assert len((await seen_by(each, code)).players) == 2


@pytest.mark.usefixtures("impatient")
async def test_the_nearest_computer_steps_in_and_gives_strokes(caller, handicaps, run_for):
    weakest = OPPONENTS[0]
    handicaps[caller.player_id] = weakest.handicap[Rules.STRICT] + 18

    code = await ask(caller, rules=Rules.STRICT)
    run_for(timedelta(days=2))

    rows = (await seen_by(caller, code)).players
    assert [(row.computer, row.allowance, row.late) for row in rows] == [
        (None, 6, False),
        (weakest.id, 0, False),
    ]


@pytest.mark.parametrize(
    ("cards", "places", "outcome"), [(2, [1, 2], "won"), (1, [1, 1], "tied"), (0, [2, 1], "lost")]
)
@pytest.mark.parametrize("computer_is_last", [False, True])
async def test_only_an_outright_win_climbs_the_ladder(
    caller, computers_play, cards, places, outcome, computer_is_last
):
    code = await matchmaking.against_computer(caller, "m", Rules.RELAXED, "wedge", handicaps=False)
    await computers_play(code, 2 if computer_is_last else 3)
    await finish(caller, code, cards)
    assert (await seen_by(caller, code)).final != computer_is_last
    await computers_play(code)

    assert await result(caller, code) == (True, [(place, False) for place in places])
    assert (await ladder.load(caller.services, caller.player_id)).beaten == ["wedge"] * (cards == 2)
    assert [each.outcome for each in await listing.rounds_of(caller)] == [outcome]


async def test_strokes_come_from_graded_games_with_no_visit_to_the_history(caller, monkeypatch):
    patient = partial(joining.playing_handicap, wait=PATIENCE_SECONDS)
    monkeypatch.setattr(joining, "playing_handicap", patient)
    await move(caller, await deal(caller), *known_game()["moves"])

    code = await matchmaking.against_computer(caller, "m", Rules.CLASSIC, "divot")

    (graded,) = await entries_of(caller)
    divot = BY_ID["divot"].handicap[Rules.CLASSIC]
    given = round((divot - handicap.strokes([graded])) / 3)
    assert given > round((divot - strokes.assumed(None, Rules.CLASSIC)) / 3)
    assert [row.allowance for row in (await seen_by(caller, code)).players] == [0, given]


async def test_a_win_with_strokes_is_no_rung(caller, computers_play, handicaps):
    handicaps[caller.player_id] = BY_ID["wedge"].handicap[Rules.CLASSIC] + 18
    code = await matchmaking.against_computer(caller, "m", Rules.CLASSIC, "wedge")
    await computers_play(code)
    await finish(caller, code)

    assert await result(caller, code) == (True, [(1, False), (2, False)])
    assert (await ladder.load(caller.services, caller.player_id)).beaten == []


async def test_a_computer_is_shown_no_further_than_the_players_last_draw(caller, computers_play):
    async def cards_left():
        state = await RoundTopic(caller.services, code).load(None)
        return state.course(caller.player_id).players[1].cards_left

    code = await matchmaking.against_computer(caller, "m", Rules.CLASSIC, "wedge")
    game = await holes.tee(caller, code)
    await computers_play(code, 1)
    assert await cards_left() == 35
    await move(caller, game, *["draw"] * 16)
    assert await cards_left() == 34


async def test_strangers_see_each_other_under_their_public_names(services, caller, pair):
    code, bo = pair
    await account.rename(bo, "Bo")
    for setting, name in (("chosen", "Bo"), ("generated", names.generated(bo.player_id))):
        services.public_names = setting
        assert (await seen_by(caller, code)).players[1].name == name
        assert (await listing.rounds_of(caller))[0].others == [name]


async def test_a_match_has_two_seats_and_no_starter(services, caller, pair):
    code, _ = pair
    assert await refusal(joining.join(new_caller(services), code)) == "match_full"
    assert await refusal(ending.close(caller, code)) == "not_in_a_match"
    assert await refusal(ending.remove(caller, code, 2)) == "not_in_a_match"


@pytest.mark.parametrize("how", ["stalls", "leaves", "erases"])
async def test_one_who_goes_stalls_nobody(caller, pair, run_for, how):
    code, bo = pair
    await hand_in(bo, code, cards=2)
    run_for(timedelta(minutes=2))
    await finish(caller, code, count=2)
    if how != "stalls":
        await (ending.leave(bo, code) if how == "leaves" else erasing.erase(bo))

    # Both are overdue when it is next read, but only the first to be so loses.
    run_for(timedelta(days=1))
    await hand_in(caller, code)

    assert await result(caller, code) == (True, [(1, False), (None, True)])


async def test_a_late_hand_in_loses_even_if_nobody_has_looked(caller, pair, run_for):
    code, bo = pair
    await finish(caller, code)
    await finish(bo, code, cards=1, count=2)
    game = await holes.tee(bo, code)
    run_for(PAST_THE_LIMIT)

    await holes.hand_in(bo, Versioned(game.id, game.version))

    assert await result(caller, code) == (True, [(1, False), (2, True)])


async def test_a_hand_in_whose_process_died_is_in_time(caller, pair, run_for, monkeypatch):
    async def died(*_):
        raise UnavailableError("redis_unavailable")

    code, bo = pair
    await finish(caller, code)
    with monkeypatch.context() as patch:
        patch.setattr(holes, "post_strokes", died)
        await finish(bo, code, cards=1)
    run_for(PAST_THE_LIMIT)

    assert await result(caller, code) == (True, [(2, False), (1, False)])


async def test_only_running_time_counts_and_two_who_never_play_both_lose(
    caller, pair, clock, run_for
):
    code, _ = pair
    for days in (400, -20_000):
        clock.advance(timedelta(days=days))
        assert await result(caller, code) == (False, [(None, False)] * 2)
    run_for(PAST_THE_LIMIT)
    assert await result(caller, code) == (True, [(None, True)] * 2)


@pytest.mark.parametrize("opponent", ["accepts", "stays away", "has left"])
async def test_a_rematch_keeps_the_seat_for_a_while(services, caller, pair, run_for, opponent):
    code, bo = pair
    await finish(caller, code)
    await finish(bo, code)
    if opponent == "has left":
        await ending.leave(bo, code)
    rematch = await joining.rematch(caller, code)
    assert await refusal(joining.join(new_caller(services), rematch)) == "match_full"
    if opponent == "stays away":
        run_for(model.TIME_TO_JOIN + timedelta(minutes=1))
        assert await joining.rematch(bo, code) != rematch
    elif opponent == "accepts":
        assert await joining.rematch(bo, code) == rematch

    rows = (await seen_by(caller, rematch)).players
    assert [row.computer is None for row in rows] == [True, opponent == "accepts"]


@pytest.mark.parametrize("how", ["closes the page", "erases"])
async def test_nobody_is_paired_with_one_who_stopped_waiting(services, caller, monkeypatch, how):
    first = await waiting(caller)
    if how == "erases":
        await erasing.erase(caller)
    else:
        first.cancel()
        await asyncio.wait([first])
    monkeypatch.setattr(matchmaking, "PATIENCE_SECONDS", 0.01)

    code = await ask(bo := new_caller(services))

    first.cancel()
    await asyncio.wait([first])
    assert [(row.left, bool(row.computer)) for row in (await seen_by(bo, code)).players] == [
        (False, False),
        (False, True),
    ]


async def test_a_request_sent_again_after_a_merge_finds_the_same_match(services, caller, pair):
    code, survivor = pair[0], new_caller(services)
    await merging.merge(services, caller.player_id, survivor.player_id)

    assert await ask(survivor) == code
    with pytest.raises(ErasedError):
        await ask(caller, "another")
