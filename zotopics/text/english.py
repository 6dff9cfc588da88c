"""What the tokeniser knows of English. General-purpose stop lists would drop subjects: fire, bill, system, world."""

import re


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


FUNCTION_WORDS = word_set(
    """a about above across after again against al all almost along already also although always am amid among
    amongst an and another any anyone anything are aren't around as at be became because become becomes been
    before behind being below beside besides between beyond both but by can can't cannot could did didn't do does
    doesn't doing don't done down due during each eg either else enough especially et etc even ever every
    everyone everything few for from further furthermore had has have having he hence her here hers herself him
    himself his how however i'm ie if in including indeed inside instead into is isn't it it's its itself just
    least less let's many may me might more moreover most mostly much must my myself namely neither nevertheless
    no nor not nothing now of off often on once one only onto or other others otherwise our ours ourselves out
    over own per perhaps quite rather really regarding respectively same several shall she should since so some
    something sometimes still such than that the their theirs them themselves then there thereby therefore these
    they this those though through throughout thus to together too toward towards under unless unlike until up
    upon us use used uses using usually various versus very via vs was we we're were what whatever when where
    whereas whereby whether which while who whom whose why will with within without won't would yet you your"""
)
ACRONYMS = word_set("US IT WHO NO")  # subjects that are spelt like function words
# What a publication is or does, and the furniture of web pages. None of these is a subject.
FILLER = word_set(
    """accurate applying approach article aspect assessing best better bibliography brief challenge chapter com
    companion conclusion conference contribution different dissertation dr edition editorial effective efficient
    enhanced enhancing episode essay evaluating example exploring faq faster good handbook home homepage html http
    improved improving insight introduction investigating issue journal lesson leveraging meeting mr mrs ms need
    newsletter novel opportunity org overview page part pdf perspective phd preface preliminary proceeding
    proceedings prof prospect recent reflection remark reply result rethinking revisited revisiting seminar
    several simple sir symposium thesis thing towards tutorial untold various vol volume way website welcome
    workshop www"""
)

_NOT_PLURAL = word_set("news series species bias atlas lens canvas alias chaos cosmos ethos bayes mars physics")
_IRREGULAR = {
    "women": "woman", "men": "man", "children": "child", "spectra": "spectrum", "corpora": "corpus",
    "criteria": "criterion", "phenomena": "phenomenon", "matrices": "matrix", "vertices": "vertex", "indices": "index",
    "nuclei": "nucleus", "crises": "crisis", "mice": "mouse", "lives": "life", "gases": "gas", "biases": "bias",
    "viruses": "virus", "lenses": "lens", "movies": "movie", "caches": "cache", "niches": "niche", "heroes": "hero",
}  # fmt: skip
_PLURALS = [
    (re.compile(ending), singular)
    for ending, singular in [
        (r"(ys|thes|gnos)es$", r"\1is"),
        (r"(?<=\w\w)ies$", "y"),
        (r"(ss|[cs]h|x)es$", r"\1"),
        (r"(?<=\w\w[^siu])(?<!ic)s$", ""),
        (r"(top|metr|heurist|fabr|clin|epidem|pandem|republ)ics$", r"\1ic"),
    ]
]
_BRITISH = re.compile(r"(?<=\w{3})(?:is(?=ation|ing$|ed$)|our(?=$|al$|hood$)|ll(?=ing$|ed$)|(?<=def|off)ence$)")
_AMERICAN = {"is": "iz", "our": "or", "ll": "l", "ence": "ense"}


def singular(word: str) -> str:
    """Only number is taken off: learning is not learn, and media are not a medium."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if word.endswith("s") and word not in _NOT_PLURAL:
        for ending, replacement in _PLURALS:
            if ending.search(word):
                return ending.sub(replacement, word)
    return word


def one_spelling(word: str) -> str:
    """The same for a British and an American author."""
    return _BRITISH.sub(lambda found: _AMERICAN[found[0]], word)
