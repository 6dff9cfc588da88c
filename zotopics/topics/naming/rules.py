"""What a name must carry so that items can be tagged without the library or the encoder."""

import numpy as np
from msgspec.structs import replace

from zotopics.text.corpus import Numbers
from zotopics.topics.naming.library import Library
from zotopics.topics.naming.mentions import Mention
from zotopics.topics.naming.name import Name, Subject
from zotopics.topics.naming.tags import share_of

FEWEST = 3  # items that show what a subject looks like
APART = 0.02  # a subject whose items lie nearer than this to the average item gives no direction


def with_rule(library: Library, rows: Numbers, name: Name) -> Name:
    subjects = tuple(_with_direction(library, rows, subject) for subject in name.subjects)
    return replace(name, subjects=subjects, share=name.share or share_of(library.concordance, rows, name))


def _with_direction(library: Library, rows: Numbers, subject: Subject) -> Subject:
    """Half the phrase's own vector, half that of the items which are plainly about it."""
    mentions = library.concordance.mentions(subject)
    plain = np.union1d(np.flatnonzero(mentions >= Mention.TITLE_WORDS), rows[mentions[rows] >= Mention.TITLE_HINT])
    centre = library.vectors[plain if len(plain) >= FEWEST else np.union1d(plain, rows)].mean(axis=0) - library.mean
    directions = [one / (one @ centre) for one in (library.encoded([subject.text])[0], centre) if one @ centre > APART]
    if not directions:
        return replace(subject, direction=b"", offset=1.0)
    direction = np.mean(directions, axis=0)
    return replace(subject, direction=direction.astype("<f4").tobytes(), offset=-float(library.mean @ direction))
