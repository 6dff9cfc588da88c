"""Names and glosses by a language model. Each is only a proposal until the user accepts it."""

import json
from dataclasses import dataclass, replace

from zotopics.errors import UserError
from zotopics.language_model.prompt import UnusableError, citekeys_in, messages_for, read_answer
from zotopics.ledger.citekeys import unknown_keys
from zotopics.ledger.database import now
from zotopics.ledger.decisions import save_topic_decision
from zotopics.ledger.name_proposals import (
    Exchange,
    NameProposal,
    add_proposal,
    change_latest,
    latest_proposals,
    load_exchanges,
)
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.topics.browsing import View, items_of, view_of
from zotopics.service.topics.corrections import find_topic, rename_topic
from zotopics.service.topics.current import corrected_topics
from zotopics.topics.records import Event

TITLES = 15  # of each topic, spread from the most typical to the least


@dataclass(frozen=True)
class NameProposals:
    model: str | None  # None while no language model is set up
    host: str | None  # None if its server is on this computer
    warning: str | None  # what the user must agree to before anything goes to that host
    proposals: list[NameProposal]  # the latest for each topic
    sent: bool = False


@dataclass(frozen=True)
class Exchanges:
    exchanges: list[Exchange]


@use_case(Lane.INSTANT)
def name_proposals(app: App) -> NameProposals:
    """What the language model has proposed. Nothing is sent."""
    server, labels = app.settings.language_model, corrected_topics(app).labels
    host = server.host if server.address and not server.is_local else None
    warning = host and (
        f"{host} is not this computer. It would be sent each topic's terms and up to {TITLES} of its titles, with "
        f"their citekeys{'' if server.address.startswith('https:') else ', unencrypted'}."
    )
    proposals = [one for topic, one in latest_proposals(app.ledger).items() if topic in labels]
    return NameProposals(server.model if server.address and server.model else None, host, warning, proposals)


@use_case(Lane.SLOW, changes=True)
def ask_for_names(app: App, topics: tuple[int | str, ...] = (), send_to: str = "") -> NameProposals:
    """Asks about these topics, or all that have neither a name of the user's nor a proposal.

    Nothing goes to a server on another computer unless `send_to` names its host.
    """
    before, view = name_proposals(app), view_of(app, None)
    if before.model is None:
        raise UserError(
            "No language model is set up.",
            "Set `language_model.address`, such as http://127.0.0.1:11434/v1, and `language_model.model`.",
        )
    chosen = list(dict.fromkeys(find_topic(app, view.corrected, topic) for topic in topics))
    if before.host and send_to.casefold() != before.host:
        return before
    proposed = {one.topic for one in before.proposals if one.state != "refused"}
    unnamed = [row for row in view.rows.values() if row.size and not (row.renamed or row.hidden or row.theme is None)]
    chosen = chosen or [row.id for row in unnamed if row.id not in proposed]
    for done, topic in enumerate(chosen):
        app.progress("Asking the language model", done, len(chosen))
        _ask_about(app, view, topic)
    return replace(name_proposals(app), sent=bool(chosen))


@use_case(Lane.INSTANT, changes=True)
def accept_name(app: App, topic: int | str) -> Event:
    """The proposed name and gloss become the user's own."""
    with app.ledger.transaction():
        proposal = _latest(app, topic, "open", "rejected")
        event = rename_topic(app, proposal.topic, proposal.name)
        _set_gloss(app, proposal.topic, proposal.gloss)
        change_latest(app.ledger, replace(proposal, state="accepted"))
    return event


@use_case(Lane.INSTANT, changes=True)
def reject_name(app: App, topic: int | str) -> Event:
    """Sets a proposal aside. One that was accepted is taken back, but not a name that the user has given since."""
    with app.ledger.transaction():
        proposal = _latest(app, topic, "open", "accepted")
        if proposal.state == "accepted":
            corrected = corrected_topics(app)
            if corrected.decision(proposal.topic).name == proposal.name:
                found = proposal.label == corrected.found[proposal.topic].label
                rename_topic(app, proposal.topic, "" if found else proposal.label)
            _set_gloss(app, proposal.topic, "")
        change_latest(app.ledger, replace(proposal, state="rejected"))
    return Event("corrected", f"The proposed name {proposal.name} was rejected", proposal.topic)


@use_case(Lane.INSTANT)
def name_exchanges(app: App) -> Exchanges:
    """Every prompt that was sent and its raw reply, the oldest first."""
    return Exchanges(load_exchanges(app.ledger))


def _ask_about(app: App, view: View, topic: int) -> None:
    from zotopics.language_model.server import ask, text_of

    row, server = view.rows[topic], app.settings.language_model
    items = [one.item for one in items_of(app, view, topic).items if one.member and one.item.title]
    shown = [items[k * len(items) // TITLES] for k in range(TITLES)] if len(items) > TITLES else items
    messages = messages_for(row.terms, [(item.citekey, item.title) for item in shown])
    reply = ask(server, messages)
    proposal = NameProposal(topic, row.label, now(), server.model, "refused")
    try:
        answer = read_answer(text_of(reply))
        if unknown := unknown_keys(app.ledger, citekeys_in(answer, [item.title for item in shown])):
            # Not quoted: a made-up key must not get where it could be copied.
            raise UnusableError(
                f"It cited {'a key that is' if len(unknown) == 1 else 'keys that are'} not in your library."
            )
        citekeys = tuple(filter(None, answer.citekeys))
        proposal = replace(proposal, state="open", name=answer.name, gloss=answer.gloss, citekeys=citekeys)
    except UnusableError as error:
        proposal = replace(proposal, why=str(error))
    with app.ledger.transaction():
        add_proposal(app.ledger, proposal, json.dumps(messages, ensure_ascii=False), reply)


def _latest(app: App, topic: int | str, *states: str) -> NameProposal:
    corrected = corrected_topics(app)
    topic = find_topic(app, corrected, topic)
    proposal = latest_proposals(app.ledger).get(topic)
    if proposal is None or proposal.state not in states:
        raise UserError(f"No name is proposed for {corrected.labels[topic]}.", "`zotopics names ask` asks for one.")
    return proposal


def _set_gloss(app: App, topic: int, gloss: str) -> None:
    save_topic_decision(app.ledger, topic, replace(corrected_topics(app).decision(topic), gloss=gloss))
