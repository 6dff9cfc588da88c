import random
import subprocess
import sys
from dataclasses import replace

import numpy as np

from tests.topics.made_up import SUBJECTS, USUAL, Shelf, paper, papers
from zotopics.ledger.items import load_items
from zotopics.records import Entry
from zotopics.service.app import open_app
from zotopics.service.topics import corrections
from zotopics.service.topics.current import refit_topics, retagged_items, topics_revision, vectors_changed, wanted_tags
from zotopics.service.topics.history import topic_history
from zotopics.service.work.item_vectors import item_vectors
from zotopics.topics.events import events_between
from zotopics.topics.lineage import Past, _with_ids
from zotopics.topics.membership import FAR
from zotopics.topics.records import Placement, Reach, Topic, Topics

DEEP = "trench submersible abyss sonar vent seamount trawl"


def test_a_new_item_is_placed_and_nothing_else_moves(fitted):
    before, revision = fitted.state(), topics_revision(fitted.app)
    change = fitted.add([paper("coral reefs", 50)])
    after, item = fitted.state(), fitted.item("coral50")
    assert (change.placed, change.fit) == ((item,), None)
    assert after.pop("coral50") == before["coral1"]
    assert after == before
    assert retagged_items(fitted.app, revision) == [item]
    assert wanted_tags(fitted.app, [item]) == {item: {fitted.topic("coral1"): "topic/Coral reefs"}}


def test_an_item_is_placed_the_same_alone_as_in_a_batch(fitted, other_shelf):
    new, alone = [*papers(each=2, start=50), Entry("opera", "opera", title="Baroque opera libretti")], other_shelf()
    fitted.add(new)
    alone.sync(papers())
    for entry in reversed(new):
        alone.add([entry])
    assert {k: replace(row, id=0) for k, row in fitted.rows().items()} == {
        k: replace(row, id=0) for k, row in alone.rows().items()
    }
    assert fitted.topic("opera") is None


def test_an_edited_item_is_placed_again(fitted):
    rewritten = replace(paper("bee pollination", 70), key="coral0", citekey="coral0")
    fitted.sync([rewritten, *fitted.entries[1:]])
    assert fitted.state()["coral0"] == fitted.state()["bee1"]


def test_an_item_back_from_the_trash_has_its_topic_again(fitted):
    before, entries = fitted.state(), fitted.entries
    fitted.sync([replace(entries[0], trashed=True), *entries[1:]])
    assert "coral0" not in fitted.state()
    fitted.sync(entries)
    assert fitted.state() == before


