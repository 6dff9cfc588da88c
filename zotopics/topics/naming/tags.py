"""Which items earn which tags. A tag is a claim about the item, so belonging to the topic is not enough."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace

from zotopics.text.corpus import Corpus, Numbers
from zotopics.topics.naming.library import Library, Vectors
from zotopics.topics.naming.mentions import Concordance, Mention
from zotopics.topics.naming.name import Name

MOST = 3


def with_rule(library: Library, rows: Numbers, name: Name) -> Name:
    return replace(name, share=name.share or _share(library.concordance, rows, name))


def _share(concordance: Concordance, rows: Numbers | slice, name: Name) -> float:
    mentions = [concordance.mentions(subject)[rows] for subject in name.subjects]
    return float(np.any(mentions, axis=0).mean()) if mentions and len(mentions[0]) else 0.0


def borne_out(corpus: Corpus, rows: Sequence[int] | Numbers, name: Name) -> float:
    """The share of these rows that use the name's words."""
    return _share(Concordance(corpus.select(rows)), slice(None), name)


def earn_tags(corpus: Corpus, vectors: Vectors, topic_of: Numbers, names: Mapping[int, Name]) -> list[tuple[int, ...]]:
    concordance = Concordance(corpus)
    claims: list[list[int]] = [[] for _ in range(len(corpus))]
    for topic, name in names.items():
        if name.gives_tag and name.subjects:
            mentions = np.max([concordance.mentions(subject) for subject in name.subjects], axis=0)
            member = topic_of == topic
            for row in np.flatnonzero(member & (mentions > 0) | (mentions == Mention.TITLE_PHRASE)):
                claims[row].insert(0 if member[row] else MOST, topic)
    return [tuple(topics[:MOST]) for topics in claims]
