"""General knowledge of how scholars write, which tells a subject from the words around it."""

import re

from zotopics.text import english
from zotopics.text.english import word_set

# All words are as the tokeniser gives them: singular, lower case, American.

# With the parts and kinds of publications in other languages. A name holds none of these.
FILLER = english.FILLER | word_set(
    """bind tome tomo том kapitel chapitre capitulo capitolo глава bilag bilaga anhang annexe anexo приложение
    einleitung einfuhrung indledning inledning introduktion introduccion introducao introduzione введение bericht
    rapport informe отчет обзор статья zusammenfassung sammenfatning resume resumen auflage udgave indhold inhalt
    beitrag notat referat protokoll hæfte vorwort forord prefacio prologo"""
)
# Mostly filler, but also part of real terms: "peer review", "agent-based model", "New York".
MOSTLY_FILLER = word_set(
    """abstract account applied based blog book comment driven fast finding impact importance new note paper
    podcast report review role story survey understanding"""
)
_MONTHS = word_set(
    """abril agosto aout april august avril december decembre dezember diciembre enero febrero februar february
    fevrier januar january janvier juillet juin juli julio july june juni junio march marts marz marzo november
    novembre noviembre october octobre octubre oktober september septembre septiembre"""
)
# Fine in a phrase, but no subject alone.
VAGUE = word_set(
    """access action activity agency analysis application area assessment author behavior board bureau case center
    century change class code collection college commission committee community comparison component concept
    content context control conversation council country data dataset declaration department design detection
    development division editing effect element environment estimation evaluation event evidence experience
    experiment fact factor feature field form framework function future generation group guide guideline idea
    implementation information instance institute institution integration interaction interview item kind
    knowledge learning lecture level life line literature making man management material matter measurement member
    method methodology ministry model modeling name nature network number object office officer operation order
    organization parameter pattern people performance period person place plan point position power practice
    prediction principle problem process processing production program project property quality question relation
    relationship representation research resource response scale search section sector service set side site
    solution source space state strategy structure student study subject support system task team technique
    technology term test text theory time tool training type unit university use user value view word work world
    year"""
)
VAGUE |= word_set(
    """方法 模型 系统 技术 分析 应用 问题 数据 任务 实验 结果 设计 理论 影响 发展 信息 性能 算法
    特征 过程 现状 实现 文本 结构 知识 框架 策略 评价 构建 生成
    анализ метод модель система задача
    проблема исследование применение разработка вопрос
    основа подход процесс analyse methode modell
    untersuchung etude modele systeme analisis estudio
    metodo modelo sistema analise estudo"""
)
# The commonest of them in Danish and Norwegian, Swedish, German, Dutch, French, Spanish and Portuguese, and Italian.
VAGUE |= word_set(
    """arbejde arbeid begreb begrep del erfaring forhold forskning fremtid framtid liv metode omrade projekt prosjekt
    rolle sted teori tid udvikling utvikling verden vej vei
    arbete begrepp erfarenhet metod plats utveckling varld
    arbeit begriff bereich entwicklung erfahrung forschung frage leben ort theorie weg welt zeit zukunft
    begrip ervaring gebied leven onderzoek ontwikkeling plaats tijd toekomst vraag wereld werk
    avenir developpement domaine lieu monde projet recherche temps travail vie
    caso desarrollo desenvolvimento futuro investigacion lugar mundo pesquisa problema projeto proyecto tempo teoria
    tiempo trabajo trabalho vida
    lavoro luogo mondo progetto ricerca sviluppo"""
)
VAGUE |= _MONTHS
# With a word such as "review" or "report", these name a kind of publication.
GENRES = word_set("case comprehensive literature method model research scoping study technique working")
# A phrase that ends in one of these says no more than the words before it.
EMPTY_HEADS = word_set("algorithm application framework method methodology research study technique tool")
# A phrase that ends in one of these sets the scene of a title.
SETTINGS = word_set("age era world")
# Adjectives that no ending gives away.
ADJECTIVES = word_set(
    """anglo big black broad clean cold common complex dark deep dense direct double dutch early easy european fair
    fine first free french full german great greek hard heavy hidden high iraqi israeli joint large last late
    long low major modern multiple next old open past private public pure rare raw real rich robust saudi second
    secret short single small smart soft soviet sparse strong swiss third three top true two weak welsh white
    wide young"""
)
LINKS = word_set("of and de du des la le del di da von van der og und et y e af av i")  # may stand inside a name
# Verbs that are seldom nouns.
VERBS = word_set(
    """achieve allow analyze apply build compare consider create demonstrate describe detect develop discuss enable
    examine explain explore find generate get give go identify improve include introduce investigate know learn
    make meet obtain offer outperform perform predict present propose provide require say see show shown suggest
    take tell think understand want write"""
)
COMPOUNDING = word_set("da de fi nb nl sv")  # languages
UNFINISHED = word_set("a an the down off out up")  # what comes before one of these is a verb
BEFORE_VERBS = word_set("to we can will should not")
BEFORE_GERUNDS = word_set(". for by on toward towards")

