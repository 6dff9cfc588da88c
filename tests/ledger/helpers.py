from zotopics.ledger.recording import record
from zotopics.records import Entry, Reading

BIB = "/papers/library.bib"


def paper(key, title=None, **fields):
    return Entry(key, **{"citekey": key, "title": f"A study of subject {key}" if title is None else title, **fields})


def papers(number):
    return [paper(f"p{n}") for n in range(number)]


def read(app, entries, source=BIB, confirmed=False, leave_out=(), **fields):
    return record(app.ledger, Reading(source, source, tuple(entries), **fields), leave_out, confirmed=confirmed)
