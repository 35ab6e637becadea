"""A round's scorecard and course, live."""

import math
from dataclasses import dataclass

from game.features.rounds import joining, model, naming, store
from game.features.rounds.computers import RoundComputers
from game.features.rounds.view import RoundState
from game.players import names
from game.players.services import Services
from game.web.socket.connection import Connection
from game.web.socket.protocol import Reply
from game.web.socket.topic import Topic


@dataclass(frozen=True)
class RoundTopic(Topic[RoundState, str]):
    services: Services
    code: str

    pause_seconds = 0.2
    # No notice comes when a crashed worker's connections end, or when a match's deadline passes.
    poll_seconds = 15
    most_per_connection = 8

    @property
    def key(self) -> str:
        return store.topic_key(self.code)

    async def load(self, previous: RoundState | None) -> RoundState:
        services, code = self.services, self.code
        card, live = await joining.find(services, code), await store.load_live(services, code)
        if dead := await services.worker.dead_connections(live.connections):
            await store.remove_connections(services, code, *dead)
            for connection_id in dead:
                del live.connections[connection_id]
        own_names = await naming.load(services, card, [*card.seats, *card.awaited_players])
        tags, now_ms = set(live.connections.values()), services.now_ms()
        uptime_ms = await services.uptime.now_ms()
        state = RoundState(
            card,
            live,
            await store.expires_ms(services, code),
            await store.load(services, card.rematch) if card.rematch else None,
            own_names,
            names.told_apart(own_names),
            here=frozenset(each for each in card.seats if model.player_tag(each, code) in tags),
            may_close=frozenset(each for each in card.seats if card.may_close(each, now_ms)),
            minutes_left={
                row.seat: max(1, math.ceil((row.due_ms - uptime_ms) / 60_000))
                for row in card.timed_rows
            },
        )
        # The worker that began on a hole may have died since.
        holes_seen = max(map(state.holes_done, state.here), default=0)
        services.get(RoundComputers).play_ahead(card, holes_seen)
        return state

    async def load_viewer(self, state: RoundState, connection: Connection) -> str:
        # Another worker may have taken this one for dead.
        if connection.is_open and connection.caller.connection_id not in state.live.connections:
            await self.subscribed(connection)
        return connection.caller.player_id

    def render(self, state: RoundState, viewer: str) -> list[Reply]:
        return [state.scorecard(viewer), state.course(viewer)]

    async def subscribed(self, connection: Connection) -> None:
        caller = connection.caller
        await store.add_connection(self.services, self.code, caller.connection_id, caller.player_id)

    async def unsubscribed(self, connection: Connection) -> None:
        await store.remove_connections(self.services, self.code, connection.caller.connection_id)
