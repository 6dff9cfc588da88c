import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from tests.topics.made_up import paper, papers
from tests.topics.test_corrections import assert_corrected, correct_everything
from zotopics.cli.main import cli
from zotopics.errors import UserError
from zotopics.service.decisions import import_decisions
from zotopics.service.topics import corrections


def run(*arguments, code=0):
    result = CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)
    assert result.exit_code == code, result.output
    return result.stdout if code == 0 else result.stderr


def test_topics_json_keeps_its_contract(fitted):
    result = json.loads(run("topics", "--json"))
    assert result["method"] == "graph"
    assert result["stability_note"]
    assert result["themes"][0].keys() == {"id", "label"}
    assert result["topics"][0].keys() >= {"id", "label", "theme", "size", "terms"}
    assert result["items"][0].keys() >= {"id", "citekey", "topic", "why", "tags", "affinities"}
    assert result["items"][0]["affinities"][0].keys() == {"topic", "affinity"}


def test_before_any_sync_each_command_says_what_to_do():
    assert "zotopics sync" in run("topics")
    assert "zotopics sync" in run("history")
    assert json.loads(run("topics", "--json"))["items"] == []
    assert "No topic is called x" in run("topic", "hide", "x", code=1)


def test_correcting_from_the_command_line(fitted):
    run("topic", "rename", "coral reefs", "[bold]Reefs\x1b[2J")
    run("topic", "merge", fitted.topic("glacier1"), "Soil erosion")
    run("topic", "hide", "Bird migration")
    assert "is pinned to Soil erosion" in run("topic", "pin", "@forest1", fitted.topic("soil1"))
    tree = run("topics")
    assert "[bold]Reefs" in tree
    assert "\x1b" not in tree
    assert "(hidden)" in tree
    assert "pinned" in run("topics", "soil", "erosion")
    assert "Glacier retreat was merged into Soil erosion" in run("history")
    assert "method graph" in run("history")
    assert "15 items match" in run("topic", "bar", "coral reefs", "Soil erosion", code=1)


def test_decisions_reach_an_install_with_other_ids_and_citekeys(fitted, other_shelf, tmp_path):
    correct_everything(fitted)
    run("decisions", "export", tmp_path / "mine.json")
    assert "new file" in run("decisions", "export", tmp_path / "mine.json", code=1)
    other, entries = other_shelf(), list(reversed(fitted.entries))
    other.sync([replace(entry, citekey=f"x{number}") for number, entry in enumerate(entries[:-1])])
    imported = import_decisions(other.app, str(tmp_path / "mine.json"))
    assert (imported.applied["topics"], imported.missing) == (5, (entries[-1].title,))
    assert import_decisions(other.app, str(tmp_path / "mine.json")).applied["topics"] == 0
    other.sync(entries)
    assert_corrected(other)


def test_an_imported_topic_that_is_not_found_here_is_made_from_its_items(fitted, other_shelf, tmp_path):
    corrections.rename_topic(fitted.app, "Coral reefs", "My reefs")
    run("decisions", "export", tmp_path / "mine.json")
    other = other_shelf()
    other.sync([*papers()[:2], *papers()[15:]])
    assert "Coral reefs" not in other.labels().values()
    import_decisions(other.app, str(tmp_path / "mine.json"))
    assert other.rows()["coral1"].tags == ("topic/My reefs",)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "not a whole file"),
        ('{"entries": []}', "not a whole file"),
        ('{"zotopics_decisions": 1, "sections": {"topics": {"fineness": 99}}}', "not a whole file"),
        ('{"zotopics_decisions": 2}', "newer zotopics"),
    ],
)
def test_a_wrong_file_is_refused(app, tmp_path, text, told):
    (tmp_path / "wrong.json").write_text(text)
    with pytest.raises(UserError, match=told):
        import_decisions(app, str(tmp_path / "wrong.json"))


def test_one_subject_in_two_languages_is_offered_for_merging(shelf):
    danish = [paper("dansk", n, "hede mose skov eng dige klit bakke fjord kyst mark", "landskab") for n in range(12)]
    danish = [
        replace(
            one, title=one.title.replace("The", "Om").replace("and the", "og").replace(" in ", " i det "), abstract=""
        )
        for one in danish
    ]
    english = [paper("english", n, "moor fen wold dale heath copse weald downs", "parks") for n in range(15)]
    english = [replace(one, title=one.title.replace("parks", "landscapes"), abstract="") for one in english]
    shelf.sync([*danish, *english, *(replace(one, abstract="") for one in papers())])
    offer = f"zotopics topic merge {shelf.topic('dansk1')} {shelf.topic('english1')}"
    assert [line.endswith(offer) for line in run("topics").splitlines() if "another language" in line] == [True]
    run(*offer.split()[1:])
    assert "another language" not in run("topics")
    assert shelf.rows()["dansk1"].tags == shelf.rows()["english1"].tags != ()
