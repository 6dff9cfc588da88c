"""A made-up library whose subjects are known, and an encoder that needs no model."""

import random
import re
import zlib
from functools import cache

import numpy as np

from zotopics.ledger.entries import load_listings
from zotopics.ledger.recording import record
from zotopics.records import Entry, Reading
from zotopics.service.topics.browsing import topics_overview
from zotopics.service.topics.current import update_topics

SUBJECTS = {
    "coral reefs": "bleaching polyp lagoon algae atoll sponge symbiont calcification snorkel parrotfish urchin larva",
    "glacier retreat": "moraine meltwater crevasse ablation firn icefall calving snowline serac tongue cirque albedo",
    "bee pollination": "nectar hive pollen orchard forager queen blossom colony honey drone apiary clover",
    "soil erosion": "gully tillage runoff terrace sediment topsoil furrow mulch slope rill loess hedgerow",
    "bird migration": "stopover flyway warbler ringing plumage roost stork swallow flock wintering moult crane",
    "forest fires": "ember smoke canopy fuel ignition ash firebreak char pine kindling blaze scorch",
    "river deltas": "estuary levee channel silt mangrove tide subsidence marsh floodplain dredging shoal inlet",
    "desert dunes": "sand barchan ripple oasis aridity dust caravan cactus saltation playa erg wadi",
    "medieval coinage": "penny mint silver hoard debasement die bullion groat moneyer ducat sterling florin",
}
USUAL = tuple(SUBJECTS)[:6]
SHARED = ["landscape", "survey", "season", "region", "climate", "field", "sample", "change", "habitat", "monitoring"]
SOURCE = "/library.bib"


class WordEncoder:
    """Texts are near when they share words."""

    def __init__(self, salt=""):
        self.salt = salt

    def encode(self, texts):
        sums = np.array([sum(_vector(self.salt + w) for w in re.findall(r"\w+", t.lower()) or [""]) for t in texts])
        return (sums / np.linalg.norm(sums, axis=1, keepdims=True)).astype(np.float32)


@cache
def _vector(word):
    return np.random.default_rng(zlib.crc32(word.encode())).normal(size=192)


def paper(subject, number, words=None, name=None):
    """Its citekey is the subject's first word and the number."""
    draw = random.Random(f"{subject} {number}")
    own, name = (words or SUBJECTS[subject]).split(), name or subject
    a, b, c, *rest = draw.sample(own, min(6, len(own)))
    key = f"{subject.split()[0]}{number}"
    return Entry(
        key,
        key,
        title=f"The {a} and the {b} in {name}",
        abstract=f"We study {name} by the {c}, {', the '.join([*rest, *draw.sample(SHARED, 5)])}.",
        authors=(f"Writer{key}, A.",),
        year=2000 + number % 20,
    )


def papers(subjects=USUAL, each=15, start=0):
    return [paper(subject, number) for subject in subjects for number in range(start, start + each)]


class Shelf:
    """A .bib source in an app's ledger, and its topics as a client sees them."""

    def __init__(self, app):
        self.app, self.entries = app, []

    def put(self, entries):
        self.entries = list(entries)
        record(self.app.ledger, Reading(SOURCE, "library.bib", tuple(self.entries)), confirmed=True)

    def sync(self, entries=None, **how):
        if entries is not None:
            self.put(entries)
        return update_topics(self.app, **how)

    def add(self, entries, **how):
        return self.sync([*self.entries, *entries], **how)

    def set(self, settings):
        self.app.home.settings.write_text(settings)
        self.app.__dict__.pop("settings", None)

    def rows(self):
        return {row.citekey: row for row in topics_overview(self.app).items}

    def labels(self):
        return {topic.id: topic.label for topic in topics_overview(self.app).topics}

    def state(self):
        """Each citekey's topic and tags."""
        return {key: (row.topic, row.tags) for key, row in self.rows().items()}

    def topic(self, citekey):
        return self.rows()[citekey].topic

    def item(self, citekey):
        return next(each.item for each in load_listings(self.app.ledger) if each.entry.citekey == citekey)
