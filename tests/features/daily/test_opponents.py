"""The computers on the daily."""

from game.engine.history import History
from game.engine.rules import Rules
from game.features.daily.opponents import OpponentResults
from game.features.opponents import jobs
from game.features.opponents.roster import OPPONENTS
from game.model.errors import RateLimitedError
from tests.features.daily.playing import DEAL, DECK


async def test_the_six_have_results_and_take_nobodys_rank(player, monday, clock):
    clock.set(monday)
    await player.open()
    await player.lose()
    await player.services.get(OpponentResults)._play(DEAL, Rules.CLASSIC)

    standing = await player.standing(monday.date())

    dealt = History.dealt(DECK, Rules.CLASSIC)
    ends = [
        dealt.after_all(jobs.play_out((dealt.position, e.style))).position for e in OPPONENTS[:5]
    ]
    assert [(each.cards_left, each.score) for each in standing.opponents] == [
        *((end.cards_left, end.score) for end in ends),
        (0, DEAL.par),
    ]
    assert (standing.players, standing.you.open.rank, standing.you.open.of) == (1, 1, 1)


async def test_a_busy_solver_leaves_them_out_for_now(services, monkeypatch):
    async def refuse(*_):
        raise RateLimitedError("coach_busy")

    monkeypatch.setattr(services.solver, "run", refuse)

    assert await OpponentResults(services).of(DEAL, Rules.CLASSIC) == []
