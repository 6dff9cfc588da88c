import re
from pathlib import Path

import msgspec
import pytest

from zotopics.cli.main import cli
from zotopics.settings import Settings

ROOT = Path(__file__).parents[1]
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def read(path):
    return path.read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.+)$", read(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def names_of(fields, prefix=""):
    for name, value in fields.items():
        yield from names_of(value, f"{name}.") if isinstance(value, dict) else [prefix + name]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", read(page)):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_command_is_listed():
    listed = re.findall(r"`(\w+)", read(ROOT / "docs" / "commands.md"))
    assert set(cli.list_commands(None)) <= set(listed)


def test_every_setting_is_listed():
    listed = re.findall(r"`([\w.]+)`", read(ROOT / "docs" / "settings.md"))
    assert set(names_of(msgspec.to_builtins(Settings()))) <= set(listed)
