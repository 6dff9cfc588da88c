"""What the encoder reads of an item."""

from itertools import islice

from zotopics.text.english import FUNCTION_WORDS

WORDS = 60
_PUNCTUATION = ".,;:()\"“”‘’'"


def gist(title: str, abstract: str) -> str:
    """The title, and the abstract's first words that carry meaning.

    Encoding is most of a first sync, and its time goes with length. This is under half as long as the whole text
    and finds neighbours as good; the rest of the abstract still counts through its words.
    """
    words = (word.strip(_PUNCTUATION) for word in abstract.split())
    telling = (word for word in words if word and (word.lower() not in FUNCTION_WORDS or word[1:].isupper()))
    return ". ".join(part for part in (title, " ".join(islice(telling, WORDS))) if part)
