"""Finding deals that can be won."""

from game.analysis import jobs
from game.analysis.client import Progress, SolverClient
from game.engine.deals import numbered_deck
from game.engine.messages import Message
from game.engine.position import Position
from game.engine.rules import Rules
from game.play.dealing import Deal, random_number
from game.players.services import Services


async def winnable_deal(services: Services, solver: SolverClient, rules: Rules) -> Deal:
    async with solver.charge(1):
        while True:
            start = Position.dealt(numbered_deck(number := random_number(services)), rules)
            if await solver.search(jobs.winning_line, start, Progress(Message("finding_deal"))):
                return Deal(rules, number)
