"""An extractive summary: the sentences most typical of a topic, no two alike and no two from one paper."""

from collections.abc import Mapping, Sequence

import numpy as np

from zotopics.explore.sentences import quotable
from zotopics.text.corpus import read_corpus
from zotopics.text.weights import Vocabulary, tfidf

SENTENCES = 5
VARIETY = 0.9  # what likeness to a chosen sentence costs
REPEATS = 0.5  # the cosine from which a sentence says the same again
NAME_WEIGHT = 0.3
FULL = 18  # words and pairs; a shorter sentence is near the centre only because it says little


def summarise(name: str, texts: Mapping[int, Sequence[str]], vocabulary: Vocabulary) -> list[tuple[int, str]]:
    """Items and a sentence of each. `texts` has passages of the topic's most typical items."""
    found = [
        (item, place, sentence)
        for item, passages in texts.items()
        for place, sentence in enumerate(sentence for passage in passages for sentence in quotable(passage))
    ]
    if not found:
        return []
    items, places = (np.array([each[part] for each in found]) for part in (0, 1))
    words = tfidf(read_corpus([name, *(each[2] for each in found)], lexicon=vocabulary.lexicon), vocabulary)
    named, words = words[1:] @ words[[0]].toarray()[0], words[1:]
    papers = np.equal.outer(np.unique(items), items).astype(np.float32)
    likeness = (words @ words.T).toarray()
    # What the other papers say too: a sentence gets no credit from its own paper's.
    support = np.asarray(likeness * np.not_equal.outer(items, items) @ (papers / papers.sum(1)[:, None]).T).mean(axis=1)
    support *= np.minimum(1, np.diff(words.indptr) / FULL) ** 0.7
    scores = support / max(float(support.max()), 1e-9) + NAME_WEIGHT * (named > 0.1) + 0.15 * (places == 0)
    chosen: list[int] = []
    repeated = np.zeros(len(found))
    while len(chosen) < SENTENCES and (repeated < REPEATS).any():
        best = int(np.where(repeated < REPEATS, scores - VARIETY * 2 * repeated, -np.inf).argmax())
        chosen.append(best)
        same = (items == items[best]) | np.array([each[2] == found[best][2] for each in found])
        repeated = np.maximum(repeated, np.where(same, 1, likeness[best]))
    return [(found[row][0], found[row][2]) for row in sorted(chosen, key=lambda row: -scores[row])]
