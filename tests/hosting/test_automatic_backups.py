from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from golfsite import folders, site_data
from golfsite.backup import archive, automatic, folder, keys
from golfsite.backup.automatic import DAY_MS, AutomaticBackups
from golfsite.embedded.server import running
from golfsite.errors import SetupError
from golfsite.server import upkeep
from tests.hosting.commands import golf_in_process, site_settings
from tests.hosting.old_data import KEY, PLAYED, PLAYER, write_backup
from tests.support.client import Player
from tests.support.waiting import wait_until

START = int(datetime(2031, 1, 6, 3, tzinfo=UTC).timestamp() * 1000)


@pytest.fixture
def client(private_redis):
    with site_settings(private_redis.data), private_redis.client() as connected:
        yield connected


@pytest.fixture
def made(private_redis):
    return lambda: folder.backups(private_redis.data / "backups")


def test_one_is_made_when_there_is_none_from_the_last_day_or_the_clock_has_gone_back(client, made):
    client.set(PLAYER, PLAYED)
    times = [START, START + DAY_MS - 1, START + DAY_MS, 0, 1000, START + DAY_MS + 1]
    newest = []
    for now_ms in times:
        AutomaticBackups(KEY).make_if_due(client, now_ms)
        newest.append(made()[-1].header.made_ms)
    assert newest == [START, START, START + DAY_MS, 0, 0, START + DAY_MS + 1]
    assert made()[-1].header.secret_key == KEY


def test_a_backup_of_an_empty_site_gives_way_to_one_with_a_player(client, made):
    backups = AutomaticBackups(KEY)
    for now_ms in (START, START + DAY_MS):
        backups.make_if_due(client, now_ms)
    assert [each.header.is_empty for each in made()] == [True]
    client.set(PLAYER, PLAYED)
    backups.make_if_due(client, START + 1)
    assert [each.header.is_empty for each in made()] == [False]


def test_only_this_sites_own_automatic_backups_and_drafts_are_deleted(client, made, private_redis):
    client.set(PLAYER, PLAYED)
    backups = AutomaticBackups(KEY)
    backups.make(client, START)
    golf_in_process("backup", data=private_redis.data)
    others = [each.path for each in made()]
    draft = others[0].with_name(f".{others[0].name}.x")
    draft.touch()
    client.hset("golf:site", "id", "a later site")
    for now_ms in range(START + 1, START + 4):
        backups.make(client, now_ms)
    assert [each.path for each in made()[:2]] == others
    assert [each.header.made_ms for each in made()[2:]] == [START + 1, START + 3]
    assert not draft.exists()


def test_none_is_made_in_the_room_that_the_site_needs(client, made, monkeypatch):
    monkeypatch.setattr(automatic, "SPARE_BYTES", 2**60)
    with pytest.raises(SetupError, match="GOLF_BACKUP_DIR to another disk"):
        AutomaticBackups(KEY).make_if_due(client, START)
    assert made() == []


def kept_after(days):
    """For each backup in turn, the days of those that are then left."""
    kept = []
    for sequence, day in enumerate(days):
        header = archive.Header(1, made_ms=START + day * DAY_MS, sequence=sequence)
        kept.append(folder.Backup(Path(str(sequence)), header))
        kept = [each for each in kept if each not in folder.superseded(kept)]
        yield [(each.header.made_ms - START) // DAY_MS for each in kept]


def test_seven_daily_and_four_weekly_ones_are_kept_and_none_for_over_five_weeks():
    states = list(kept_after(range(100)))
    assert states[-1] == [70, 77, 84, 91, *range(93, 100)]
    assert {len(days) for days in states[35:]} == {11}
    assert max(days[-1] + 1 - days[0] for days in states) == 35


@pytest.mark.parametrize("wrong_day", [-20_000, 730, 4000])
def test_a_wrong_date_displaces_one_backup_and_is_itself_displaced_in_time(wrong_day):
    states = list(kept_after([*range(50), wrong_day, *range(50, 100)]))
    assert len(set(states[49]) - set(states[50])) == 1
    assert states[-1] == list(kept_after(range(100)))[-1]


def test_a_new_version_is_preceded_by_a_backup_and_a_restart_is_not(client, made, private_redis):
    client.set(PLAYER, PLAYED)
    folders.store_secret(private_redis.data, KEY)

    def start():
        with closing(upkeep.Upkeep()) as work:
            work.look_after(private_redis)
        return made()[-1].header.sequence

    assert [start(), start()] == [1, 1]
    private_redis.version_file.write_text("an earlier one")
    assert start() == 2


def test_a_running_site_makes_them_unasked_and_logs_a_failure(
    client, made, private_redis, monkeypatch, caplog
):
    monkeypatch.setattr(upkeep, "BACKUP_CHECK_SECONDS", 0.01)
    monkeypatch.setattr(upkeep, "BACKUP_RETRY_SECONDS", 0.01)
    (private_redis.data / "backups").touch()
    with closing(upkeep.Upkeep()) as work:
        work.look_after(private_redis)
        client.set(PLAYER, PLAYED)
        wait_until(lambda: "The daily backup failed: Cannot write" in caplog.text, "the error")
        (private_redis.data / "backups").unlink()
        (backup,) = wait_until(made, "the backup")
    assert PLAYER in [record.key for record in archive.records(backup.path)]


def test_a_site_on_which_nobody_has_played_counts_as_empty(clocked, tmp_path):
    visitor = Player(clocked)
    for path in ("/daily/", "/stats/", "/history/", "/round/", "/healthz"):
        assert visitor.get(path).status == 200
    with visitor.socket() as socket:
        socket.do("open")
    with site_data.connect([clocked.redis_url]) as client:
        assert site_data.is_empty(client), list(site_data.all_keys(client))
        data = tmp_path / "data"
        with running(data), site_data.connect([folders.redis_url(data)]) as copy:
            keys.write_all(copy, keys.read_all(client))
    folders.stored_secret(data)
    backup = write_backup(tmp_path / "file", [(PLAYER, "string", [PLAYED], None)])
    assert "Restored 1 key" in golf_in_process("restore", backup, data=data)
    assert folders.stored_secret(data) == KEY
