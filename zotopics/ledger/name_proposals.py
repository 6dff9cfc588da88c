"""What a language model proposed to call topics, with what it was asked and its raw replies."""

from dataclasses import dataclass
from typing import Literal

import msgspec

from zotopics.ledger.database import Ledger
from zotopics.ledger.topics import encoded


@dataclass(frozen=True)
class NameProposal:
    topic: int
    label: str  # the topic's, when the model was asked
    at: str
    model: str
    state: Literal["open", "accepted", "rejected", "refused"]
    name: str = ""
    gloss: str = ""
    citekeys: tuple[str, ...] = ()  # of typical items; each is in the ledger
    why: str = ""  # it was refused


@dataclass(frozen=True)
class Exchange:
    proposal: NameProposal
    prompt: str
    reply: str


def add_proposal(ledger: Ledger, proposal: NameProposal, prompt: str, reply: str) -> None:
    query = "INSERT INTO name_proposals (topic, record, prompt, reply) VALUES (?, ?, ?, ?)"
    ledger.execute(query, (proposal.topic, encoded(proposal), prompt, reply))


def change_latest(ledger: Ledger, proposal: NameProposal) -> None:
    query = "UPDATE name_proposals SET record = ? WHERE id = (SELECT max(id) FROM name_proposals WHERE topic = ?)"
    ledger.execute(query, (encoded(proposal), proposal.topic))


def latest_proposals(ledger: Ledger) -> dict[int, NameProposal]:
    """By topic."""
    rows = ledger.execute("SELECT topic, record, max(id) FROM name_proposals GROUP BY topic")
    return {topic: msgspec.json.decode(record, type=NameProposal) for topic, record, _ in rows}


def load_exchanges(ledger: Ledger) -> list[Exchange]:
    rows = ledger.execute("SELECT record, prompt, reply FROM name_proposals ORDER BY id")
    return [Exchange(msgspec.json.decode(record, type=NameProposal), *texts) for record, *texts in rows]
