"""Suggestions and seeds, for the terminal."""

import sys
from collections import defaultdict
from collections.abc import Sequence

from zotopics.cli.calling import call
from zotopics.cli.output import agrees, count, say, tell
from zotopics.seeds.names import Role
from zotopics.service.filing.new_collections import ProposedCollection
from zotopics.service.filing.review import Suggestion, Suggestions
from zotopics.service.filing.seeds import RoleChoice, Seeds, list_seeds, set_roles

MOST_LINES = 10  # for each collection
LONGEST_TITLE = 80
MEANING: dict[Role, str] = {
    "inbox": "an inbox, whose items count as unfiled",
    "finished": "finished, so that nothing is suggested for it",
    "subject": "an ordinary subject",
}


def show_suggestions(result: Suggestions, why: bool, everything: bool) -> None:
    groups: dict[tuple[str, str], list[Suggestion]] = defaultdict(list)
    for filing in result.filings:
        groups[filing.source, filing.collection_key].append(filing)
    for filings in groups.values():
        _show_group(filings, why, len(filings) if everything else MOST_LINES)
    if not groups:
        say("Nothing to file. `--low` shows weaker suggestions, if there are any.\n")
    if result.collections:
        say("New collections")
        show_proposals(result.collections)
    for trials in result.trials.values():
        if rates := [f"{t.level} {t.right / t.made:.0%} of {t.made:,}" for t in trials if t.made]:
            say(f"Right on the items you filed yourself: {', '.join(rates)}.")
    if result.waiting:
        tell(f"{count(result.waiting, 'accepted filing')} will reach Zotero with the next sync.")
    if result.ask_roles:
        tell("Is any collection an inbox, or finished? `zotopics seeds` has guesses, and tells how to answer.")
    if groups or result.collections:
        tell(
            "Next: `zotopics suggest accept ITEM`, `accept --strong`, `reject ITEM`, `create NAME`; or `zotopics open`."
        )


def show_proposals(proposals: Sequence[ProposedCollection]) -> None:
    for proposal in proposals:
        place = f", under {proposal.parent}" if proposal.parent else ""
        say(f"  {proposal.name}: {count(len(proposal.items), 'item')}{place}")
        for item in proposal.items[:3]:
            say(f"      {_short(item.title)}")
    say()


def ask_roles() -> None:
    """At first use, if someone is there to answer."""
    if not (sys.stdin.isatty() and sys.stderr.isatty() and (seeds := call(list_seeds)).ask_roles):
        return
    roles = []
    for row in seeds.collections:
        if row.guess:
            agreed = row.guess == "subject" or agrees(f"Is {row.path} {MEANING[row.guess]}?")
            roles.append(RoleChoice(row.source, row.key, row.guess if agreed else "subject"))
    call(set_roles, roles)
    tell("If another collection is an inbox, or finished: `zotopics seeds mark COLLECTION inbox|finished`.\n")


def show_seeds(seeds: Seeds, collections: bool = True) -> None:
    if collections and seeds.collections:
        say("Collections")
        for row in seeds.collections:
            guess = f"{row.guess}?" if row.guess not in (None, "subject") else ""
            marks = [mark for mark in (row.role != "subject" and row.role, guess, row.tagged and "has a tag") if mark]
            say(f"{'  ' * (row.depth + 1)}{row.name} ({row.size:,}){''.join(f'  [{mark}]' for mark in marks)}")
    for heading, rows in (("Phrases", seeds.phrases), ("Tags", seeds.tags)):
        if rows:
            say("\n".join([heading, *(f"  {row.name} ({row.items:,})" for row in rows)]))
    for offer in seeds.offers:
        say(f"The topic {offer.label} could be called {offer.name}: `zotopics topic rename {offer.topic} NAME`.")


def _show_group(filings: list[Suggestion], why: bool, most: int) -> None:
    say(filings[0].collection)
    for filing in filings[:most]:
        name = f"[{filing.citekey}]" if filing.citekey else f"(item {filing.item})"
        say(f"  {min(filing.probability, 0.99):4.0%} {filing.level:6}  {_short(filing.title)}  {name}")
        for reason in filing.because if why else ():
            say(f"{'':15}{reason}")
    if len(filings) > most:
        say(f"  and {len(filings) - most:,} more, which --collection lists")
    say()


def _short(title: str) -> str:
    return title if len(title) <= LONGEST_TITLE else f"{title[: LONGEST_TITLE - 1].rstrip()}…"
