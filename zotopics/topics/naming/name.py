"""A topic's name, with all that is needed to tag an item later."""

from msgspec import Struct


class Subject(Struct, frozen=True):
    """A phrase in a name, and how to know an item that is about it."""

    text: str
    aliases: tuple[str, ...] = ()  # its acronym, or what it stands for
    understood: tuple[str, ...] = ()  # words of it that go without saying in this library
    synonyms: tuple[str, ...] = ()  # phrases that mean much the same within its topic
    # vector · direction + offset is 0 for the library's average item, and 1 for one with the phrase in its title.
    direction: bytes = b""  # little-endian float32
    offset: float = 1.0


class Name(Struct, frozen=True):
    label: str
    subjects: tuple[Subject, ...] = ()  # two in "A and B"
    gives_tag: bool = True
    share: float = 0.0  # of the topic's items that bore it out when it was given


def name_from_label(label: str) -> Name:
    """For a name that was not made here. Naming the topics with it among the kept ones completes it."""
    return Name(label, tuple(Subject(part) for part in label.replace(" and ", ",").split(",") if part.strip()))
