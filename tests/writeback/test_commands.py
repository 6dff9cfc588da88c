"""The commands, with the real search for topics."""

import pytest

from tests.topics.made_up import papers
from tests.zotero.fixtures import point_at
from zotopics.home import Home

pytestmark = pytest.mark.usefixtures("word_encoder")


def save(library, entries):
    return [library.add(entry.title, abstractNote=entry.abstract, citationKey=entry.citekey) for entry in entries]


def all_tags(library):
    return {key: library.tags(key) for key in library.items}


def names(library):
    return sorted({name for tags in all_tags(library).values() for name in tags})


@pytest.fixture
def library(zotero, home):
    point_at(home, zotero)
    save(zotero.library, papers())
    return zotero.library


def test_from_the_preview_to_undoing_everything(zotopics, library):
    preview = zotopics("sync", "zotero").stdout
    assert "BibTeX" in preview and "Nothing is written to My Library until you run `zotopics apply`" in preview
    assert names(library) == []
    unwanted, *wanted = sorted({tag for item in zotopics("topics", "--json")["items"] for tag in item["tags"]})

    assert "`zotopics undo 1` takes that back" in zotopics("apply", "--without", unwanted).stdout
    assert names(library) == wanted and all(name in preview for name in wanted)
    assert "nothing changed" in zotopics("sync").output
    tagged = all_tags(library)

    library.delete_automatic_tags()
    assert "zotopics resume --put-back" in zotopics("sync").stdout
    assert "rule each other out" in zotopics("resume", "--put-back", "--keep-edits", status=1).stderr
    assert zotopics("resume", "--json")["pauses"][0]["reason"] == "tags removed"
    zotopics("resume", "--put-back")
    assert all_tags(library) == tagged

    assert zotopics("undo").stdout.startswith("Run 2 is undone.")
    assert "stays undone" in zotopics("sync").stdout
    assert names(library) == []
    zotopics("apply")
    assert "Give one of them" in zotopics("undo", "1", "--all", status=1).stderr
    zotopics("undo", "--all")
    assert names(library) == []
    assert [run["kind"] for run in zotopics("runs", "--json")["runs"]] == ["undo all", "tags", "undo", "tags", "tags"]
    assert "undoes run 2" in zotopics("runs").stdout


def test_a_second_install_takes_over_the_first_ones_topics_and_names(zotopics, zotero, library, tmp_path, monkeypatch):
    zotopics("sync", "zotero")
    zotopics("apply")
    library.rename_tag(names(library)[0], "topic/My own name")
    library.delete_tag(names(library)[-1])
    zotopics("sync")
    tagged = all_tags(library)

    with monkeypatch.context() as laptop:
        Home(tmp_path / "laptop").create()
        point_at(Home(tmp_path / "laptop"), zotero)
        laptop.setenv("ZOTOPICS_HOME", str(tmp_path / "laptop"))
        assert "another install" in zotopics("sync", "zotero").stdout
        zotopics("apply", status=1)
        zotopics("resume", "--take-over")
        zotopics("apply")
        assert all(tags.items() <= library.tags(key).items() for key, tags in tagged.items())
        assert all(tags == library.tags(key) for key, tags in tagged.items() if tags)
        new = save(library, papers(each=1, start=20))
        zotopics("sync")
        assert "topic/My own name" in {name for key in new for name in library.tags(key)}
    assert "another install" in zotopics("sync").stdout
