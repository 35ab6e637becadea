"""The docs point only at what exists."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = sorted([ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")])
SOURCE_PATH = r"`((?:game|golfsite|static|templates|tests|deploy|examples)/[\w./-]*)`"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_every_link_leads_to_a_file_and_a_heading(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / name if name else page
        assert target.exists()
        assert not anchor or anchor in anchors(target)


@each_page
def test_every_source_path_exists(page):
    paths = re.findall(SOURCE_PATH, page.read_text())
    assert [path for path in paths if "NAME" not in path and not (ROOT / path).exists()] == []


def test_the_first_program_is_the_one_that_the_tests_run():
    program = (ROOT / "examples/club_result.py").read_text()
    assert f"```python\n{program}```" in (ROOT / "docs/protocol.md").read_text()
