"""What naming is given, and the tables that its steps share."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from zotopics.text.corpus import Corpus, Numbers
from zotopics.text.languages import language_of
from zotopics.text.tokens import joined
from zotopics.text.weights import items_with
from zotopics.text.words import Kind, words_of
from zotopics.topics.naming.acronyms import find_acronyms
from zotopics.topics.naming.mentions import Concordance
from zotopics.topics.naming.phrases import Phrases, find_phrases
from zotopics.topics.naming.spelling import Spelling

if TYPE_CHECKING:
    from zotopics.topics.naming.candidates import Candidate
    from zotopics.topics.naming.options import Option

Vectors = NDArray[np.float32]
EVERYWHERE = 0.15  # a word in this share of the titles goes without saying
ANY_GROUP = 0.15  # a phrase at a smaller cosine to a group's direction fits the other groups as well
SMALL = 60  # items; below this, one topic may well be a quarter of the library


@dataclass(frozen=True)
class Library:
    corpus: Corpus
    vectors: Vectors  # the encoder's own, not centred
    encode: Callable[[Sequence[str]], Vectors] | None
    authors: Sequence[Sequence[str]] = ()
    ignore_words: Sequence[str] = ()
    surnames_in_terms: bool = False
    judged: dict[int, "Candidate | None"] = field(default_factory=dict, repr=False)  # by phrase, for every group
    # Most groups pass unchanged through each step of regrouping. By their rows, and the phrases considered:
    found: dict[tuple[bytes, int], list["Candidate"]] = field(default_factory=dict, repr=False)
    shortlisted: dict[tuple[bytes, tuple[str, ...]], list["Candidate"]] = field(default_factory=dict, repr=False)
    scored: dict[tuple[bytes, tuple[str, ...]], list["Option"]] = field(default_factory=dict, repr=False)
    _texts: dict[int, str] = field(default_factory=dict, repr=False)
    _encoded: dict[str, Vectors] = field(default_factory=dict, repr=False)

    @cached_property
    def phrases(self) -> Phrases:
        return find_phrases(self.corpus)

    @cached_property
    def concordance(self) -> Concordance:
        return Concordance(self.corpus)

    @cached_property
    def mean(self) -> Vectors:
        mean: Vectors = self.vectors.mean(axis=0)
        return mean

    @cached_property
    def understood(self) -> frozenset[str]:
        """The words that most of this library is about."""
        corpus = self.corpus
        places = np.flatnonzero(corpus.in_title & (corpus.kind_at == Kind.CONTENT))
        titles = items_with(corpus.tally(places, corpus.word_at[places], len(corpus.words)))
        least = max(EVERYWHERE * len(corpus), 30) if len(corpus) >= SMALL else max(0.6 * len(corpus), 5)
        return frozenset(corpus.words[word] for word in np.flatnonzero(titles >= least))

    @cached_property
    def surnames(self) -> frozenset[str]:
        """The authors' surnames, less those that are also ordinary words here: Field, Young, Bond."""
        last_names = {name.partition(",")[0] for names in self.authors for name in names if "," in name}
        surnames = {word for name in last_names for word in words_of(name, self.corpus.lexicon)}
        corpus = self.corpus
        lower = {
            corpus.words[word] for form, word in zip(corpus.forms, corpus.word_of_form, strict=True) if form.islower()
        }
        return frozenset(surnames - lower)

    @cached_property
    def _ignored(self) -> list[str]:
        phrases = (" ".join(words_of(phrase, self.corpus.lexicon)) for phrase in self.ignore_words)
        return [f" {phrase} " for phrase in phrases if phrase]

    @cached_property
    def spelling(self) -> Spelling:
        return Spelling(self.corpus)

    @cached_property
    def acronyms(self) -> dict[int, int]:
        return find_acronyms(self.phrases)

    def text_of(self, phrase: int) -> str:
        if phrase not in self._texts:
            self._texts[phrase] = self.spelling.phrase(self.phrases.places[phrase], int(self.phrases.lengths[phrase]))
        return self._texts[phrase]

    def language_of(self, rows: Numbers) -> str:
        """That of most of these rows' titles."""
        corpus = self.corpus
        titles = (
            corpus.tokens[corpus.starts[row] :][: corpus.title_lengths[row]] for row in rows[:: len(rows) // 15 + 1]
        )
        found = Counter(language_of(joined([corpus.forms[form] for form in title])) for title in titles)
        return max(sorted(filter(None, found)), key=found.__getitem__, default="en")

    def centre(self, rows: Numbers) -> Vectors:
        """The direction in which these rows differ from the library."""
        centre: Vectors = self.vectors[rows].mean(axis=0) - self.mean
        centre /= np.linalg.norm(centre) or 1
        return centre

    def nearness(self, vectors: Vectors, rows: Numbers) -> Vectors:
        """Up to 1: how well each phrase's vector says what sets these rows apart."""
        centre = self.vectors[rows].mean(axis=0) - 0.5 * self.mean
        near: Vectors = np.clip(0.3 + vectors @ centre / (np.linalg.norm(centre) or 1), 0.4, 1)
        if len(self.corpus) >= SMALL:
            near[vectors @ self.centre(rows) < ANY_GROUP] *= 0.7
        return near

    def ignores(self, words: Sequence[str]) -> bool:
        """Whether these content words hold a word or phrase that the user does not want to see."""
        return any(phrase in f" {' '.join(words)} " for phrase in self._ignored)

    def encoded(self, texts: Sequence[str]) -> Vectors:
        """Each text is encoded once. With no model, every vector is zero."""
        if self.encode is None or not texts:
            return np.zeros((len(texts), self.vectors.shape[1]), dtype=np.float32)
        if new := sorted(set(texts) - self._encoded.keys()):
            self._encoded.update(zip(new, self.encode(new), strict=True))
        return np.array([self._encoded[text] for text in texts])


def members_of(topic_of: Numbers) -> dict[int, Numbers]:
    """Each topic's rows, the largest topic first. Ties go by the first row, so ids decide nothing."""
    members = {int(topic): np.flatnonzero(topic_of == topic) for topic in np.unique(topic_of) if topic >= 0}
    return dict(sorted(members.items(), key=lambda one: (-len(one[1]), one[1][0])))
