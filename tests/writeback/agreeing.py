"""Whether Zotero and the journal agree, in a library where the user has added no topic tag."""

from collections import Counter

from zotopics.ledger.journal import load_runs, unconfirmed_steps
from zotopics.ledger.known_tags import load_tracked


def check_journal(ledger, library, removed_by_hand=0):
    assert not unconfirmed_steps(ledger, "zotero"), "a step's fate is unknown"
    assert all(run.state != "unfinished" for run in load_runs(ledger)), "a run is unfinished"
    written = Counter()
    for key, row in load_tracked(ledger, "zotero").items():
        tags = library.tags(key)
        assert row.known.tags == tags, "the journal knows other tags than Zotero has"
        assert set(row.known.ours) == {name for name in tags if name.startswith("topic/")}, "a tag has no owner"
        written.update((key, name) for name in row.known.ours)
    replayed = Counter()
    for action, key, name in ledger.execute("SELECT action, item, target FROM steps WHERE action GLOB '* tag'"):
        replayed[key, name] += 1 if action == "add tag" else -1
    assert not written - replayed, "a step is missing, or was repeated"
    assert (replayed - written).total() == removed_by_hand, "a step is missing, or was repeated"
