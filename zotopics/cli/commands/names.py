from collections.abc import Callable

import click

from zotopics.cli.calling import call
from zotopics.cli.output import agrees, json_option, print_json, say, tell
from zotopics.service.app import App
from zotopics.service.topics import model_names
from zotopics.topics.records import Event


@click.group("names", invoke_without_command=True)
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Names and glosses proposed by a language model of your choice. Alone, lists the proposals.

    It is off until you give the settings language_model.address and language_model.model.
    """
    if context.invoked_subcommand is None:
        _show(call(model_names.name_proposals), as_json)


@command.command()
@click.argument("topics", nargs=-1)
@click.option("--send-to", metavar="HOST", default="", help="Agree to send titles to this other computer.")
@json_option
def ask(topics: tuple[str, ...], send_to: str, as_json: bool) -> None:
    """Ask about these TOPICS, each by its id or its name in quotes, or about all that have no proposal."""
    before = call(model_names.name_proposals)
    if before.model and before.host:
        tell(before.warning or "")
        if send_to.casefold() != before.host:
            send_to = before.host if agrees("Send them?") else ""
        if not send_to:
            tell(f"Nothing was sent. To agree, add --send-to {before.host}")
    _show(call(model_names.ask_for_names, topics, send_to), as_json)


@command.command()
@json_option
def replies(as_json: bool) -> None:
    """Show every prompt that was sent, and its raw reply."""
    found = call(model_names.name_exchanges)
    if as_json:
        print_json(found)
        return
    for one in found.exchanges:
        say(f"{one.proposal.at}  {one.proposal.label}  ({one.proposal.state})\n> {one.prompt}\n< {one.reply}\n")


def _decision(name: str, use_case: Callable[[App, int | str], Event], purpose: str) -> None:
    @command.command(name, help=purpose)
    @click.argument("topics", nargs=-1, required=True)
    @json_option
    def decide(topics: tuple[str, ...], as_json: bool) -> None:
        events = []
        for topic in topics:
            events.append(call(use_case, topic))
            if not as_json:
                say(f"{events[-1].text}.")
        if as_json:
            print_json({"events": events})


def _show(found: model_names.NameProposals, as_json: bool) -> None:
    if as_json:
        print_json(found)
        return
    shown = [one for one in found.proposals if one.state in ("open", "refused")]
    for one in shown:
        cited = f" ({', '.join(one.citekeys)})" if one.citekeys else ""
        told = f"→ {one.name}\n      {one.gloss}{cited}" if one.state == "open" else f"– refused. {one.why}"
        say(f"{one.topic:>4}  {one.label} {told}")
    if any(one.state == "open" for one in shown):
        tell("Nothing changes until you run `zotopics names accept ID`.")
    elif not shown:
        say("No name is proposed.")


_decision("accept", model_names.accept_name, "Give these TOPICS their proposed names and glosses.")
_decision("reject", model_names.reject_name, "Set aside the proposals for these TOPICS, or take back accepted ones.")
