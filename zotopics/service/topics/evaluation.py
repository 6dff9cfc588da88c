"""How far to trust the topics and filings of this library. It changes no topic and writes nothing to Zotero."""

from dataclasses import dataclass, replace
from typing import get_args

from zotopics.errors import UserError
from zotopics.ledger.database import now
from zotopics.ledger.sources import load_sources
from zotopics.ledger.state import get_state, set_state
from zotopics.seeds.records import Trial
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.shelves import Shelves, all_shelves
from zotopics.service.filing.suggesting import findings_of, refresh_suggestions
from zotopics.service.topics.current import current_options, topics_revision
from zotopics.settings import Method
from zotopics.topics.evaluation.records import LDA, Findings, Scores
from zotopics.topics.records import Options

METHODS: tuple[str, ...] = (*get_args(Method), LDA)
LAST = "last evaluation"
MEANINGS = {
    "Stability": "How alike topics come out when a tenth of the items is left out. 1 is the same; 0.8 is usual.",
    "Agreement": "How well topics match your collections, which they never see. 0 is chance; 0.3 is usual.",
    "Coherence": "Whether a topic's terms occur together, from −1 to 1. Items without abstracts make it low.",
    "Diversity": "The share of different words among the topics' terms. It is low when topics repeat each other.",
    "Outliers": "The share of items that fit no topic.",
    "Filings": "How often the first suggestion for a filed item, left out in turn, is where you put it.",
}


@dataclass(frozen=True)
class Figure:
    name: str
    value: str  # as people should read it
    meaning: str


@dataclass(frozen=True)
class FilingAccuracy:
    source: str  # its name
    right: float  # of all first suggestions
    levels: list[Trial]


@dataclass(frozen=True)
class Evaluation:
    at: str
    options: Options
    summary: tuple[Figure, ...]
    findings: Findings
    filings: tuple[FilingAccuracy, ...]
    sources: dict[str, str]  # each one's name by its id
    revision: int  # of the topics
    outdated: bool = False  # the topics have changed since


@use_case(Lane.SLOW, changes=True)
def evaluate(app: App, methods: tuple[str, ...] = METHODS) -> Evaluation:
    """Measures the current topics, and compares them with finer and coarser ones and with those of `methods`."""
    methods = tuple(method.strip().lower() for method in methods)
    if unknown := [method for method in methods if method not in METHODS]:
        raise UserError(f"There is no method {unknown[0][:40]}.", f"Choose among: {', '.join(METHODS)}.")
    from zotopics.service.work.evaluation import measure_topics

    revision, shelves = topics_revision(app), all_shelves(app)
    findings = measure_topics(app, _collections(shelves), methods)
    refresh_suggestions(app)
    filings = tuple(filter(None, (_filing_accuracy(app, each) for each in shelves)))
    sources = {source.id: source.name for source in load_sources(app.ledger).values()}
    summary = _summary(findings.scores, filings)
    evaluation = Evaluation(now(), current_options(app), summary, findings, filings, sources, revision)
    set_state(app.ledger, LAST, evaluation)
    return evaluation


@use_case(Lane.INSTANT)
def last_evaluation(app: App) -> Evaluation | None:
    last = get_state(app.ledger, LAST, Evaluation)
    return last and replace(last, outdated=last.revision != topics_revision(app))


def _collections(shelves: list[Shelves]) -> dict[str, set[int]]:
    """Inboxes are no subjects. With several libraries, a path begins with its library's name."""
    found: dict[str, set[int]] = {}
    for each in shelves:
        for key in sorted(each.tree.own.keys() - each.tree.inboxes - each.tree.tags):
            path = f"{each.source.name}/{each.paths[key]}" if len(shelves) > 1 else each.paths[key]
            found.setdefault(path, set()).update(each.tree.own[key])
    return found


def _filing_accuracy(app: App, shelves: Shelves) -> FilingAccuracy | None:
    findings = findings_of(app, shelves.source.id)
    trials = [trial for trial in findings.trials if trial.made] if findings else []
    return FilingAccuracy(shelves.source.name, round(_share_right(trials), 3), trials) if trials else None


def _share_right(trials: list[Trial]) -> float:
    return sum(trial.right for trial in trials) / sum(trial.made for trial in trials)


def _summary(scores: Scores, filings: tuple[FilingAccuracy, ...]) -> tuple[Figure, ...]:
    trials = [trial for each in filings for trial in each.levels]
    right = _share_right(trials) if trials else None
    figures = (
        ("Stability", scores.stability, ".2f"),
        ("Agreement", scores.agreement, ".2f"),
        ("Coherence", scores.coherence, ".2f"),
        ("Diversity", scores.diversity, ".0%"),
        ("Outliers", scores.outliers, ".0%"),
        ("Filings", right, ".0%"),
    )
    return tuple(
        Figure(name, format(value, form), MEANINGS[name]) for name, value, form in figures if value is not None
    )
