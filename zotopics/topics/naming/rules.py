"""What a name must carry so that items can be tagged without the library or the encoder."""

import numpy as np
from msgspec.structs import replace

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.candidates import candidates_of
from zotopics.topics.naming.library import Library
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.name import Name, Subject
from zotopics.topics.naming.tags import borne_out

FEWEST = 3  # items that show what a subject looks like
CONSIDERED = 5  # phrases that may be synonyms
SYNONYM = 0.58  # the least cosine between a subject and its synonym
OWN = 0.45  # of a synonym's uses, those that must be in the topic
TELLING = 0.25  # a phrase's vector at a smaller cosine to its items' direction says little of them
APART = 0.02  # a subject whose items lie nearer than this to the average item gives no direction


def with_rule(library: Library, rows: Numbers, name: Name) -> Name:
    subjects = tuple(_with_direction(library, rows, subject) for subject in name.subjects)
    if name.gives_tag:
        subjects = tuple(_with_synonyms(library, rows, subject) for subject in subjects)
    return replace(name, subjects=subjects, share=name.share or borne_out(library.concordance, rows, name))


def _with_synonyms(library: Library, rows: Numbers, subject: Subject) -> Subject:
    """Phrases of the topic's other titles that lie near the subject and are seldom used elsewhere."""
    left = rows[library.concordance.mentions(subject)[rows] < Mention.STRESSED]
    texts = [
        one.subject.text
        for one in candidates_of(library, left, CONSIDERED)
        if (one.mentions(left) == Mention.TITLE_PHRASE).any() and one.worth(rows).sum() >= max(OWN * one.total, 2)
    ]
    cosines = library.encoded(texts) @ library.encoded([subject.text])[0]
    return replace(subject, synonyms=tuple(text for text, near in zip(texts, cosines, strict=True) if near >= SYNONYM))


def _with_direction(library: Library, rows: Numbers, subject: Subject) -> Subject:
    """Half the phrase's own vector, half that of the items which are plainly about it."""
    mentions = library.concordance.mentions(subject)
    plain = np.union1d(np.flatnonzero(mentions >= Mention.TITLE_WORDS), rows[mentions[rows] >= Mention.TITLE_HINT])
    centre = library.vectors[plain if len(plain) >= FEWEST else np.union1d(plain, rows)].mean(axis=0) - library.mean
    least = max(APART, TELLING * float(np.linalg.norm(centre)))
    phrase = library.encoded([subject.text])[0]
    directions = [one / (one @ centre) for one, limit in ((phrase, least), (centre, APART)) if one @ centre > limit]
    if not directions:
        return replace(subject, direction=b"", offset=1.0)
    direction = np.mean(directions, axis=0)
    return replace(subject, direction=direction.astype("<f4").tobytes(), offset=-float(library.mean @ direction))