# Places and their adjectives, where no suffix leads from one to the other.
_PLACES = """britain british uk, china chinese, cuba cuban, denmark danish, england english, finland finnish,
    france french, germany german, greece greek, india indian, iran iranian, iraq iraqi, ireland irish, italy italian,
    netherland dutch, norway norwegian, poland polish, portugal portuguese, scotland scottish, spain spanish,
    sweden swedish, switzerland swiss, turkey turkish, belgium belgian, canada canadian, asia asian, ussr soviet,
    japan japanese, europe european"""
KIN = {word: words.split() for words in _PLACES.split(",") for word in words.split()}

_ADJECTIVE = re.compile(
    r"\w{2,}(?:[^e]al|ic|ive|ous|[^t]able|ible|less|ful|ish|ese|[ci]an|[^e]ed|[^pim]ly|[lon]ar|wise|variant|dependent|ize|ify|like|aware|isk|[dlnt]ig|lich|isch|ый|ий|ой)$"
)
_NOUNS = word_set(
    """animal archive arithmetic arrival capital clinic crystal denial detective epidemic fabric festival heuristic
    historian hospital initiative italy journal librarian logic manual material metal metric mineral music
    narrative objective pandemic physician politician portal proposal removal renewal republic retrieval rhetoric
    seminar signal sonar survival technician terminal topic traffic trial variable withdrawal"""
)
_SUFFIX = re.compile(
    r"(?:(?<=iz)ation|ication|ion|ing|ment|ical|ive|ism|ian|[ae]nce|[ae]nt|ic|al|ed|er|or|ia|an|[eiy])$"
)
SHORTEST_ROOT = 5


def is_filler(word: str) -> bool:
    return (
        word in FILLER or word in MOSTLY_FILLER or word.endswith(("bericht", "rapport"))
    )  # also as the end of a compound


def is_adjective(word: str) -> bool:
    return word in ADJECTIVES or (word not in _NOUNS and _ADJECTIVE.match(word) is not None)


def has_noun_suffix(word: str) -> bool:
    return re.search(r"\w{4}(?:ity|tion|[ae]nce|ment|ness|ics|ology|graphy)s?$", word) is not None


def inflections_of(word: str) -> list[str]:
    """For a word too short to be known by its root: tag, tagging, tagger."""
    base = re.sub(r"(?<=\w{3})(?:(?<=(\w))\1)?(?:ing|ed|er)$", "", word)
    stems = (base.removesuffix("e"), base + base[-1])
    return [base, *(stem + ending for stem in stems for ending in ("ing", "ed", "er"))] if len(base) > 2 else []


def root_of(word: str) -> str | None:
    """How the word's kin begin: "detect" for detection. None where that would be too short to mean one thing."""
    root = _SUFFIX.sub("", word)
    if len(root) > SHORTEST_ROOT and root[-1] == root[-2]:
        root = root[:-1]
    return root if len(root) >= SHORTEST_ROOT else word if len(word) >= SHORTEST_ROOT else None
