"""Which items earn which tags. A tag is a claim, so it needs the item's own words: belonging is not enough."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from zotopics.text.corpus import Corpus, Numbers
from zotopics.topics.naming.library import Vectors
from zotopics.topics.naming.mentions import Concordance, Mention
from zotopics.topics.naming.name import Name, Subject

MOST = 3
ALWAYS, NEVER = -np.inf, np.inf

# The weaker the mention, the more the item must resemble those with the phrase in their title (which average 1).
# First for an item of the topic, then for any other.
_LEAST_RESEMBLANCE = {
    Mention.NONE: (NEVER, NEVER),
    Mention.WORDS: (0.95, NEVER),
    Mention.TITLE_PART: (0.9, NEVER),
    Mention.PHRASE: (0.85, NEVER),
    Mention.STRESSED: (0.5, NEVER),
    Mention.TITLE_HINT: (0.7, NEVER),
    Mention.TITLE_WORDS: (0.2, 0.8),
    Mention.TITLE_PHRASE: (ALWAYS, 0.2),
}
_LEAST = np.array([_LEAST_RESEMBLANCE[mention] for mention in Mention])


def earn_tags(corpus: Corpus, vectors: Vectors, topic_of: Numbers, names: Mapping[int, Name]) -> list[tuple[int, ...]]:
    """Each row's topics, its own first. A row's answer does not depend on the other rows."""
    concordance = Concordance(corpus)
    claims: list[list[tuple[bool, float, str, int]]] = [[] for _ in range(len(corpus))]
    for topic, name in names.items():
        for subject in filter(concordance.may_mention, name.subjects if name.gives_tag else ()):
            mentions = concordance.mentions(subject)
            for synonym in subject.synonyms:
                rows = concordance.titles_with(synonym)
                mentions[rows] = np.maximum(mentions[rows], Mention.STRESSED)
            rows = np.flatnonzero(mentions)
            foreign = topic_of[rows] != topic
            margins = resemblance(subject, vectors[rows]) - _LEAST[mentions[rows], foreign.astype(int)]
            for k in np.flatnonzero(margins >= 0):
                claims[rows[k]].append((foreign[k], -margins[k], name.label, topic))
    return [tuple(dict.fromkeys(claim[-1] for claim in sorted(found)))[:MOST] for found in claims]


def resemblance(subject: Subject, vectors: Vectors) -> NDArray[np.float64]:
    if not subject.direction:
        return np.ones(len(vectors))
    # In double precision, so that rounding is no different for one row than for many.
    found: NDArray[np.float64] = vectors @ np.frombuffer(subject.direction, "<f4").astype(float) + subject.offset
    return found


def borne_out(concordance: Concordance, rows: Numbers, name: Name) -> float:
    """The share of these rows that use the name's words."""
    mentions = [concordance.mentions(subject)[rows] > Mention.NONE for subject in name.subjects]
    return float(np.any(mentions, axis=0).mean()) if mentions and len(rows) else 0.0