def test_with_nothing_changed_no_numeric_library_is_loaded(fitted):
    script = (
        "import sys; from zotopics.home import Home; from zotopics.service import app\n"
        "from zotopics.service.topics import browsing, current as topics\n"
        "with app.open_app(Home.default()) as a:\n"
        "    print(topics.update_topics(a).fit, len(topics.wanted_tags(a)), browsing.topics_overview(a).size)\n"
        "print('numpy' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["None", "90", "90", "False"]


def test_growth_by_a_fifth_refits_and_keeps_ids_names_and_tags(fitted):
    before, labels = fitted.state(), fitted.labels()
    assert fitted.add(papers(each=2, start=20)).fit is None
    assert fitted.add(papers(each=1, start=30)).fit is not None
    assert fitted.labels() == labels
    after = fitted.state()
    assert all(after[key] == was for key, was in before.items() if was[0])


def test_a_deferred_refit_only_places_until_it_is_run(fitted):
    change = fitted.add(papers(each=4, start=20), defer_refit=True)
    assert (len(change.placed), change.fit, change.refit_due) == (24, None, True)
    assert refit_topics(fitted.app).fit is not None
    assert refit_topics(fitted.app).fit is None


def test_a_new_subject_becomes_a_topic_even_one_item_at_a_time(fitted):
    before = fitted.state()
    events = [event for entry in papers(["medieval coinage"], 12) for event in fitted.add([entry]).events]
    assert [event.kind for event in events] == ["born"]
    after = fitted.state()
    assert {after[f"medieval{n}"][1] for n in range(12)} == {("topic/Medieval coinage",)}
    assert {key: after[key] for key in before} == before


def test_an_overgrown_topic_splits_and_the_history_tells_it(shelf):
    shelf.sync(papers())
    coral = shelf.topic("coral1")
    few = [paper("abyss", n, DEEP + " polyp sponge", "deep coral reefs") for n in range(2)]
    shelf.add(few, refit=True)
    shelf.add([paper("abyss", n, DEEP + " polyp sponge", "deep coral reefs") for n in range(2, 22)])
    assert shelf.topic("coral1") == coral != shelf.topic("abyss5") == shelf.topic("abyss0")
    latest = topic_history(shelf.app).chapters[0]
    assert [event.topic for event in latest.events] == [shelf.topic("abyss5")]
    assert (latest.options.method, latest.options.seed) == ("graph", 0)
    assert "MiniLM" in latest.options.model


def test_a_starved_topic_ends_and_its_id_is_never_used_again(fitted):
    coral, labels = fitted.topic("coral1"), fitted.labels()
    change = fitted.sync(fitted.entries[14:], refit=True)
    assert [(event.topic, event.kind in ("ended", "merged")) for event in change.events] == [(coral, True)]
    fitted.add(papers(["medieval coinage"]))
    assert fitted.topic("medieval1") > max(labels)


def test_a_fresh_start_can_be_previewed(fitted):
    revision = topics_revision(fitted.app)
    preview = fitted.sync(fresh=True, dry_run=True)
    assert preview.previewed
    assert topics_revision(fitted.app) == revision
    assert replace(fitted.sync(fresh=True).fit, at="") == replace(preview.fit, at="")


def test_a_change_of_model_carries_topics_over(fitted):
    before, labels = fitted.state(), fitted.labels()
    fitted.set('model = "another/model"')
    assert fitted.add([paper("coral reefs", 50)], defer_refit=True).placed == ()
    assert fitted.sync().fit.reason == "The model changed"
    assert fitted.labels() == labels
    after = fitted.state()
    assert all(after[key] == was for key, was in before.items() if was[0])
    assert after["coral50"] == after["coral1"]


def test_changed_vectors_count_towards_a_refit(fitted):
    items = [row.id for row in fitted.rows().values()]
    vectors_changed(fitted.app, items[:5])
    assert fitted.sync().fit is None
    vectors_changed(fitted.app, items[:30])
    assert fitted.sync().fit is not None
    assert fitted.sync().fit is None


def test_what_happens_during_a_refit_is_applied_on_top(fitted):
    coral = fitted.topic("coral1")
    fitted.put(fitted.entries[14:])  # the refit would end this topic
    steps = []

    def meanwhile(step, done, total):
        steps.append(step)
        if steps.count("Finding topics") == 1 and step == "Finding topics":
            with open_app(fitted.app.home) as app:
                Shelf(app).sync([*fitted.entries, paper("bee pollination", 50)], defer_refit=True)
        if step == "Storing topics" and steps.count(step) == 1:
            with open_app(fitted.app.home) as app:
                corrections.rename_topic(app, coral, "My reefs")

    fitted.app.progress = meanwhile
    fitted.sync(refit=True)
    assert fitted.labels()[coral] == "My reefs"
    assert fitted.state()["bee50"] == fitted.state()["bee1"]


def test_an_item_on_two_subjects_gets_both_tags(fitted):
    both = replace(paper("coral reefs", 60), title="Soil erosion and its toll on coral reefs")
    both = replace(both, abstract=f"{both.abstract} {paper('soil erosion', 60).abstract}")
    fitted.add([both])
    assert sorted(fitted.rows()["coral60"].tags) == ["topic/Coral reefs", "topic/Soil erosion"]
    tags = fitted.rows()["coral60"].tags
    fitted.add(papers(USUAL, 4, start=20))
    assert fitted.rows()["coral60"].tags == tags


def test_when_a_topic_splits_its_id_stays_with_the_items_that_have_its_tag():
    groups, tagged = np.array([0] * 12 + [1] * 5), np.arange(17) >= 12
    past = Past(np.full(17, 7), np.ones(17, bool), tagged, next_id=8)
    assert _with_ids(groups, past, Reach.GROWTH).tolist() == [8] * 12 + [7] * 5


def test_a_small_topic_keeps_its_id_in_a_group_whose_other_items_stay_in_a_merged_topic():
    past = Past(np.array([1] * 40 + [2] * 3), np.ones(43, bool), np.zeros(43, bool), next_id=3)
    groups = np.array([0] * 28 + [1] * 15)
    assert _with_ids(groups, past, Reach.FRESH, frozenset({1}))[-3:].tolist() == [2] * 3


def test_the_history_tells_of_no_topic_merging_into_its_namesake():
    before, after = (Topics({t: Topic(t, "Reefs")}, (), {1: Placement(1, "", t)}) for t in (1, 2))
    assert events_between(before, after, {}) == ()


def blurred(count):
    """Papers whose words come from a window on a ring, so that no border between topics is better than another."""
    words, draw = [word for subject in SUBJECTS.values() for word in subject.split()] * 2, random.Random(0)
    for number in range(count):
        start = draw.randrange(len(words) // 2)
        a, b, c, *rest = draw.sample(words[start : start + 20], 6)
        yield Entry(f"ring{number}", f"ring{number}", title=f"The {a}, {b} and {c}", abstract=", ".join(rest))


def test_a_refit_after_a_few_new_items_moves_no_old_one_and_a_second_changes_nothing(shelf):
    entries = list(blurred(405))
    shelf.sync(entries[:400])
    before, labels = shelf.state(), shelf.labels()
    assert shelf.sync(entries, refit=True).events == ()
    rows = shelf.rows()
    assert before.items() <= shelf.state().items()
    assert all(rows[entry.key].topic for entry in entries[400:])
    shelf.sync(refit=True)
    assert (shelf.rows(), shelf.labels()) == (rows, labels)


def test_a_requested_refit_splits_the_one_topic_that_has_grown(shelf):
    shelf.sync(papers(SUBJECTS, each=20))
    before = shelf.state()
    shelf.add([paper("abyss", n, DEEP + " polyp sponge", "deep coral reefs") for n in range(18)], defer_refit=True)
    assert shelf.topic("abyss0") == shelf.topic("coral1")
    shelf.sync(refit=True)
    assert shelf.topic("coral1") != shelf.topic("abyss0") == shelf.topic("abyss6") is not None
    assert before.items() <= shelf.state().items()


def test_requested_refits_do_not_put_off_the_whole_one(fitted):
    assert fitted.add(papers(each=2, start=20), refit=True).fit.reason == "You asked for a refit"
    assert fitted.add(papers(each=1, start=30)).fit.reason == "A fifth of the library changed"


def test_an_ignored_word_leaves_the_names_that_there_are_and_no_item_moves(fitted):
    before = {key: row.topic for key, row in fitted.rows().items()}
    fitted.set('ignore_words = ["reefs"]')
    assert [event.kind for event in fitted.sync().events] == ["renamed"]
    assert not any("reef" in label.lower() for label in fitted.labels().values())
    assert {key: row.topic for key, row in fitted.rows().items()} == before


def test_an_outlier_keeps_its_reason_through_a_split(shelf):
    shelf.sync([*papers(each=20), Entry("opera", "opera", title="Baroque opera libretti")])
    corrections.split_topic(shelf.app, shelf.topic("coral1"))
    assert shelf.rows()["opera"].why == FAR


def test_growing_into_a_large_library_changes_no_vector(fitted, monkeypatch):
    items = load_items(fitted.app.ledger)
    before = item_vectors(fitted.app, items)
    monkeypatch.setattr("zotopics.text.gist.LARGE", 1)
    monkeypatch.setattr("zotopics.text.gist.FEWER_WORDS", 1)
    assert np.array_equal(item_vectors(fitted.app, items), before)
