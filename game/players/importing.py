"""Putting a download back. The name and statistics are read here, and the rest by the features."""

from contextlib import suppress
from typing import Annotated, Final, Literal, TypeAlias

import msgspec
from msgspec import Meta, Struct

from game.engine.levels import Level
from game.engine.rules import Rules
from game.model.errors import BadMessageError
from game.model.player import Counts, RecentScore, Record, RoundBest, Source, Stats, level_key
from game.players import combining, ids, names
from game.players.caller import Caller
from game.players.download import Download
from game.players.listener import Listener
from game.players.statistics import RECENT_GAMES
from game.store.transaction import Transaction

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]
_Time: TypeAlias = Annotated[int, Meta(ge=0, le=10**14)]
_Owner: TypeAlias = Annotated[str, Meta(max_length=64)]
_MOST_ROUND_BESTS: Final = 64


class _Stats(Struct):
    played: _Count = 0
    won: _Count = 0
    streak: _Count = 0
    best_streak: _Count = 0
    best_score: _Count | None = None
    best_time_ms: _Time | None = None
    fewest_moves: _Count | None = None
    longest_chain: _Count | None = None

    def __post_init__(self) -> None:
        if self.won > self.played:
            raise ValueError("More games are won than played")


class _Score(Struct):
    rules: Rules
    score: _Count
    won: bool


class _RoundBest(Struct):
    rules: Rules
    holes: Literal[1, 3, 9, 18]
    total: Annotated[int, Meta(ge=-1000, le=1000)]


class _Record(Struct):
    since_ms: _Time
    # Release 1.0 wrote no owner, and had no Strict rules.
    owner: _Owner | None = None
    classic: _Stats | None = None
    relaxed: _Stats | None = None
    strict: _Stats | None = None
    levels: dict[Rules, dict[Level, _Stats]] = {}
    recent: Annotated[list[_Score], Meta(max_length=RECENT_GAMES)] = []
    round_bests: Annotated[list[_RoundBest], Meta(max_length=_MOST_ROUND_BESTS)] = []


class _Counts(Struct):
    played: _Count = 0
    won: _Count = 0


class _Source(Struct):
    since_ms: _Time
    owner: _Owner | None = None
    counts: dict[str, _Counts] = {}


class _Sources(Struct):
    records: Annotated[list[_Source], Meta(max_length=combining.MOST_SOURCES)] = []


async def import_download(caller: Caller, body: bytes) -> None:
    """Nothing is stored unless the whole file is good. If this is cut short, it can be repeated."""
    download, listeners = Download(body), caller.services.listeners(Listener)
    written = download.part("record", _Record)
    assert written
    record, name = _as_record(written, download.part("included", _Sources)), _name_in(download)
    steps = [await listener.read_download(download) for listener in listeners]

    async def change(tx: Transaction) -> None:
        player, owner = await caller.find_or_create_player(tx), ids.owner_tag(caller.player_id)
        combining.add_record(player.record, owner, record, written.owner, imported=True)
        player.kept = True
        if player.name is None and not player.is_name_locked and written.owner != owner:
            player.name = name

    await caller.transact(change)
    for step in filter(None, steps):
        await step(caller)
    for listener in listeners:
        await listener.renamed(caller)


def included_view(record: Record) -> dict[str, list[Source]]:
    """The download's part that names the other records whose games this one includes."""
    return {"records": record.sources}


def _as_record(written: _Record, included: _Sources | None) -> Record:
    stats = {rules.value: getattr(written, rules) for rules in Rules}
    for rules, levels in written.levels.items():
        stats |= {level_key(rules, level): each for level, each in levels.items()}
    return Record(
        since_ms=written.since_ms,
        stats={rules: Stats(**msgspec.structs.asdict(s)) for rules, s in stats.items() if s},
        recent=[RecentScore("", each.rules, each.score, each.won) for each in written.recent],
        round_bests=[RoundBest(each.rules, each.holes, each.total) for each in written.round_bests],
        sources=[
            Source(
                since_ms=source.since_ms,
                owner=source.owner,
                counts={
                    rules: Counts(s.played, s.won)
                    for rules, s in source.counts.items()
                    if rules in stats
                },
            )
            for source in (included.records if included else ())
        ],
    )


def _name_in(download: Download) -> str | None:
    """A name that this site would refuse is no reason to refuse the games."""
    text = download.part("name", str)
    with suppress(BadMessageError):
        return names.cleaned(text or "")
    return None
