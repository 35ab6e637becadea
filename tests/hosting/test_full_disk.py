import re

from golfsite.backup import archive
from golfsite.server.backoff import MAX_DELAY, STABLE_SECONDS, Backoff
from tests.hosting.commands import fetch, golf, is_healthy, refusal
from tests.hosting.disks import small_disk
from tests.support.site import GOLF, Site
from tests.support.waiting import wait_until


def test_a_full_disk_is_named_can_be_backed_up_and_loses_no_move(tmp_path, new_player):
    with small_disk(tmp_path / "disk") as disk:
        data, program = disk.path / "data", [*disk.prefix, *GOLF]
        named = re.compile(rf"The disk at {re.escape(str(disk.path))} \(4 MB\) is full")

        def backed_up_game(name):
            result = golf(
                "backup", tmp_path / name, program=program, GOLF_DATA_DIR=data, TMPDIR=disk.path
            )
            assert result.returncode == 0, result.stderr
            records = archive.records(tmp_path / name)
            (game,) = (r for r in records if r.key.endswith(f"game:{player.replay.game}".encode()))
            return game.items

        with Site(golf=program, data_dir=data) as site:
            player = new_player(site)
            disk.fill()
            wait_until(lambda: not is_healthy(site), "the log's last block to fill")
            wait_until(lambda: named.search(site.log), "the log to name the disk")
            assert player.ask(player.next_move()[1])["code"] == "unavailable"
            assert fetch(site, "/how-to-play/").status == 200
            saved = backed_up_game("from a full disk")
            assert site.log.count("restarting it") == len(named.findall(site.log)) == 1

            disk.make_room()
            player.come_back()
            site.stop()

        disk.fill()
        start = golf("serve", "--port", 0, program=program, GOLF_DATA_DIR=data)
        assert named.search(refusal(start))
        disk.make_read_only()
        assert backed_up_game("from a read-only disk") != saved


def delays_after(*lifetimes):
    """How long each restart waits, when the process was ready for each of these times."""
    now, delays = 0.0, []
    backoff = Backoff(lambda: now)
    for seconds in lifetimes:
        backoff.record_ready()
        now += seconds
        backoff.record_failure()
        failed_at = now
        while not backoff.is_over():
            now += 0.25
        delays.append(now - failed_at)
    return delays


def test_a_process_that_starts_and_soon_dies_is_restarted_ever_more_slowly():
    assert delays_after(*[1] * 9) == [0, 0.25, 0.5, 1, 2, 4, 8, MAX_DELAY, MAX_DELAY]


def test_one_that_had_stayed_up_is_restarted_at_once():
    assert delays_after(1, 1, 1, STABLE_SECONDS) == [0, 0.25, 0.5, 0]
