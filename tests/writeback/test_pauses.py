"""Tags that vanish wholesale, and tags from another install, pause writing."""

import pytest

from tests.writeback.install import BEES, BIRDS, Install, changes, every_writer, only, paper, papers
from zotopics.errors import UserError
from zotopics.home import Home
from zotopics.ledger.decisions import load_decisions
from zotopics.service.topics.current import hidden_topics
from zotopics.service.writing.pauses import pauses
from zotopics.service.writing.resuming import resume
from zotopics.service.writing.runs import undo_all
from zotopics.topics.decisions import Decisions


@pytest.fixture
def wiped(install, library):
    """The tags as they were before the user ran Delete Automatic Tags."""
    papers(library, "Birds Bees Moss", 2)
    install.start()
    before = install.all_tags()
    library.delete_automatic_tags()
    install.sync()
    return before


@every_writer
def test_delete_automatic_tags_pauses_and_changes_no_decision(install, library, wiped):
    written = len(changes(install.zotero))
    paper(library, "Rain")
    assert install.sync().state == "paused"
    with pytest.raises(UserError, match="zotopics resume"):
        install.apply()
    assert (len(changes(install.zotero)), load_decisions(install.app.ledger)) == (written, Decisions())
    [pause] = pauses(install.app)
    assert pause.message.startswith("6 of zotopics' tags have gone from My Library")
    assert [option.choice for option in pause.options] == ["put back", "keep edits", "read only"]


def test_put_them_back(install, wiped):
    resume(install.app, "put back")
    assert (install.all_tags(), load_decisions(install.app.ledger)) == (wiped, Decisions())
    install.assert_at_rest()


def test_keep_my_edits(install, library, wiped):
    resume(install.app, "keep edits")
    assert hidden_topics(install.app) == {1, 2, 3}
    install.assert_at_rest()


def test_stay_read_only(install, library, wiped):
    resume(install.app, "read only")
    install.assert_at_rest()
    assert (install.sync().state, load_decisions(install.app.ledger)) == ("no tags", Decisions())
    install.apply()
    assert install.all_tags() == wiped


@only("add-on")
def test_a_choice_that_does_not_fit_is_explained(install, wiped):
    with pytest.raises(UserError, match="put back, keep edits, read only"):
        resume(install.app, "take over")
    resume(install.app, "put back")
    with pytest.raises(UserError, match="not paused"):
        resume(install.app, "put back")


@only("add-on")
@pytest.mark.parametrize(("removals", "paused"), [(20, False), (21, True)])
def test_over_twenty_removals_pause(install, library, removals, paused):
    keys = papers(library, "Birds", 23)
    install.start()
    for key in keys[:removals]:
        library.remove_tag(key, BIRDS)
    assert bool(install.sync().pause) == paused
    assert len(load_decisions(install.app.ledger).items) == (0 if paused else removals)


@only("add-on")
def test_two_deleted_tags_do_not(install, library):
    papers(library, "Birds Bees Moss", 2)
    install.start()
    library.delete_tag(BIRDS)
    library.delete_tag(BEES)
    install.assert_at_rest()
    assert hidden_topics(install.app) == {1, 2}


def test_a_restored_backup_pauses_and_its_old_tags_are_cleared_up(install, library):
    keys = papers(library, "Birds", 2)
    install.start()
    backup = {key: library.item(key) for key in keys}
    install.labels[1] = "Fowl"
    install.sync()
    library.items |= backup
    assert install.sync().pause.reason == "tags removed"
    resume(install.app, "put back")
    assert list(install.all_tags().values()) == [{"topic/Fowl": True}] * 2


@pytest.fixture
def other(install, library, tmp_path, adopted):
    """A second install, which meets the first one's tags."""
    papers(library, "Birds", 3)
    paper(library, "Bees")
    install.start()
    with Install(Home(tmp_path / "other"), install.zotero) as other:
        yield other


@every_writer
def test_a_second_install_writes_nothing_until_it_takes_over_and_then_the_first_pauses(
    install, library, other, adopted
):
    assert other.sync().pause.reason == "another install"
    with pytest.raises(UserError, match="another install"):
        other.apply()
    assert resume(other.app, "take over").libraries[0].state == "preview"
    assert sorted(adopted.values()) == [["Bees"], ["Birds"], ["Birds"], ["Birds"]]
    assert other.apply().added == 0

    paper(library, "Birds")
    assert other.sync().added == 1
    later = paper(library, "Birds")
    assert (install.sync().pause.reason, library.tags(later)) == ("another install", {})
    undo_all(other.app)
    install.sync()
    assert not any(install.all_tags().values())
    assert load_decisions(install.app.ledger) == Decisions()


def test_the_one_that_took_over_wins_even_if_the_other_tags_the_next_paper_first(install, library, other):
    other.sync()
    resume(other.app, "take over")
    other.apply()
    paper(library, "Birds")
    install.sync()
    other.assert_at_rest()
    paper(library, "Birds")
    other.sync()
    assert install.sync().pause


def test_two_installs_that_disagree_never_fight(install, library, other):
    other.labels[1] = "Fowl"
    for taker, rival, tag in ((other, install, "topic/Fowl"), (install, other, BIRDS), (other, install, "topic/Fowl")):
        taker.sync()
        resume(taker.app, "take over")
        taker.apply()
        for _ in range(2):
            assert rival.sync().pause.reason == "another install"
            taker.assert_at_rest()
        assert len(library.tagged(tag)) == 3
    assert load_decisions(install.app.ledger) == load_decisions(other.app.ledger) == Decisions()


def test_staying_read_only_beside_another_install_ends_the_reminders(other):
    other.sync()
    resume(other.app, "read only")
    assert (other.sync().state, pauses(other.app)) == ("no tags", [])
    with pytest.raises(UserError, match="another install"):
        other.apply()
    resume(other.app, "take over")
    assert other.apply().state == "writing"


def test_manual_topic_tags_never_pause(install, library):
    papers(library, "Birds", 30, tags=[BEES, "topic/Other"])
    assert install.start().added == 30
