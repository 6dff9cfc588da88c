import json
import random
from dataclasses import replace

import pytest

from tests.topics.made_up import SOURCE, SUBJECTS, USUAL, papers
from tests.topics.test_commands import run
from zotopics.errors import UserError
from zotopics.ledger.recording import record
from zotopics.records import Collection, Entry, Reading
from zotopics.service.topics import corrections
from zotopics.service.topics.evaluation import evaluate, last_evaluation
from zotopics.topics.evaluation import report


def file_and_sync(shelf, entries, collection_of):
    filed = tuple(replace(entry, collections=(collection_of(entry),)) for entry in entries)
    collections = tuple(Collection(key, key) for key in sorted({entry.collections[0] for entry in filed}))
    record(shelf.app.ledger, Reading(SOURCE, "library.bib", filed, collections))
    shelf.sync()


def test_clear_subjects_score_high_and_nothing_changes(shelf):
    entries = papers(USUAL[:4])
    file_and_sync(shelf, [replace(entries[0], related=("bee1",)), *entries[1:]], lambda e: e.key.rstrip("0123456789"))
    before = shelf.state()
    evaluation = evaluate(shelf.app, ("kmeans", "LDA"))
    found = evaluation.findings
    assert (
        min(found.scores.stability, found.scores.agreement, found.scores.diversity, evaluation.filings[0].right) > 0.9
    )
    assert found.scores.coherence > 0.2
    assert all(topic.label.lower().startswith(topic.collection) and topic.stability > 0.9 for topic in found.topics)
    assert (found.pairs.pairs, found.pairs.together, len(found.pairs.apart)) == (1, 0, 1)
    assert [(each.method, each.current) for each in found.methods] == [
        ("graph", True),
        ("kmeans", False),
        ("lda", False),
    ]
    assert [each.fineness for each in found.granularity] == [-2, -1, 0, 1, 2]
    for example, landing in zip(found.examples, found.methods[0].landings, strict=True):
        assert {each.citekey[:3] for each in (example, *landing.beside)} == {landing.topic.lower()[:3]}
    assert shelf.state() == before

    assert last_evaluation(shelf.app) == evaluation
    assert json.loads(run("evaluate", "--last", "--json"))["findings"]["items"] == 60
    corrections.rename_topic(shelf.app, shelf.topic("coral1"), "My reefs")
    told = run("evaluate", "--last")
    assert all(text in told for text in ("have changed since", "Stability", "lda", found.topics[0].typical.title))


def test_noise_scores_low_and_a_large_library_is_compared_on_a_sample(shelf, monkeypatch):
    monkeypatch.setattr(report, "COMPARED", 60)
    draw, words = random.Random(0), " ".join(SUBJECTS.values()).split()
    entries = [Entry(f"e{n}", f"e{n}", title=" ".join(draw.sample(words, 12))) for n in range(90)]
    file_and_sync(shelf, entries, lambda _: draw.choice("abc"))
    evaluation = evaluate(shelf.app, ())
    found = evaluation.findings
    assert (found.items, found.compared_on) == (90, 60)
    assert found.scores.stability < 0.7
    assert found.scores.agreement < 0.1
    assert evaluation.filings[0].right < 0.6


def test_a_tiny_library_without_collections_gets_what_can_be_measured(shelf):
    shelf.sync(papers(USUAL[:1], 5))
    assert "Agreement" not in [figure.name for figure in evaluate(shelf.app).summary]
    assert "1 topic in 5 items" in run("evaluate", "--last")


def test_mistakes_get_their_remedy(app):
    assert "Sync a library first" in run("evaluate", code=1)
    assert "Run `zotopics evaluate`" in run("evaluate", "--last", code=1)
    with pytest.raises(UserError, match="no method magic"):
        evaluate(app, ("magic",))
