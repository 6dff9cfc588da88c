"""Small made-up libraries whose topics are given, so that only the naming is on trial."""

import numpy as np

from zotopics.text.corpus import read_corpus
from zotopics.topics.naming import Library, earn_tags, name_topics
from zotopics.vectors.encoder import load_encoder
from zotopics.vectors.models import ENGLISH

FRAMES = [
    "The origins of {}", "A new approach to {}", "{} in practice", "What we know about {}", "On {} and its critics",
    "Teaching with {}", "{}: a review", "Ten years of {}",
]  # fmt: skip


def about(phrase, count=6):
    return [frame.format(phrase) for frame in FRAMES[:count]]


def encode(texts):
    return load_encoder(ENGLISH).encode(texts)


class Named:
    """Each group is a topic. An item is a title, or a title and an abstract."""

    def __init__(self, *groups, outliers=(), kept=None, taken=(), **options):
        items = [(one, "") if isinstance(one, str) else one for group in (*groups, outliers) for one in group]
        self.titles, self.abstracts = [title for title, _ in items], [abstract for _, abstract in items]
        self.topic_of = np.array([topic for topic, group in enumerate(groups) for _ in group] + [-1] * len(outliers))
        vectors = encode([". ".join(filter(None, item)) for item in items])
        self.library = Library(read_corpus(self.titles, self.abstracts), vectors, **{"encode": encode, **options})
        self.names = name_topics(self.library, self.topic_of, kept, taken)
        self.labels = [self.names[topic].label for topic in range(len(groups))]
        self.tags = earn_tags(self.library.corpus, vectors, self.topic_of, self.names)

    def tags_of(self, title):
        return [self.labels[topic] for topic in self.tags[self.titles.index(title)]]
