"""`golf service`, up to the point where systemd takes over."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

import pytest

from golfsite import cli, saved_settings
from golfsite.errors import SetupError
from golfsite.service import systemd, unit
from tests.hosting.commands import golf_in_process
from tests.hosting.conftest import ODD_NAME
from tests.support.site import ROOT

needs_systemd = pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="needs systemd")


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A data folder, in an environment that has no other setting."""
    monkeypatch.setattr(os, "environ", {"PATH": os.environ["PATH"], "GOLF_DATA_DIR": str(tmp_path)})
    return tmp_path


def analyze(text, folder, *arguments):
    (folder / "golf.service").write_text(text)
    command = ["systemd-analyze", *arguments, folder / "golf.service"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.stdout + result.stderr


def exposure(text, folder):
    report = analyze(text, folder, "security", "--offline=true")
    return float(re.search(r"exposure level for golf.service: ([\d.]+)", report)[1])


@needs_systemd
def test_both_units_score_under_three(data):
    printed = golf_in_process("service", "--print", "--domain", "golf.example.org", data=data)
    assert exposure(printed, data) < 3
    shipped = (ROOT / "deploy/golf.service").read_text()
    assert unit.SANDBOX in shipped
    assert exposure(shipped, data) < 3


@needs_systemd
def test_an_awkward_path_is_quoted(data):
    printed = golf_in_process("service", "--print", data=data / ODD_NAME)
    assert f"BindPaths=\"{data}/a 50%% 'odd' é#?\"" in printed
    assert "golf.service" not in analyze(printed, data, "verify")


def test_the_unit_has_these_options_and_folders_and_no_secret(data):
    os.environ["GOLF_SECRET_KEY"] = "hunter2"
    options = ("--workers", 3, "--domain", "https://Golf.example.org/")
    printed = golf_in_process("service", "--print", *options, data=data, GOLF_BACKUP_DIR=Path("/b"))
    start = f"ExecStart={cli.program()} serve --domain golf.example.org --port 8000 --workers 3\n"
    assert start in printed
    assert re.search(rf"^BindPaths={data} .*-/b$", printed, re.MULTILINE)
    assert "AmbientCapabilities=CAP_NET_BIND_SERVICE\n" in printed
    assert "hunter2" not in printed
    assert "must set GOLF_SECRET_KEY" in printed
    assert not list(data.iterdir())
    assert "AmbientCapabilities=\n" in golf_in_process("service", "--print", data=data)


def test_a_port_for_https_needs_a_domain(data):
    with pytest.raises(SetupError, match="need --domain"):
        golf_in_process("service", "--print", "--https-port", 8443, data=data)


def test_it_refuses_sudo_which_would_serve_roots_games(data, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    monkeypatch.setattr(systemd, "RUNNING_MARK", data / "no-systemd")
    with pytest.raises(SetupError, match="does not run systemd"):
        golf_in_process("service", data=data, urls=["redis://127.0.0.1:1"])
    os.environ["SUDO_USER"] = "pat"
    with pytest.raises(SetupError, match="without sudo"):
        golf_in_process("service", data=data)


def test_systemd_is_told_of_the_start_by_the_supervisor_alone(data, monkeypatch):
    monkeypatch.chdir(data)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
        manager.bind("notify")
        os.environ["NOTIFY_SOCKET"] = "notify"
        systemd.Notifier().report_ready()
        assert manager.recv(100) == b"READY=1"
    assert "NOTIFY_SOCKET" not in os.environ


def test_saved_settings_come_back_unless_the_environment_has_others(data):
    values = {"GOLF_SECRET_KEY": "a 'b' #$c\\", "GOLF_LOG_LEVEL": "debug"}
    saved_settings.save(values)
    assert saved_settings.path().stat().st_mode & 0o777 == 0o600
    os.environ["GOLF_LOG_LEVEL"] = "error"
    saved_settings.load()
    assert saved_settings.in_force() == values | {"GOLF_LOG_LEVEL": "error"}


def test_saved_settings_are_read_as_people_type_them(data):
    text = '\ufeff# mine\r\n\r\nexport GOLF_A=on\r\n GOLF_B = /my disk \r\nGOLF_C="x y"'
    saved_settings.path().write_text(text)
    saved_settings.load()
    assert saved_settings.in_force() == {"GOLF_A": "on", "GOLF_B": "/my disk", "GOLF_C": "x y"}


@pytest.mark.parametrize("line", ["PYTHONPATH=/x", "GOLF_DATA_DIR=/x", "GOLF_A", "GOLF_A='x"])
def test_a_line_that_sets_no_setting_is_named(data, line):
    saved_settings.path().write_text(f"GOLF_B=on\n{line}\n")
    with pytest.raises(SetupError, match="Line 2 of"):
        saved_settings.load()


def test_a_command_in_a_message_works_as_typed(data):
    os.environ["PATH"] = str(data)
    assert cli.with_full_commands("Run `golf status`.") == f"Run `{cli.program()} status`."
    os.environ["PATH"] = str(cli.program().parent)
    assert cli.with_full_commands("Run `golf status`.") == "Run `golf status`."
