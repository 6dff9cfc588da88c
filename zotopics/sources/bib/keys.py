"""Tells entries apart, whatever their citekeys and their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from zotopics.records import Entry, Problem, digest_of

UNCITABLE = re.compile(r"[\s,{}\\%#~]")


def with_keys(entries: Sequence[Entry]) -> tuple[Entry, ...]:
    """A citekey that is used once is the key. Other entries add their title, and then their rank among equals."""
    uses = Counter(entry.citekey for entry in entries)
    keys = [entry.citekey or "" for entry in entries]
    alike = defaultdict(list)
    for at, entry in enumerate(entries):
        if entry.citekey is None or uses[entry.citekey] > 1:
            alike[f"{keys[at]}#{digest_of(entry.title)[:12]}"].append(at)
    for key, places in alike.items():
        places.sort(key=lambda at: repr(replace(entries[at], key="", line=None, fingerprint="")))
        for rank, at in enumerate(places):
            keys[at] = f"{key}#{rank}" if rank else key
    return tuple(
        entry if entry.key == key else replace(entry, key=key) for entry, key in zip(entries, keys, strict=True)
    )


def citekey_problems(entries: Sequence[Entry]) -> Iterator[Problem]:
    first_lines: dict[str, int | None] = {}
    for entry in entries:
        if entry.citekey is None:
            yield Problem("This entry has no citekey, so it cannot be cited.", entry.line)
            continue
        if found := UNCITABLE.search(entry.citekey):
            yield Problem(f'The citekey "{entry.citekey}" holds "{found[0]}", which LaTeX cannot cite.', entry.line)
        folded = entry.citekey.casefold()  # as BibTeX compares them
        if folded in first_lines:
            yield Problem(f'The citekey "{entry.citekey}" is also used on line {first_lines[folded]}.', entry.line)
        first_lines.setdefault(folded, entry.line)
