"""Nothing is written before the user has agreed, and with nothing changed nothing is written."""

import pytest

from tests.writeback.install import BEES, BIRDS, changes, every_writer, only, paper, papers
from zotopics.errors import UserError
from zotopics.ledger.items import library_revision
from zotopics.ledger.recording import record
from zotopics.records import Entry, Reading
from zotopics.service.writing.preview import tag_preview
from zotopics.service.writing.runs import list_runs, undo_all, undo_run
from zotopics.service.writing.tagging import apply_tags, write_or_preview


@every_writer
def test_a_sync_previews_until_the_user_agrees_and_then_writes(install, library):
    first, second = papers(library, "Birds", 2)
    paper(library, "Birds Bees")
    preview = install.sync().preview
    assert [(tag.tag, tag.added, len(tag.examples)) for tag in preview.tags] == [(BIRDS, 3, 3), (BEES, 1, 1)]
    assert tag_preview(install.app).libraries == (preview,)
    assert "BibTeX" in tag_preview(install.app).note
    assert (changes(install.zotero), install.zotero.prompts) == ([], 0)

    assert install.apply().added == 4
    assert library.tags(first) == library.tags(second) == {BIRDS: True}
    later = paper(library, "Bees")
    assert install.sync(dry_run=True).preview.items == 1
    assert library.tags(later) == {}
    assert install.sync().added == 1
    assert library.tags(later) == {BEES: True}


@every_writer
def test_its_own_writes_start_no_new_work(install, library):
    papers(library, "Birds", 3)
    install.start()
    revision = library_revision(install.app.ledger)
    install.assert_at_rest()
    assert library_revision(install.app.ledger) == revision
    written = install.app.ledger.total_changes
    write_or_preview(install.app)
    assert install.app.ledger.total_changes == written
    install.assert_at_rest()
    assert len(list_runs(install.app)) == 1


def test_an_unticked_topic_gets_no_tag_now_or_later(install, library):
    both = paper(library, "Birds Bees")
    install.sync()
    install.apply(unticked=("Bees",))
    later = paper(library, "Bees")
    install.sync()
    assert (library.tags(both), library.tags(later)) == ({BIRDS: True}, {})


def test_a_mistyped_topic_agrees_to_nothing(install, library):
    paper(library, "Birds Bees")
    install.sync()
    with pytest.raises(UserError, match="Did you mean Bees"):
        install.apply(unticked=("Birds", "Beas"))
    assert len(install.sync().preview.tags) == 2


def test_the_user_can_choose_no_tags_at_all(install, library):
    paper(library, "Birds")
    install.sync()
    install.apply(no_tags=True)
    outcome = install.sync()
    assert (outcome.state, outcome.preview, changes(install.zotero)) == ("no tags", None, [])


@every_writer
def test_each_library_is_agreed_to_separately(install, library):
    group = install.zotero.add_group(7, "Lab")
    own, shared = paper(library, "Birds"), paper(group, "Bees")
    install.sources.append("zotero:7")
    install.start()
    install.sync()
    assert (library.tags(own), group.tags(shared)) == ({BIRDS: True}, {})
    assert [outcome.state for outcome in install.outcome.libraries] == ["writing", "preview"]
    install.apply("lab")
    assert group.tags(shared) == {BEES: True}


@every_writer
def test_a_read_only_group_says_so_and_does_not_hold_up_the_others(install, library):
    group = install.zotero.add_group(7, "Lab", editable=False)
    own, shared = paper(library, "Birds"), paper(group, "Bees")
    install.sources.append("zotero:7")
    install.sync()
    with pytest.raises(UserError, match=r"read-only|may not change"):
        install.apply("zotero:7", "zotero")
    assert (library.tags(own), group.tags(shared)) == ({BIRDS: True}, {})
    install.sync()
    assert install.outcome.waiting == 0  # no point in the daemon's trying again


def test_an_agreement_does_not_pass_to_a_copy_of_the_library(install, library):
    keys = papers(library, "Birds", 3)
    install.start()
    install.zotero.server_id = "AnotherOne01"
    library.remove_tag(keys[0], BIRDS)
    later = paper(library, "Birds")
    assert install.sync().state == "preview"
    with pytest.raises(UserError, match="another copy"):
        undo_run(install.app)
    assert library.tagged(BIRDS) == keys[1:]
    install.apply()
    assert library.tags(later) == {BIRDS: True}


@pytest.mark.parametrize("use_case", [apply_tags, undo_run, undo_all])
def test_a_library_of_bib_files_gets_an_explanation(app, use_case):
    with pytest.raises(UserError, match="sync zotero"):
        use_case(app)
    record(app.ledger, Reading("/papers.bib", "papers.bib", (Entry("a", "a", title="Birds"),)))
    with pytest.raises(UserError, match=r"\.bib files, which zotopics never changes"):
        use_case(app)
    assert write_or_preview(app).libraries == ()


@only("local API")
def test_an_unknown_library_is_refused_with_the_known_ones(install):
    install.sync()
    with pytest.raises(UserError, match=r"zotero \(My Library\)"):
        install.apply("zotero:9")
