import json
import sys

import pytest
from click.testing import CliRunner

from zotopics.cli.main import cli
from zotopics.errors import UserError
from zotopics.service.settings import change_settings, show_settings
from zotopics.settings import load_settings

KEY = "P9NiFoyLeZu2bZNvvuQPDWsd"


def settings(*words, **options):
    return CliRunner().invoke(cli, ["settings", *words], catch_exceptions=False, **options)


def test_a_change_keeps_comments_and_spelling(app, home):
    home.settings.write_text('# mine\nTag-Prefix = "a/" # short\n\n[Zotero]\n# the lab\ngroups = [1]\n')
    change_settings(app, {"tag_prefix": "b/", "zotero.groups": [1, 2], "seed": 4})
    text = home.settings.read_text()
    assert '# mine\nTag-Prefix = "b/" # short\n' in text
    assert "[Zotero]\n# the lab\ngroups = [1, 2]" in text
    assert load_settings(home.settings).seed == 4


@pytest.mark.parametrize(
    "changes",
    [{"seed": 2, "tag_prefix": "a,b"}, {"sede": 1}, {"seed.x": 1}, {"leave_out": [None]}, {"model": "x" * 2**20}],
)
def test_a_bad_change_changes_nothing(app, home, changes):
    home.settings.write_text("seed = 1\n")
    with pytest.raises(UserError):
        change_settings(app, changes)
    assert home.settings.read_text() == "seed = 1\n"


def test_a_key_is_never_shown_and_survives_a_form_that_sends_the_mask_back(app, home):
    assert KEY not in settings("zotero.api_key", "-", input=f"{KEY}\n").output
    assert KEY not in settings().output + settings("--json").output
    change_settings(app, {"zotero.api_key": show_settings(app).values["zotero"]["api_key"]})
    assert load_settings(home.settings).zotero.api_key == KEY
    assert sys.platform == "win32" or home.settings.stat().st_mode & 0o077 == 0


@pytest.mark.parametrize(
    ("words", "name", "value"),
    [
        (["automatic-tagging", "Off"], "automatic_tagging", False),
        (["set", "seed", "7"], "seed", 7),
        (["seed=7"], "seed", 7),
        (["seed", "=", "7"], "seed", 7),
        (["tag_prefix", "2024"], "tag_prefix", "2024"),
        (["leave_out", "Read, maybe", "Thesis/Old"], "leave_out", ["Read, maybe", "Thesis/Old"]),
        (["leave_out", "[old] drafts"], "leave_out", ["[old] drafts"]),
        (["ignore_words", '["case study"]'], "ignore_words", ["case study"]),
    ],
)
def test_values_as_people_type_them(words, name, value):
    assert json.loads(settings(*words, "--json").stdout)["values"][name] == value


def test_a_mistake_in_the_file_can_be_mended_by_command(home):
    home.settings.write_text("sede = 3\n")
    assert "seed" in settings().stderr
    assert settings("sede", "--reset").exit_code == 0
    assert settings("seed").stdout == "seed = 0\n"


def test_an_unknown_name_suggests_the_right_one():
    result = settings("groups", "12")
    assert result.exit_code == 1
    assert "zotero.groups" in result.stderr
