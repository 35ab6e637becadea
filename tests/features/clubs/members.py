"""Members of clubs, in process."""

import secrets
from datetime import UTC, datetime

import pytest

from game.features.clubs import finding, membership, summaries
from game.features.clubs.topic import ClubTopic
from game.model import days
from game.model.errors import RefusalError
from tests.features.daily.playing import Regular
from tests.support.in_process import new_caller

MONDAY_NOON = datetime(2032, 3, 1, 12, tzinfo=UTC)


class Member(Regular):
    async def start(self, name="Family", zone=None):
        zone = days.parse_zone(zone)
        return (await membership.start(self.caller, secrets.token_hex(), name, zone)).code

    async def join(self, code, zone=None):
        await membership.join(self.caller, code, days.parse_zone(zone))

    async def invite(self, code, zone=None):
        guest = Member(new_caller(self.services))
        await guest.join(code, zone)
        return guest

    async def club(self, code):
        return await finding.find_joined(self.caller, code)

    async def frame(self, code, zone=None):
        topic = ClubTopic(self.services, code, days.parse_zone(zone))
        return topic.render(await topic.load(None), (self.id, topic.zone, code))[0]

    async def week(self, code, zone=None):
        return await summaries.week_of(self.caller, await self.club(code), days.parse_zone(zone))

    async def row(self, code, zone=None):
        """Their own Classic strokes and total, as the JSON has them."""
        row = next(row for row in (await self.week(code, zone)).week["classic"] if row.you)
        return row.strokes, row.total

    async def win_with_help(self):
        await self.open()
        await self.draw()
        await self.win()

    @property
    def strokes(self):
        return self.game.history.position.strokes


async def refusal(attempt):
    with pytest.raises(RefusalError) as caught:
        await attempt
    return caught.value.message.code
