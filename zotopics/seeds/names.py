"""What the names of collections say. No numeric library."""

import re
from collections.abc import Mapping, Sequence, Set
from typing import Literal

Role = Literal["subject", "inbox", "finished"]
COINCIDE = 0.5  # the least share of a topic that is in the seed, and of the seed that is in the topic

# "01.7 ", "2) ", "3 - ", "A. " and marks that sort a name first, but not "3D vision", "1848 revolutions" or "10 MW".
_NUMBERING = re.compile(
    r"""^(?: [\s*_!#@~+>•·-]+
           | \d{1,3}(?:\.\d{1,3})*[a-z]? (?: [.):]\s+ | \s+[-–—]\s+ | _ | 、 )
           | (?: 0\d{0,2}(?:\.\d{1,3})* | \d{1,2}(?:\.\d{1,3})+ ) \s+
           | \d{1,2} \s+ (?= [^\W\d_]{4} | (?![KMGT][WBV]\b) [A-Z]{2,3}\b | [A-Z][a-z]{1,2}\s\w )
           | \d{1,2}\.(?=[^\W\d_]) | 0\d-
           | [zZ]+_ | [A-Z]\)\s+ | [IVX]{2,4}[.)]\s+ )+""",
    re.VERBOSE,
)
_INBOX = re.compile(
    r"\b(?:in[ -]?bo(?:x|ks)|to[ -]?(?:be )?(?:read|do|sort|sorted|file|filed|check)|read(?:ing)? (?:later|list)"
    r"|un(?:read|sorted|filed|categori[sz]ed)|incoming|new (?:items|papers|stuff)|dump|te?mp|imported|imports?$"
    r"|misc(?:ellaneous)?|posteingang|unsortiert|zu lesen|à (?:lire|trier)|por leer|da leggere|te lezen"
    r"|in[dn]bak[ks]e|att läsa|входящие)\b"
    r"|待读|未读|未分类|待整理|未読",
    re.IGNORECASE,
)
_FINISHED = re.compile(
    r"^(?:old|archived?|past|previous)$|\b(?:archived|done|finished|completed|submitted|published|already \w+"
    r"|old (?:projects?|stuff|papers|drafts)|erledigt|abgeschlossen|terminé)\b|\(old\)|已完成|已读",
    re.IGNORECASE,
)


def plain_name(name: str) -> str:
    """Without the numbers and marks that only put it in order."""
    return _NUMBERING.sub("", name).strip(" *_") or name.strip()


def in_order(name: str) -> list[str | int]:
    """A sort key that puts "2. Theory" before "10. Method", as Zotero does."""
    return [int(part) if place % 2 else part for place, part in enumerate(re.split(r"(\d{1,9})", name.casefold()))]


def guessed_role(name: str) -> Role:
    """Only ever a question for the user: content does not tell, and a name may mislead."""
    words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", plain_name(name))  # ToRead, to_read
    return "inbox" if _INBOX.search(words) else "finished" if _FINISHED.search(words) else "subject"


def coinciding(topics: Mapping[int, Set[int]], seeds: Sequence[tuple[str, Set[int]]]) -> dict[int, str]:
    """Topics that are much the same items as a seed, each with that seed's name. No name is given twice."""
    topic_of = {item: topic for topic, items in topics.items() for item in items}
    pairs = []
    for name, items in seeds:
        for topic in {topic_of[item] for item in items if item in topic_of}:
            shared = len(items & topics[topic])
            if shared > COINCIDE * max(len(items), len(topics[topic])):
                pairs.append((-shared / len(items | topics[topic]), name, topic))
    labels: dict[int, str] = {}
    taken = set()
    for _, name, topic in sorted(pairs):
        if topic not in labels and name.casefold() not in taken:
            labels[topic] = name
            taken.add(name.casefold())
    return labels
