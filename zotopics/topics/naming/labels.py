"""Phrases into the label that people read."""

from collections.abc import Collection
from itertools import chain, count

_AND = {
    "da": " og ", "no": " og ", "sv": " och ", "de": " und ", "nl": " en ", "fr": " et ", "es": " y ", "pt": " e ",
    "it": " e ", "pl": " i ", "cs": " a ", "fi": " ja ", "tr": " ve ", "id": " dan ", "ru": " и ", "uk": " і ",
    "zh": "与", "ja": "と",
}  # fmt: skip


def label_of(texts: list[str], language: str = "en") -> str:
    """ "A", "A and B" or "A, B and C"."""
    if language == "en" or (language in ("zh", "ja") and all(text.isascii() for text in texts)):
        language, texts = "en", _contracted(texts)
    joint = _AND.get(language, " and ")
    comma = ", " if joint.startswith(" ") else "、"
    return _capitalised(joint.join(filter(None, (comma.join(texts[:-1]), texts[-1]))))


def miscellany(terms: list[str], taken: Collection[str]) -> str:
    """For a group that no phrase is true of."""
    label = f"Miscellaneous ({', '.join(terms[:3])})" if terms else "Miscellaneous"
    return next(one for one in chain([label], (f"{label} {k}" for k in count(2))) if one not in taken)


def _contracted(texts: list[str]) -> list[str]:
    """A word that all end or start with is said once: "Belgian and Dutch history", "Code search and completion"."""
    words = [text.split(" ") for text in texts]
    if len(texts) > 1 and all(len(one) > 1 and "of" not in one for one in words):
        if len({one[-1] for one in words}) == 1:
            return [*(" ".join(one[:-1]) for one in words[:-1]), texts[-1]]
        if len({one[0] for one in words}) == 1:
            return [texts[0], *(" ".join(one[1:]) for one in words[1:])]
    return texts


def _capitalised(label: str) -> str:
    """Unless it starts with something like mRNA or γ-rays."""
    first = label.replace("-", " ").partition(" ")[0]
    return label[0].upper() + label[1:] if first.islower() and len(first) > 1 else label
