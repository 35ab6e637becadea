"""`golf status`. Its certificate line is tested in test_https.py."""

import io
import json
import shutil
from types import SimpleNamespace

import pytest
from django.core.management import call_command

from game.model.days import DAY_MS
from game.runtime.clock import system_clock
from golfsite import cli, status
from golfsite.server import site_record
from tests.hosting.commands import golf_in_process, site_settings
from tests.support.waiting import free_port


def run_status(data, *arguments):
    """Its exit status and output."""
    output = io.StringIO()
    with site_settings(data):
        try:
            call_command("status", *arguments, stdout=output)
        except SystemExit as ending:
            return ending.code, output.getvalue()
    return 0, output.getvalue()


def problems(data, now_ms):
    with site_settings(data):
        return " ".join(status.check(now_ms).problems)


@pytest.fixture
def record(breakable_site):
    """The running site's record, to edit. `record.save()` makes it the one that status reads."""
    data = breakable_site.data_dir
    original, recorder = site_record.read(data), site_record.Recorder(data)
    edited = site_record.read(data)
    yield SimpleNamespace(fields=edited, save=lambda: recorder.write(edited))
    recorder.write(original)
    recorder.close()


def test_a_site_that_is_well(breakable_site, new_player, record, tmp_path):
    data = breakable_site.data_dir
    before = json.loads(run_status(data, "--json")[1])
    new_player(breakable_site)
    record.fields.backup_folder = str(tmp_path)
    record.save()
    golf_in_process("backup", tmp_path, data=data)

    code, output = run_status(data, "--json")
    found = json.loads(output)
    assert (code, found["up"], found["version"]) == (0, True, cli.installed_version())
    assert found["players_week"] == before["players_week"] + 1
    assert 0 <= system_clock() - found["last_backup_ms"] < DAY_MS
    screen = run_status(data)[1]
    assert f"Up at {breakable_site.url}/" in screen
    assert screen.endswith("Nothing needs attention.\n")


def test_a_backup_that_is_old_or_damaged(breakable_site, new_player, record, tmp_path):
    data, now_ms = breakable_site.data_dir, system_clock()
    new_player(breakable_site)
    record.fields.backup_folder, record.fields.makes_backups = str(tmp_path), True
    record.fields.started_ms = now_ms
    record.save()
    assert not problems(data, now_ms), "the first backup takes a moment"
    assert "no good backup" in problems(data, now_ms + DAY_MS // 2)

    golf_in_process("backup", tmp_path / "a.backup", data=data)
    assert not problems(data, now_ms + DAY_MS // 2)
    assert "no good backup" in problems(data, now_ms + 2 * DAY_MS)

    whole = (tmp_path / "a.backup").read_bytes()
    (tmp_path / "a.backup").write_bytes(whole[:-9])
    assert "no good backup" in problems(data, now_ms + DAY_MS // 2)


def test_a_site_that_is_silent_or_was_not_restarted(breakable_site, record):
    record.fields.local_url = f"http://127.0.0.1:{free_port()}/"
    record.fields.code_fingerprint = "an earlier one"
    record.save()
    code, screen = run_status(breakable_site.data_dir)
    assert code == 1
    assert "running, but does not answer" in screen
    assert "The code has changed" in screen


def test_a_site_that_is_down_on_a_disk_that_is_nearly_full(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=50_000_000))
    code, output = run_status(tmp_path / "data", "--json")
    found = json.loads(output)
    assert (code, found["up"]) == (1, False)
    assert found["players_today"] is found["players_week"] is found["last_backup_ms"] is None
    down, disk = found["problems"]
    assert "No site is running" in down
    assert "only 50 MB left" in disk
    assert not (tmp_path / "data").exists()
