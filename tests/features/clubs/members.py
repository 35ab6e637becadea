"""Members of clubs, in process."""

import secrets
from datetime import UTC, datetime

import pytest

from game.features.clubs import finding, managing, membership, model, summaries
from game.features.clubs.topic import ClubTopic
from game.model import days
from game.model.errors import RefusalError
from game.players import account
from game.web.wording.catalog import word
from tests.features.daily.playing import Regular
from tests.support.in_process import new_caller

MONDAY_NOON = datetime(2032, 3, 1, 12, tzinfo=UTC)
# The first week's Sunday can be ranked nowhere from then on.
WEEK_FINAL = datetime(2032, 3, 8, 14, tzinfo=UTC)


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

    async def leave(self, code, zone=None):
        await membership.leave(self.caller, model.club_id(code), days.parse_zone(zone))

    async def remove(self, code, other):
        club = await self.club(code)
        await managing.remove_member(self.caller, club, club.tag_of(other.id), UTC)

    async def count_assisted(self, code, zone=None):
        await managing.edit(self.caller, await self.club(code), None, True, days.parse_zone(zone))

    async def named(self, name):
        await account.rename(self.caller, name)
        return self

    async def winners(self, code):
        frame = await self.frame(code)
        return [
            (str(week.monday), list(map(word, week.names)), week.total) for week in frame.winners
        ]

    async def last_week(self, code):
        """Each Classic row's place, name and total."""
        frame = await self.frame(code)
        return [
            (
                row.place,
                None if row.member is None else word(frame.members[row.member].name),
                row.total,
            )
            for row in frame.weeks[1].tables["classic"]
        ]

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
