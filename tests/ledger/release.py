"""Writes the ledger that every later release must open: `python -m tests.ledger.release`.

Run it when a format is released, and never again for that format. All of its data is made up.
"""

import gzip
import json
import tempfile
from pathlib import Path
from unittest.mock import patch

from tests.topics.made_up import USUAL, WordEncoder, papers
from tests.zotero.fixtures import point_at
from tests.zotero.standin import StandIn
from zotopics.home import Home
from zotopics.ledger.database import format_of
from zotopics.ledger.decisions import load_decisions
from zotopics.ledger.entries import find_listings, load_listings
from zotopics.ledger.seeds import load_markings, load_seeds
from zotopics.ledger.verdicts import load_verdicts
from zotopics.service.app import open_app
from zotopics.service.filing.filings import Choice, accept_filings, create_collection, reject_filings
from zotopics.service.filing.seeds import RoleChoice, add_seeds, set_roles
from zotopics.service.sync import sync
from zotopics.service.topics import corrections
from zotopics.service.topics.current import corrected_topics, standings, wanted_tags
from zotopics.service.writing.runs import list_runs, undo_run
from zotopics.service.writing.tagging import apply_tags

RELEASED = Path(__file__).with_name("released")


def contents(app):
    """What the user would miss, read as the use cases read it."""
    ledger, corrected, decisions = app.ledger, corrected_topics(app), load_decisions(app.ledger)
    found = {
        "entries": sorted([it.entry.key, it.entry.citekey, it.item, it.status] for it in load_listings(ledger)),
        "topics": corrected.labels,
        "members": {item: topic for item, (topic, _) in standings(app, corrected).items()},
        "tags": wanted_tags(app),
        "corrections": {topic: [it.name, it.hidden, it.merged_into] for topic, it in decisions.topics.items()},
        "pins and bars": decisions.items,
        "seeds": load_seeds(ledger, "phrase"),
        "roles": {key: marking.role for key, marking in load_markings(ledger, "zotero").items()},
        "verdicts": [[it.item, it.collection, it.state, it.run] for it in load_verdicts(ledger)],
        "runs": [[run.id, run.kind, run.state, run.summary] for run in list_runs(app)],
    }
    return json.loads(json.dumps(found))


def use(app, library):
    """A little of everything that a user does."""
    reefs, inbox = library.add_collection("Reefs"), library.add_collection("Inbox")
    keys = [
        library.add(f"{it.title} {n}", abstractNote=it.abstract, citationKey=it.citekey, tags=["to read"])
        for n, it in enumerate(papers(each=8))
    ]
    for key in keys[:5]:
        library.file(key, reefs)
    sync(app, ("zotero",))
    apply_tags(app)
    item = [listing.item for listing in map(find_listings(app.ledger, "zotero", keys).get, keys)]
    placed = standings(app, corrected_topics(app))
    first, second, third, fourth = list(dict.fromkeys(placed[it][0] for it in item if placed[it][0]))[:4]
    corrections.rename_topic(app, first, "Koralrev på Øst")
    corrections.merge_topics(app, second, third)
    corrections.hide_topic(app, fourth)
    corrections.pin_item(app, item[-1], first)
    corrections.bar_item(app, item[0], first)
    add_seeds(app, [USUAL[-1]])
    set_roles(app, [RoleChoice("zotero", inbox, "inbox")])
    accept_filings(app, [Choice(item[5], "zotero", reefs)])
    reject_filings(app, [Choice(item[20], "zotero", reefs)])
    create_collection(app, "zotero", "Ice", item[8:14])
    library.edit(keys[1], citationKey="renamed1")
    library.trash(keys[2])
    sync(app)
    library.duplicate(keys[3])
    library.add("Polyps of coral reefs in the lagoon", abstractNote="We study coral reefs by the atoll and the algae.")
    undo_run(app, sync(app).tags.libraries[0].run)


def main():
    encoder = patch("zotopics.service.work.embedding.load_encoder", lambda model, *_: WordEncoder(model))
    with tempfile.TemporaryDirectory() as folder, StandIn() as zotero, encoder:
        point_at(home := Home(Path(folder)), zotero)
        with open_app(home) as app:
            use(app, library := zotero.library)
            number, expected = format_of(app.ledger), contents(app)
            app.ledger.execute("VACUUM")
        beside = {"contents": expected, "items": library.items, "collections": library.collections}
        for kind, content in {"sqlite": home.ledger.read_bytes(), "json": json.dumps(beside).encode()}.items():
            (RELEASED / f"{number}.{kind}.gz").write_bytes(gzip.compress(content, mtime=0))


if __name__ == "__main__":
    main()
