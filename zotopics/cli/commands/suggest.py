from collections.abc import Callable
from pathlib import Path

import click

from zotopics.cli.calling import call
from zotopics.cli.output import count, json_option, print_json, say, tell
from zotopics.cli.suggestions import ask_roles, show_proposals, show_suggestions
from zotopics.errors import UserError
from zotopics.service.filing import filings
from zotopics.service.filing.filings import Choice, Decided
from zotopics.service.filing.kept_filings import export_filings, kept_filings
from zotopics.service.filing.new_collections import ProposedCollection, suggest_subcollections
from zotopics.service.filing.review import suggest
from zotopics.service.filing.seeds import identify_collection
from zotopics.service.topics.item_pane import identify_item
from zotopics.topics.decisions import same_name

subtree_option = click.option("--subtree", is_flag=True, help="Include the items of its subcollections.")


def within_options(function: Callable[..., None]) -> Callable[..., None]:
    within = click.option("--within", metavar="COLLECTION", help="It is one that `split` proposed for this one.")
    return within(subtree_option(json_option(function)))


@click.group("suggest", invoke_without_command=True)
@click.option("--all", "guess_all", is_flag=True, help="Add the best guess for every unfiled item.")
@click.option("--low", is_flag=True, help="Add the weak suggestions.")
@click.option("--collection", metavar="COLLECTION", help="List all that might belong in this one.")
@click.option("--why", is_flag=True, help="Give the reasons.")
@json_option
@click.pass_context
def command(
    context: click.Context, guess_all: bool, low: bool, collection: str | None, why: bool, as_json: bool
) -> None:
    """Say which of your collections each item belongs in, and propose new ones.

    Give an ITEM by its citekey, DOI or a part of its title, and a COLLECTION by its name or path.
    """
    if context.invoked_subcommand:
        return
    if not as_json:
        ask_roles()
    result = call(suggest, guess_all, low, collection)
    print_json(result) if as_json else show_suggestions(result, why, everything=guess_all or collection is not None)


@command.command()
@click.argument("item", required=False)
@click.argument("collection", required=False)
@click.option("--strong", is_flag=True, help="Accept all strong suggestions, or all for the collection given.")
@json_option
def accept(item: str | None, collection: str | None, strong: bool, as_json: bool) -> None:
    """File ITEM as suggested, or in another COLLECTION."""
    if (item is None and not strong) or (strong and collection is not None):
        raise UserError("Say what to accept.", "Give ITEM [COLLECTION], or else --strong [COLLECTION].")
    if item is None or strong:
        listed = call(suggest, collection=item).filings
        choices = [Choice(f.item, f.source, f.collection_key) for f in listed if f.level == "strong"]
        if not choices:
            return _report(Decided(None, 0, "There are no strong suggestions"), as_json)
    else:
        choices = [_choice(item, collection)]
    return _report(call(filings.accept_filings, choices), as_json)


@command.command()
@click.argument("item")
@click.argument("collection", required=False)
@json_option
def reject(item: str, collection: str | None, as_json: bool) -> None:
    """Never suggest ITEM for its suggested COLLECTION again."""
    _report(call(filings.reject_filings, [_choice(item, collection)]), as_json)


@command.command()
@click.argument("collection")
@subtree_option
@json_option
def split(collection: str, subtree: bool, as_json: bool) -> None:
    """Propose subcollections for a large COLLECTION."""
    proposals = _proposals(collection, subtree)
    if as_json:
        print_json({"collections": proposals})
    elif proposals:
        show_proposals(proposals)
        tell(f'To make one: zotopics suggest create NAME --within "{collection}"{" --subtree" if subtree else ""}')
    else:
        say("Its items form no group that lacks a subcollection.")


@command.command()
@click.argument("proposal")
@click.option("--name", help="Call it this instead.")
@within_options
def create(proposal: str, name: str | None, within: str | None, subtree: bool, as_json: bool) -> None:
    """Make the proposed collection called PROPOSAL."""
    found = _proposal(proposal, within, subtree)
    items, name = [item.id for item in found.items], found.name if name is None else name
    _report(call(filings.create_collection, found.source, name, items, found.parent_key, found.name), as_json)


@command.command()
@click.argument("proposal")
@within_options
def dismiss(proposal: str, within: str | None, subtree: bool, as_json: bool) -> None:
    """Turn down the proposed collection called PROPOSAL."""
    found = _proposal(proposal, within, subtree)
    _report(call(filings.dismiss_collection, found.source, found.name, [item.id for item in found.items]), as_json)


@command.command()
@json_option
def undo(as_json: bool) -> None:
    """Take back the latest accept, reject, create or dismiss."""
    _report(call(filings.undo_review), as_json)


@command.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@json_option
def export(file: Path | None, as_json: bool) -> None:
    """Write the filings accepted for .bib files as CSV, to a new FILE or to standard output."""
    kept = call(kept_filings)
    if file:
        call(export_filings, str(file.absolute()))
        tell(f"Wrote {count(len(kept.filings), 'filing')} to {file}.")
    if as_json:
        print_json({"filings": kept.filings})
    elif not file:
        say(kept.csv.replace("\r\n", "\n").rstrip("\n"))


def _choice(item: str, collection: str | None) -> Choice:
    found = call(identify_item, item)
    if collection is not None:
        chosen = call(identify_collection, collection)
        return Choice(found.id, chosen.source, chosen.key)
    for filing in call(suggest).filings:
        if filing.item == found.id:
            return Choice(filing.item, filing.source, filing.collection_key)
    raise UserError(f"Nothing is suggested for {found.title or item}.", "Name the collection too.")


def _proposals(within: str | None, subtree: bool) -> list[ProposedCollection]:
    if within is None:
        return call(suggest).collections
    parent = call(identify_collection, within)
    return call(suggest_subcollections, parent.source, parent.key, subtree)


def _proposal(name: str, within: str | None, subtree: bool) -> ProposedCollection:
    proposals = _proposals(within, subtree)
    for proposal in proposals:
        if same_name(proposal.name) == same_name(name):
            return proposal
    names = "; ".join(proposal.name for proposal in proposals)
    raise UserError(f"No proposed collection is called {name}.", f"There are: {names}." if names else "There is none.")


def _report(decided: Decided, as_json: bool) -> None:
    if decided.to_write:
        try:
            written = call(filings.write_filings)
        except UserError as error:
            problem = f"Accepted, but not in Zotero yet. {error.problem}"
            raise UserError(problem, f"{error.remedy} The next sync sends it.") from error
        if written.failed:
            raise UserError(f"Only {written.filed:,} of them reached Zotero.", "Run `zotopics sync` and look again.")
    print_json(decided) if as_json else say(f"{decided.summary}.")
    if decided.kept:
        tell("The .bib file is not changed. `zotopics suggest export` lists what you have accepted.")
