"""Tells entries apart, whatever their citekeys and their order."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from zotopics.records import Entry, Problem, digest_of

UNCITABLE = re.compile(r"[\s,{}\\%#~]")


def keys_of(entries: Sequence[Entry]) -> list[str]:
    """A citekey that is used once is the key. Other entries add their title, and then their rank among equals."""
    uses = Counter(entry.citekey for entry in entries)
    keys = [entry.citekey or "" for entry in entries]
    alike = defaultdict(list)
    for at, entry in enumerate(entries):
        if entry.citekey is None or uses[entry.citekey] > 1:
            alike[f"{keys[at]}#{digest_of(entry.title)[:12]}"].append(at)
    for key, places in alike.items():
        places.sort(key=lambda at: repr(entries[at]))
        for rank, at in enumerate(places):
            keys[at] = f"{key}#{rank}" if rank else key
    return keys


def citekey_problems(cited: Iterable[tuple[str | None, int]]) -> Iterator[Problem]:
    """For each entry's citekey and line."""
    first_lines: dict[str, int] = {}
    for citekey, line in cited:
        if citekey is None:
            yield Problem("This entry has no citekey, so it cannot be cited.", line)
            continue
        if found := UNCITABLE.search(citekey):
            yield Problem(f'The citekey "{citekey}" holds "{found[0]}", which LaTeX cannot cite.', line)
        folded = citekey.casefold()  # as BibTeX compares them
        if folded in first_lines:
            yield Problem(f'The citekey "{citekey}" is also used on line {first_lines[folded]}.', line)
        first_lines.setdefault(folded, line)
