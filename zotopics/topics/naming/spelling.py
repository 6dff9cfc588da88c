"""How a library's authors write a word or a phrase: its case, its number, its hyphens."""

from collections import Counter

import numpy as np

from zotopics.text.corpus import Corpus, Flags, Numbers
from zotopics.text.english import singular
from zotopics.text.tokens import joined
from zotopics.text.words import Kind, is_common_word, unaccented
from zotopics.topics.naming.grammar import has_noun_suffix

LOOKED_AT = 50  # uses of one phrase
PLURAL_FROM = 0.4  # folders are named in the plural, so it need not be the commoner
EVERYDAY = 50  # uses in lower case
LOWER_FROM = 0.25  # authors capitalise a term where they define it, but never write a name in lower case


class Spelling:
    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._lower = np.array([form.islower() for form in corpus.forms])
        self._telling = _telling_places(corpus, self._lower)
        self._uses = corpus.form_uses
        self._telling_uses = np.bincount(corpus.tokens[self._telling], minlength=len(corpus.forms))
        self._by_word = np.argsort(corpus.word_of_form, kind="stable")
        self._firsts = np.concatenate([[0], np.cumsum(np.bincount(corpus.word_of_form))])

    def phrase(self, places: Numbers, length: int) -> str:
        """As it is written where it stands complete, in the middle of a sentence."""
        corpus = self._corpus
        complete = corpus.kind_at[places + length] != Kind.CONTENT
        usual = self._usual(*self._some(places, complete, length))
        if length == 1 and corpus.lexicon.lemmatised and singular(usual[0]) != corpus.words[corpus.word_at[places[0]]]:
            return self.word(int(corpus.word_at[places[0]]))
        # Its capitals tell wherever it does not start a longer name.
        return joined(
            self._cased(usual, *self._some(places, complete | self._lower[corpus.tokens[places + length]], length))
        )

    def _some(self, places: Numbers, wanted: Flags, length: int) -> tuple[list[list[str]], Numbers]:
        """The tokens of some of the wanted uses, or else of any, and their places."""
        corpus = self._corpus
        places = places[wanted] if wanted.any() else places
        places = places[:: len(places) // LOOKED_AT + 1]
        spans = places[:, None] + np.arange(length)
        uses = [[corpus.forms[form] for form in forms] for forms in corpus.tokens[spans].tolist()]
        for use in uses:
            use[-1] = use[-1].rstrip("-").removesuffix("'s")
        return uses, places

    def _cased(self, usual: list[str], uses: list[list[str]], places: Numbers) -> list[str]:
        words = self._corpus.word_at[places[0] :][: len(usual)].tolist()
        # An everyday word needs more uses with a capital, since a few may be from headings or cited titles.
        lower = (self._forms_of(word, self._telling_uses)[token] for word, token in zip(words, usual, strict=True))
        trusted = 4 if max(lower) > EVERYDAY else 2
        tokens: list[str] = []
        for k, (word, token) in enumerate(zip(words, usual, strict=True)):
            seen = Counter(use[k] for use, tells in zip(uses, self._telling[places + k], strict=True) if tells)
            lower_from = 0.6 if tokens and tokens[-1].istitle() else LOWER_FROM  # in the middle of a name
            cased = _casing(token, seen, lower_from) if seen.total() >= trusted or token in seen else None
            if k > 1 and all(map(str.istitle, [*tokens, *(use[k] for use in uses)])):  # the end of a long name
                cased = token.title()
            tokens.append(cased or self._casing_elsewhere(token, word))
        return tokens

    def word(self, word: int) -> str:
        """Its dictionary form, if any author uses that."""
        key, uses = self._corpus.words[word], self._forms_of(word, self._uses)
        plain = [form for form in uses if unaccented(form.lower()).replace("-", "") == key]
        if not plain and not key.isascii() and key.isalpha() and self._corpus.lexicon.lemmatised:
            return key
        form = max(sorted(plain or uses), key=uses.__getitem__)
        return self._casing_elsewhere(form, word)

    def _usual(self, uses: list[list[str]], places: Numbers) -> list[str]:
        """The commonest wording. Where words are inflected, the start of a sentence shows the nominative."""
        corpus = self._corpus
        opening = 4 if corpus.lexicon.lemmatised else 1
        wordings: Counter[tuple[str, ...]] = Counter()
        for use, before in zip(uses, corpus.kind_at[places - 1].tolist(), strict=True):
            wordings[tuple(token.lower() for token in use)] += opening if before == Kind.BREAK else 1
        best = max(sorted(wordings), key=wordings.__getitem__)
        plurals = [one for one in sorted(wordings) if one[-1].endswith("s") and not best[-1].endswith("s")]
        if sum(wordings[one] for one in plurals) >= PLURAL_FROM * wordings.total():
            best = max(plurals, key=wordings.__getitem__)
        return list(best)

    def _casing_elsewhere(self, token: str, word: int) -> str:
        """Where the library shows too little, the dictionary says whether the word is a name."""
        bare, telling = token.rstrip("-"), self._forms_of(word, self._telling_uses)
        found = _casing(bare, telling) or _casing(bare, self._forms_of(word, self._uses)) or bare
        if found.istitle() and found.isalpha() and len(found) > 3 and telling[found] < 3:
            plain = any(map(str.islower, telling)) or has_noun_suffix(found.lower())
            found = found.lower() if plain or (not telling[found] and is_common_word(found)) else found
        return found + token[len(bare) :]

    def _forms_of(self, word: int, uses: Numbers) -> Counter[str]:
        forms: Counter[str] = Counter()
        for form in self._by_word[self._firsts[word] : self._firsts[word + 1]].tolist():
            forms[self._corpus.forms[form].rstrip("-").removesuffix("'s")] += int(uses[form])
        return +forms


def _casing(token: str, seen: Counter[str], lower_from: float = LOWER_FROM) -> str | None:
    lower = token.lower()
    casings = {form: uses for form, uses in seen.items() if form.lower() == lower}
    if not casings:
        return None
    if casings.get(lower, 0) >= lower_from * sum(casings.values()):
        return lower
    # Exporters turn MgO into Mgo, but nothing turns Mgo into MgO.
    return max(sorted(casings), key=lambda form: casings[form] * (1 if form.istitle() or _is_shouted(form) else 5))


def _is_shouted(form: str) -> bool:
    return form.isupper() and len(form) > 3


def _telling_places(corpus: Corpus, lower_forms: Flags) -> Flags:
    """Where a capital means something: not after a break, and not in A Title Written Like This."""
    inside = np.roll(corpus.kind_at, 1) != Kind.BREAK
    titled = np.flatnonzero(inside & corpus.in_title & (corpus.kind_at == Kind.CONTENT))
    lower = lower_forms[corpus.tokens[titled]]
    rows = corpus.row_at[titled]
    like_a_sentence = 3 * np.bincount(rows, lower, len(corpus)) > np.bincount(rows, minlength=len(corpus))
    inside[titled] = like_a_sentence[rows]
    flags: Flags = inside
    return flags
