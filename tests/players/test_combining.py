import msgspec
import pytest

from game.model.player import Record, Stats
from game.players.combining import add_record
from game.players.importing import _as_record, _Record, _Sources, included_view


def record_of(since_ms, played=0):
    return Record(since_ms=since_ms, stats={"classic": Stats(played=played)})


def downloaded(record):
    written = {"since_ms": record.since_ms, **record.stats}
    return _as_record(
        msgspec.convert(msgspec.to_builtins(written), _Record),
        msgspec.convert(msgspec.to_builtins(included_view(record)), _Sources),
    )


@pytest.mark.parametrize("later_wins", [0, 1])
def test_a_game_begun_before_a_merge_and_won_after_it_is_passed_on_once(later_wins):
    merged, second, third = record_of(2), record_of(3, played=5), record_of(4)
    add_record(merged, "merged", record_of(1, played=3), "first", imported=False)
    merged.stats["classic"].played += later_wins
    merged.stats["classic"].won += 1 + later_wins

    for _ in range(2):
        add_record(second, "second", downloaded(merged), "merged", imported=True)
    for record, owner in ((second, "second"), (merged, "merged")):
        add_record(third, "third", downloaded(record), owner, imported=True)

    for stats in (second.stats["classic"], third.stats["classic"]):
        assert (stats.played, stats.won) == (8 + later_wins, 1 + later_wins)


def test_an_edited_file_cannot_give_more_wins_than_games():
    record, edited = record_of(1), record_of(3)
    add_record(edited, "edited", record_of(2, played=1), "first", imported=False)
    edited.sources[0].counts["classic"].won = 50

    add_record(record, "owner", downloaded(edited), "edited", imported=True)

    assert (record.stats["classic"].played, record.stats["classic"].won) == (1, 1)
