import subprocess
import sys
from importlib import resources

from tests.support.site import ROOT, clean_environment

MIDNIGHT = """
from datetime import date
from game.model import days
day = date(2026, 7, 1)
print((days.start_ms(day, days.parse_zone("America/Vancouver")) - days.start_ms(day)) // 3600_000)
"""


def test_the_systems_zone_database_is_not_used(tmp_path):
    (tmp_path / "America").mkdir()
    wrong = resources.files("tzdata").joinpath("zoneinfo/UTC").read_bytes()
    (tmp_path / "America/Vancouver").write_bytes(wrong)

    environment = clean_environment(PYTHONTZPATH=str(tmp_path))
    hours = subprocess.check_output([sys.executable, "-c", MIDNIGHT], env=environment, cwd=ROOT)

    assert int(hours) == 7
