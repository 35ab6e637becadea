"""Reading the hash in which releases 1.0 and 1.1 kept a scorecard, one field for each fact."""

from typing import ClassVar

from game.engine.rules import Rules
from game.features.rounds.model import Terms
from game.features.rounds.scorecard import Row, Scorecard, ranked
from game.model import lifetimes
from game.model.documents import Document
from game.runtime.clock import in_ms
from game.store import codec


class _StoredTerms(Document, kw_only=True):
    FORMAT: ClassVar[int] = 2

    rules: Rules
    holes: int
    seed: str
    expires_ms: int
    rematch_number: int = 0
    expected_players: int = 0


def read(code: str, key: str, fields: dict[str, bytes]) -> tuple[Scorecard, dict[int, bytes]]:
    """The scorecard, and each seat's live progress. Raises ValueError for a damaged field."""
    old = codec.decode(_StoredTerms, fields.get("terms"), key)
    if old is None:
        raise ValueError("It has no terms")
    holes = range(1, old.holes + 1)
    # A row's fields name it by its player's id, or by "~SEAT" once the player has left.
    rows = dict(_row(fields, name) for name in fields if name.startswith(("seat ", "left ")))
    card = Scorecard(
        code=code,
        terms=Terms(
            rules=old.rules,
            holes=old.holes,
            seed=old.seed,
            started_ms=old.expires_ms - in_ms(lifetimes.ROUND),
            rematch_number=old.rematch_number,
            expected_players=old.expected_players if old.expected_players > 1 else 0,
        ),
        rows=sorted(rows.values(), key=lambda row: row.seat),
        is_closed="closed" in fields,
        barred=[name.removeprefix("barred ") for name in fields if name.startswith("barred ")],
        coach={hole: int(raw) for hole in holes if (raw := fields.get(f"coach {hole}"))},
        rematch=fields.get("rematch", b"").decode() or None,
    )
    counted = [row for who, row in rows.items() if f"late {who}" not in fields]
    # Only a result that was already final counted a leaver, or left out a seated player.
    if any(card.is_late(row) == (row in counted) for row in card.rows):
        card.result = ranked(counted)
    card.settle()
    progress = {
        row.seat: raw for who, row in rows.items() if (raw := fields.get(f"progress {who}"))
    }
    return card, progress


def _row(fields: dict[str, bytes], name: str) -> tuple[str, Row]:
    fact, who = name.split()
    row = Row(seat=int(fields[name]))
    if fact == "seat":
        row.player = who
    else:
        row.departure = "removed" if f"removed {who}" in fields else "left"
    while raw := fields.get(f"strokes {who} {len(row.strokes) + 1}"):
        row.strokes.append(int(raw))
    return who, row
