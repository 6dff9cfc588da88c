"""The items as the seeds see them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from zotopics.progress import Progress, silent
from zotopics.records import Item
from zotopics.seeds.likeness import Floats, Sparse, Traits, traits_of, unit
from zotopics.text.corpus import Corpus, read_corpus
from zotopics.text.weights import Vocabulary, fit_vocabulary, tfidf

ALL_BODIES = 10_000_000  # characters; the suggestions are worked out again after every few decisions


@dataclass(frozen=True)
class Library:
    """Row r of every array is `items[r]`. Each part is worked out when it is first needed."""

    items: Sequence[Item]
    vectors: Floats  # the encoder's own
    encode: Callable[[Sequence[str]], Floats]
    progress: Progress = silent
    bodies: Mapping[int, str] = field(default_factory=dict)  # passages of the full text, by item id

    @cached_property
    def row_of(self) -> dict[int, int]:
        return {item.id: row for row, item in enumerate(self.items)}

    def centre(self, vectors: Floats) -> Floats:
        return unit(vectors - self.vectors.mean(axis=0))

    @cached_property
    def centred(self) -> Floats:
        return self.centre(self.vectors)

    @cached_property
    def corpus(self) -> Corpus:
        most = ALL_BODIES // max(len(self.bodies), 1)
        texts = [f"{item.abstract} {self.bodies.get(item.id, '')[:most]}" for item in self.items]
        return read_corpus([item.title for item in self.items], texts)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return fit_vocabulary(self.corpus)

    @cached_property
    def words(self) -> Sparse:
        return tfidf(self.corpus, self.vocabulary)

    @cached_property
    def traits(self) -> Traits:
        return traits_of(self.items, self.centred, self.words)
