"""A round's keys: its scorecard, behind a compare-and-set, and a hash of its live facts.

Each move and each connection writes its own field of that hash, so none competes for the scorecard.
"""

import asyncio
import itertools
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Final, NamedTuple

from game.features.rounds import model, released
from game.features.rounds.scorecard import Scorecard
from game.model import days, lifetimes
from game.model.errors import UnavailableError
from game.players.services import Services
from game.runtime.clock import in_ms
from game.store import codec, expiry, pubsub
from game.store.client import RedisClient, pairs
from game.store.commit import Address, Command, compare_and_set

# Each conflict means that another change was stored, so a full round can act at the same moment.
_MOST_ATTEMPTS: Final = 200
# A live field. Until its next move, a migrated round shows the date that its release promised.
_RELEASED_EXPIRY: Final = "expires_ms"


class Progress(NamedTuple):
    """How far a player is in the hole that they last played on."""

    hole: int
    cards_left: int
    # Only in a match against a computer, whose own game is shown at the same draw.
    draws: int = 0


@dataclass(slots=True)
class Live:
    # By seat.
    progress: dict[int, Progress] = field(default_factory=dict)
    # The ``model.player_tag`` of the player on each open connection.
    connections: dict[str, str] = field(default_factory=dict)


def topic_key(code: str) -> str:
    return f"round {code}"


def round_key(code: str, part: str) -> str:
    return f"golf:{{r:{code}}}:{part}"


async def load(services: Services, code: str) -> Scorecard | None:
    """None if the round has expired, or never was."""
    return codec.decode(Scorecard, await _read(services, code), round_key(code, "scorecard"))


async def once_existed(services: Services, code: str) -> bool:
    return bool(await services.redis.call("EXISTS", round_key(code, "marker")))


async def code_for(services: Services, origin: str) -> str:
    """The code of the round with this origin, or a free one. Codes are short enough to collide."""
    for attempt in itertools.count():
        code = model.round_code(origin, attempt)
        if await services.redis.call("GET", round_key(code, "marker")) in (None, origin.encode()):
            break
    return code


async def create(services: Services, card: Scorecard, origin: str, *also: Command) -> None:
    """Does nothing if the round exists."""
    key, marker = round_key(card.code, "scorecard"), round_key(card.code, "marker")
    writes: list[Command] = [("SET", key, codec.encode(card)), ("SET", marker, origin)]
    writes += await _renewal(services, card.code, expiry.schedule)
    await compare_and_set(services.redis, {Address(key): b""}, [*writes, *also])


async def change(
    services: Services, code: str, edit: Callable[[Scorecard], object], *, renew: bool = False
) -> Scorecard | None:
    """``edit`` may be called several times. Returns the stored card, or None if it expired."""
    address, raw = Address(round_key(code, "scorecard")), await _read(services, code)
    renewal = await _renewal(services, code) if renew else []
    for _ in range(_MOST_ATTEMPTS):
        if (card := codec.decode(Scorecard, raw, address.key)) is None:
            return None
        edit(card)
        card.settle()
        if (changed := codec.encode(card)) == raw:
            return card
        writes = [("SET", address.key, changed), *renewal]
        if (conflict := await compare_and_set(services.redis, {address: raw}, writes)) is None:
            await announce(services, code)
            return card
        raw = conflict[address]
    raise UnavailableError("round_busy")


async def expires_ms(services: Services, code: str) -> int:
    """The time by the system clock, if nobody moves and the site keeps running."""
    released_ms, due_ms = await asyncio.gather(
        services.redis.call("HGET", round_key(code, "live"), _RELEASED_EXPIRY),
        services.redis.call("ZSCORE", *expiry.locate(round_key(code, "scorecard"))),
    )
    site = await services.uptime.site_time()
    due_at_ms = site.clock_ms + max(int(float(due_ms or 0)) - site.uptime_ms, 0)
    if released_ms and services.now_ms() < int(released_ms):
        return int(released_ms)
    # Rounded, so that the two clocks' jitter is no change to push.
    return due_at_ms - due_at_ms % days.QUARTER_HOUR_MS


