"""General knowledge of how scholars write, which tells a subject from the words around it."""

import re

from zotopics.text.english import word_set

# All words are as the tokeniser gives them: singular, lower case, American.

# What a publication is or does, and the furniture of web pages. A name holds none of these.
FILLER = word_set(
    """abstract account approach article aspect based bibliography blog book brief chapter com comment conclusion
    conference contribution driven edition editorial essay example faq finding homepage home html http insight
    introduction issue journal lesson note org overview page paper part pdf perspective preface preliminary proceeding
    proceedings prospect reflection remark reply report result review revisited revisiting rethinking role survey
    towards tutorial vol volume website workshop www dr mr mrs ms prof sir new novel recent improved improving
    enhancing enhanced exploring leveraging understanding investigating evaluating assessing applying applied
    better best good simple effective efficient accurate fast faster various different several
    challenge opportunity impact importance need way thing story untold welcome"""
)
# Fine in a phrase, but no subject alone.
VAGUE = word_set(
    """access action activity agency analysis application area assessment behavior case center change class code
    collection community comparison component concept content context control data dataset design detection development
    effect element environment estimation evaluation event evidence experience experiment factor feature field form
    framework function future generation group guide guideline idea implementation information integration interaction
    knowledge learning level life literature making management material measurement method methodology model modeling
    nature network number object operation order organization parameter pattern people performance period place plan
    point power practice prediction principle problem process processing production program project property quality
    question relation relationship representation research resource response scale search service set solution source
    space state strategy structure study support system task technique technology term test text theory time tool
    training type use user value view work world year century man editing"""
)
# A phrase that ends in one of these says no more than the words before it.
EMPTY_HEADS = word_set("analysis application framework method methodology research study technique tool")
# Adjectives that no ending gives away.
ADJECTIVES = word_set(
    """big black broad clean cold common complex dark deep dense direct double early easy fair fine first free full
    hard heavy hidden high joint large last late long low major modern multiple next old open past private public pure
    rare raw real rich robust second secret short single small smart soft sparse strong third top true two three weak
    white wide young great french dutch swiss welsh greek soviet israeli iraqi saudi german anglo european"""
)
LINKS = word_set("of and de du des la le del di da von van der og und et y e af av i")  # may stand inside a name

_ADJECTIVE = re.compile(
    r"\w{2,}(?:[^e]al|ic|ive|ous|[^t]able|ible|less|ful|ish|ese|[ci]an|[^e]ed|[^pim]ly|[lon]ar|wise|like|aware|isk|ый|ий|ой)$"
)
_NOUNS = word_set(
    """animal archive arrival capital crystal festival hospital journal manual material metal mineral portal proposal
    removal retrieval signal survival terminal trial withdrawal denial renewal arithmetic clinic epidemic fabric
    heuristic logic metric music pandemic republic rhetoric topic traffic narrative initiative objective detective
    variable librarian historian physician politician technician sonar seminar italy"""
)
_SUFFIX = re.compile(
    r"(?:ization|ication|ation|ative|ating|ated|ator|ate|ion|ing|ment|ical|ive|ism|ist|ian|ic|al|ed|er|or|ia|an|[eiy])$"
)
SHORTEST_ROOT = 5


def is_adjective(word: str) -> bool:
    return word in ADJECTIVES or (word not in _NOUNS and _ADJECTIVE.match(word) is not None)


def is_empty_head(word: str) -> bool:
    return word in EMPTY_HEADS


def root_of(word: str) -> str | None:
    """How the word's kin begin: "detect" for detection. None where that would be too short to mean one thing."""
    root = _SUFFIX.sub("", word)
    if len(root) > SHORTEST_ROOT and root[-1] == root[-2]:
        root = root[:-1]
    return root if len(root) >= SHORTEST_ROOT else word if len(word) >= SHORTEST_ROOT else None
