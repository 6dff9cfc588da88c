"""A made-up library whose abstracts have whole sentences, in collections."""

import random
from dataclasses import replace

from tests.topics.made_up import SOURCE, SUBJECTS, USUAL, paper
from zotopics.ledger.recording import record
from zotopics.records import Collection, Reading
from zotopics.service.topics.current import update_topics

COLLECTIONS = (Collection("SEA", "Sea"), Collection("REEF", "Reefs", "SEA"), Collection("LAND", "Land"))


def wordy(subject, number):
    draw = random.Random(f"{subject} {number}")
    a, b, c, d, e, f = draw.sample(SUBJECTS[subject].split(), 6)
    sentences = (
        f"The {a} is of great weight in {subject}, as Smith et al. have shown for the {b} and the {c}.",
        f"However, the {d} has been left out of every account of {subject} that we were able to find.",
        f"We follow the {e} and the {f} through {number + 2}.5 years of {subject} on a remote coast.",
    )
    first_half = "SEA" if number % 2 else "LAND"
    filed = {"coral reefs": ("REEF",), "bird migration": (first_half,), "soil erosion": ("LAND",)}
    return replace(paper(subject, number), abstract=" ".join(sentences), collections=filed.get(subject, ()))


def library(subjects=USUAL, each=15, start=0):
    return [wordy(subject, number) for subject in subjects for number in range(start, start + each)]


def put(shelf, entries, source=SOURCE, **how):
    shelf.entries = list(entries)
    record(shelf.app.ledger, Reading(source, source[1:], tuple(entries), COLLECTIONS), confirmed=True)
    update_topics(shelf.app, **how)


def edit(shelf, citekey, /, **changes):
    put(shelf, [replace(entry, **changes) if entry.citekey == citekey else entry for entry in shelf.entries])