async def load_live(services: Services, code: str) -> Live:
    live = Live()
    for name, raw in pairs(await services.redis.call("HGETALL", round_key(code, "live"))):
        match name.split(), raw.split():
            case ["progress", seat], numbers:
                live.progress[int(seat)] = Progress(*map(int, numbers))
            case ["connection", connection_id], [tag]:
                live.connections[connection_id] = tag.decode()
    return live


async def post_progress(services: Services, code: str, player: str, progress: Progress) -> None:
    """A move also renews the round."""
    card, live = await asyncio.gather(load(services, code), load_live(services, code))
    if card and (row := card.seats.get(player)):
        if not (card.terms.is_match and card.computers):
            progress = progress._replace(draws=0)
        numbers = " ".join(map(str, progress))
        writes = [("HSET", round_key(code, "live"), f"progress {row.seat}", numbers)]
        notices = _notices(services.redis, code, live)
        is_news = live.progress.get(row.seat) != progress
        commands = [*writes, *await _renewal(services, code), *(notices if is_news else ())]
        await compare_and_set(services.redis, {}, commands)


async def add_connection(services: Services, code: str, connection_id: str, player: str) -> None:
    key, tag = round_key(code, "live"), model.player_tag(player, code)
    # Scheduled too, in case the round expired a moment ago and this write makes the key again.
    due = expiry.schedule(await services.uptime.due_ms(lifetimes.ROUND), key)
    await compare_and_set(
        services.redis, {}, [("HSET", key, f"connection {connection_id}", tag), due]
    )
    await announce(services, code)


async def remove_connections(services: Services, code: str, *connection_ids: str) -> None:
    fields = (f"connection {each}" for each in connection_ids)
    if await services.redis.call("HDEL", round_key(code, "live"), *fields):
        await announce(services, code)


async def announce(services: Services, code: str) -> None:
    """Call this after the write: a connection that is added any later loads the change itself."""
    for notice in _notices(services.redis, code, await load_live(services, code)):
        await services.redis.call(*notice)


def _notices(redis: RedisClient, code: str, live: Live) -> list[Command]:
    return pubsub.to_connections(redis, live.connections, pubsub.TopicChanged(topic_key(code)))


async def _renewal(
    services: Services, code: str, set_due: Callable[..., Command] = expiry.postpone
) -> list[Command]:
    due_ms, live = await services.uptime.due_ms(lifetimes.ROUND), round_key(code, "live")
    marker_due_ms = due_ms + in_ms(lifetimes.ROUND_MARKER - lifetimes.ROUND)
    return [
        set_due(due_ms, round_key(code, "scorecard")),
        set_due(marker_due_ms, round_key(code, "marker")),
        expiry.schedule(due_ms, live),
        ("HDEL", live, _RELEASED_EXPIRY),
    ]


async def _read(services: Services, code: str) -> bytes:
    key = round_key(code, "scorecard")
    raw: bytes | None = await services.redis.call("GET", key)
    if raw is None:
        # Read again even if there was nothing to migrate: another worker may just have done it.
        await _migrate(services, code)
        raw = await services.redis.call("GET", key)
    return raw or b""


async def _migrate(services: Services, code: str) -> None:
    key, live = round_key(code, "card"), round_key(code, "live")
    if fields := dict(pairs(await services.redis.call("HGETALL", key))):
        try:
            card, progress = released.read(code, key, fields)
        except ValueError as error:
            raise codec.unreadable(key, error) from None
        await create(
            services,
            card,
            "",
            ("HSET", live, _RELEASED_EXPIRY, card.terms.started_ms + in_ms(lifetimes.ROUND)),
            *(("HSET", live, f"progress {seat}", raw) for seat, raw in progress.items()),
            ("DEL", key),
            ("DEL", round_key(code, "tabs")),
        )
