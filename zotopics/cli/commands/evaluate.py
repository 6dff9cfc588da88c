from collections.abc import Sequence
from textwrap import shorten

import click

from zotopics.cli.calling import call
from zotopics.cli.output import count, json_option, print_json, say, show_table
from zotopics.errors import UserError
from zotopics.service.topics.evaluation import METHODS, Evaluation, evaluate, last_evaluation
from zotopics.topics.evaluation.records import Alternative, Findings, Paper, TopicScores

WEAKEST = 5


@click.command("evaluate")
@click.option(
    "--method",
    "methods",
    multiple=True,
    type=click.Choice(METHODS, case_sensitive=False),
    help="Compare only with this method, which is quicker. It can be repeated.",
)
@click.option("--last", is_flag=True, help="Show the last evaluation again.")
@json_option
def command(methods: tuple[str, ...], last: bool, as_json: bool) -> None:
    """Measure how far to trust the topics, and compare other methods. It changes nothing."""
    evaluation = call(last_evaluation) if last else call(evaluate, methods or METHODS)
    if evaluation is None:
        raise UserError("This library has not been evaluated yet.", "Run `zotopics evaluate`.")
    print_json(evaluation) if as_json else _show(evaluation)


def _show(evaluation: Evaluation) -> None:
    found, options = evaluation.findings, evaluation.options
    say(f"{count(found.scores.topics, 'topic')} in {count(found.items, 'item')}, by {options.method}.")
    say("The topics have changed since.\n" if evaluation.outdated else "")
    show_table(("Measure", "", "Meaning"), [(each.name, each.value, each.meaning) for each in evaluation.summary])
    for filings in evaluation.filings:
        levels = (f"{trial.level} {trial.right:,} of {trial.made:,}" for trial in filings.levels)
        say(f"\nFilings that were right in {filings.source}: {', '.join(levels)}.")
    _show_pairs(found)
    say("\nThe least stable topics")
    for topic in found.topics[:WEAKEST]:
        _show_topic(topic, evaluation.sources)
    sample = f", on {found.compared_on:,} of the items" if found.compared_on < found.items else ""
    say(f"\nFiner and coarser topics{sample} (* is in use; `zotopics topic finer` or `coarser` takes a step)")
    _show_scores("Steps", [f"{each.fineness - options.fineness:+}" for each in found.granularity], found.granularity)
    say(f"\nMethods{sample} (`zotopics settings method NAME` chooses one; lda is only a baseline)")
    _show_scores("Method", [each.method for each in found.methods], found.methods)
    for number, example in enumerate(found.examples):
        say(f"\nWhere each method puts {_cited(example)}")
        landings = [(each.method, each.landings[number]) for each in found.methods]
        rows = [(m, at.topic or "(outlier)", at.size or "", *map(_cited, at.beside[-1:])) for m, at in landings]
        show_table(("Method", "Topic", "Items", "Beside"), rows)


def _show_pairs(found: Findings) -> None:
    if found.pairs.pairs:
        say(
            f"\nOf {count(found.pairs.pairs, 'known pair')} (related items, a preprint and its article), "
            f"{found.pairs.together:,} share a topic. In a fit that is not told of them, "
            f"{found.pairs.together_unaided:,} do."
        )
    for one, other in found.pairs.apart:
        say(f"  Apart: {_cited(one)}\n     and {_cited(other)}")


def _show_topic(topic: TopicScores, sources: dict[str, str]) -> None:
    facts = [count(topic.size, "item"), f"stability {topic.stability:.2f}"]
    facts += [f"{topic.in_collection:,} in “{topic.collection}”"] if topic.collection else []
    facts += [f"{size:,} from {sources.get(each, each)}" for each, size in topic.sources.items() if len(sources) > 1]
    say(f"  {topic.label}: {', '.join(facts)}")
    say(f"    typical     {_cited(topic.typical)}\n    borderline  {_cited(topic.borderline)}")


def _show_scores(heading: str, names: Sequence[str], alternatives: Sequence[Alternative]) -> None:
    rows = []
    for name, each in zip(names, alternatives, strict=True):
        scores = each.scores
        values = (scores.stability, scores.agreement, scores.coherence, scores.diversity)
        cells = ("–" if value is None else f"{value:.2f}" for value in values)
        rows.append((name + " *" * each.current, scores.topics, *cells, f"{scores.outliers:.0%}"))
    show_table((heading, "Topics", "Stability", "Agreement", "Coherence", "Diversity", "Outliers"), rows)


def _cited(paper: Paper) -> str:
    return f"“{shorten(paper.title, 70, placeholder='…') if ' ' in paper.title[:70] else paper.title[:70]}”"
