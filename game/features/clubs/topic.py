"""A club's page, live."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import TypeAlias

from game.features.clubs import finding, model, store
from game.features.clubs.view import ClubGone, ClubState
from game.players.services import Services
from game.web.socket.connection import Connection
from game.web.socket.protocol import Reply
from game.web.socket.topic import Topic

# The player, their zone, and the code that they asked for.
_Viewer: TypeAlias = tuple[str, tzinfo, str]


@dataclass(frozen=True)
class ClubTopic(Topic[ClubState | str, _Viewer]):
    """The state of a deleted club is its id, since a feed takes None for "not loaded"."""

    services: Services
    code: str
    zone: tzinfo

    pause_seconds = 0.5
    # No notice comes at midnight, or when the club's round changes.
    poll_seconds = 15
    most_per_connection = model.MOST_CLUBS

    @property
    def key(self) -> str:
        return store.topic_key(model.club_id(self.code))

    async def load(self, previous: ClubState | str | None) -> ClubState | str:
        club_id = model.club_id(self.code)
        club = await finding.load(self.services, club_id)
        return await ClubState.load(self.services, club) if club else club_id

    async def load_viewer(self, state: ClubState | str, connection: Connection) -> _Viewer:
        return connection.caller.player_id, self.zone, self.code

    def render(self, state: ClubState | str, viewer: _Viewer) -> list[Reply]:
        player, zone, code = viewer
        if isinstance(state, ClubState) and (member := state.club.member(player)):
            return [state.clubhouse(member, zone)]
        return [ClubGone(club=code)]
