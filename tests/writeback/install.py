"""One install of zotopics in which a script, not a model, finds the topics: each is a word in the titles."""

from contextlib import ExitStack
from hashlib import blake2b
from itertools import count

import pytest
import tomlkit

from tests.writeback.addon import WithAddon, daemon_running
from tests.zotero.fixtures import point_at
from zotopics.ledger import placements, topics
from zotopics.ledger.entries import find_listings
from zotopics.ledger.items import load_items
from zotopics.service.app import open_app
from zotopics.service.writing.noticing import refresh
from zotopics.service.writing.tagging import apply_tags, write_or_preview
from zotopics.topics.records import Placement, Topic

SUBJECTS = ("Birds", "Bees", "Moss", "Rain", "Salt")
BIRDS, BEES, MOSS, RAIN, SALT = (f"topic/{subject}" for subject in SUBJECTS)


def paper(library, subjects, **fields):
    """Saves a paper that is no duplicate of any other."""
    number = next(vars(library).setdefault("papers", count()))
    code = blake2b(f"{library.group} {number}".encode(), digest_size=10).hexdigest()
    return library.add(f"{subjects} {code}", **fields)


def papers(library, subjects, number, **fields):
    return [paper(library, subjects, **fields) for _ in range(number)]


def changes(zotero):
    """The requests that could have changed something."""
    return [request for request in zotero.writes if not request.path.endswith(("/look", "/library"))]


def change_path(zotero):
    """For the stand-in's faults."""
    return {"method": "POST", "path": "/change" if isinstance(zotero, WithAddon) else "/users/"}


class Install(ExitStack):
    def __init__(self, home, zotero, daemon=True):
        super().__init__()
        home.create()
        point_at(home, zotero)
        self.home, self.zotero, self.library = home, zotero, zotero.library
        self.app = self.enter_context(open_app(home))
        self.app.ledger.execute("PRAGMA synchronous = OFF")
        self.labels = dict(enumerate(SUBJECTS, 1))  # what the next fit calls each topic
        self.words = dict(self.labels)  # what puts an item in it
        self.sources = ["zotero"]
        if daemon and isinstance(zotero, WithAddon):
            self.enter_context(daemon_running(home))

    def set(self, **values):
        settings = tomlkit.parse(self.home.settings.read_text(encoding="utf-8"))
        self.home.settings.write_text(tomlkit.dumps(values | dict(settings) | values), encoding="utf-8")
        vars(self.app).pop("settings", None)

    def fit(self):
        ledger = self.app.ledger
        found = {topic: Topic(topic, label) for topic, label in self.labels.items()}
        placed, moved = placements.load_placements(ledger), []
        for item in load_items(ledger):
            earned = tuple(topic for topic, word in self.words.items() if word in item.title.split())
            if item.id not in placed or placed[item.id].earned != earned:
                moved.append(Placement(item.id, item.digest, earned[0] if earned else None, earned))
        with ledger.transaction():
            if found != topics.load_topics(ledger):
                topics.save_topics(ledger, found.values())
                topics.raise_revision(ledger)
            if moved:
                placements.save_placements(ledger, moved)
                topics.raise_revision(ledger, [placement.item for placement in moved])

    def sync(self, keys=None, dry_run=False):
        """Returns the outcome for the user's own library."""
        for source in self.sources:
            refresh(self.app, source, keys)
        self.fit()
        self.outcome = write_or_preview(self.app, dry_run)
        return self.outcome.libraries[0]

    def apply(self, *sources, **options):
        return apply_tags(self.app, sources, **options).libraries[0]

    def start(self):
        self.sync()
        return self.apply()

    def item(self, key):
        return find_listings(self.app.ledger, "zotero", [key])[key].item

    def all_tags(self):
        return {key: self.library.tags(key) for key in self.library.items}

    def assert_at_rest(self):
        before = len(changes(self.zotero))
        outcome = self.sync()
        assert (len(changes(self.zotero)), outcome.waiting, outcome.pause) == (before, 0, None)


def only(*writers):
    """Runs a test with these writers in place of the usual two."""
    return pytest.mark.parametrize("install", writers, indirect=True)


every_writer = only("local API", "Web API", "add-on")
