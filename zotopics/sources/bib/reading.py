"""One .bib file, from its text to a `Reading`."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from zotopics import __version__
from zotopics.errors import UserError
from zotopics.progress import Progress
from zotopics.records import Entry, Problem, Reading, Spot, digest_of, refuse_too_many
from zotopics.sources.bib.blocks import Block, split
from zotopics.sources.bib.entries import entry_of, inherit
from zotopics.sources.bib.fields import LONGEST_MACRO, LONGEST_VALUE, Fields, parse_fields, split_citekey
from zotopics.sources.bib.groups import Groups, file_folder
from zotopics.sources.bib.keys import citekey_problems, keys_of

MOST_BROKEN = 2000  # blocks that do not close
MOST_GROWTH = 10  # times the file's length, by macros and crossrefs
_NOT_ENTRIES = ("comment", "string", "preamble", "control")
# Other alphabets, or UTF-8, read as Windows-1252. One class at the start makes the search eight times as fast.
_MISREAD = re.compile(r"[¡-ÿ](?:[¡-ÿ]{5}|(?<=Ã)[\xa1-\xbf]|(?<=â)€)")
_OTHER_FORMATS = {
    "an RIS file": r"^TY  ?- ",
    "a JSON file": r'\A\s*[\[{][\s\[{]*["\]]',
    "an XML or HTML file": r"\A\s*<[?!\w]",
    "an EndNote file": r"^%0 \w",
    "a rich text file": r"\A\{\\rtf",
}


def reading_of(path: Path, text: str, known: Iterable[Spot], progress: Progress) -> Reading:
    found = _split(path, text)
    blocks = [block for block in found if isinstance(block, Block)]
    _refuse_other_formats(path, text, blocks)
    parser = _Parser(path, blocks)
    outline, entries = _entries(parser, {spot.fingerprint: spot for spot in known if spot.fingerprint}, progress)
    cited = [(citekey, block.line) for citekey, block in parser.wanted]
    problems = [*(each for each in found if isinstance(each, Problem)), *parser.problems, *citekey_problems(cited)]
    if misread := None if text.isascii() else _MISREAD.search(text):
        message = f'"{misread[0]}" looks like text in another encoding. Correct it, and save the file as UTF-8.'
        problems.append(Problem(message, text.count("\n", 0, misread.start()) + 1))
    if not any(block.kind not in _NOT_ENTRIES for block in blocks):
        problems.append(Problem("The file holds no entries."))
    return Reading(
        source=str(path),
        name=path.name,
        entries=entries,
        outline=outline,
        collections=parser.groups.collections(key for spot in outline for key in spot.collections),
        problems=tuple(sorted(problems, key=lambda problem: problem.line or 0)),
        complete=bool(outline) and not blocks[-1].cut_off and not text.endswith("\0"),
    )


def _entries(
    parser: "_Parser", known: dict[str, Spot], progress: Progress
) -> tuple[tuple[Spot, ...], tuple[Entry, ...]]:
    """The outline of the file, and the entries that had to be parsed."""
    outline: list[Spot] = []
    parsed: dict[int, Entry] = {}  # by their place in the outline
    step = f"Reading {parser.path.name}"
    for done, (citekey, block) in enumerate(parser.wanted):
        if done % 500 == 0:
            progress(step, done, len(parser.wanted))
        fingerprint = parser.fingerprint(citekey, block)
        if same := known.get(fingerprint):
            outline.append(Spot(same.key, block.line, fingerprint, same.collections))
        else:
            entry, stands_alone = parser.entry(block)
            parsed[len(outline)] = entry
            outline.append(Spot(entry.key, block.line, fingerprint if stands_alone else "", entry.collections))
    progress(step, len(parser.wanted), len(parser.wanted))
    for (at, entry), key in zip(parsed.items(), keys_of(list(parsed.values())), strict=True):
        if key != entry.key:
            parsed[at], outline[at] = replace(entry, key=key), outline[at]._replace(key=key)
    return tuple(outline), tuple(parsed.values())


def _split(path: Path, text: str) -> list[Block | Problem]:
    found: list[Block | Problem] = []
    broken = entries = 0
    for each in split(text):
        found.append(each)
        broken += isinstance(each, Block) and not each.closed
        entries += isinstance(each, Block) and each.kind not in _NOT_ENTRIES
        refuse_too_many(path.name, entries)
        if broken > MOST_BROKEN:
            raise UserError(f"{path} has over {MOST_BROKEN:,} entries that do not close.", "Export it again.")
    return found


def _refuse_other_formats(path: Path, text: str, blocks: Sequence[Block]) -> None:
    start = text[:2000]
    other = next((name for name, sign in _OTHER_FORMATS.items() if re.search(sign, start, re.MULTILINE)), None)
    if other and not re.search(r"^[ \t]*@\w+\s*\{.*,\s*\w+\s*=", start, re.MULTILINE):
        problem = f"{path} is {other}, not a .bib file."
    elif not blocks and re.search(r"^[ \t]*[^%\s\0]", text, re.MULTILINE) and path.suffix.lower() != ".bib":
        problem = f"{path} is not a .bib file: it holds no entry such as @article{{...}}."
    else:
        return
    raise UserError(problem, "Export the library as BibTeX or BibLaTeX, and give that file.")


class _Parser:
    """Holds what an entry may need from the rest of its file: macros, groups and the entries it refers to."""

    def __init__(self, path: Path, blocks: Sequence[Block]) -> None:
        self.path = path
        self._room = MOST_GROWTH * sum(len(block.body) for block in blocks) + LONGEST_VALUE * 2
        comments = [block for block in blocks if block.kind == "comment"]
        self.groups = Groups(comments)
        self.problems = list(self.groups.problems)
        self._folder = file_folder(comments)
        self._macros: dict[str, str] = {}
        self._undefined: set[str] = set()
        self.wanted: list[tuple[str | None, Block]] = []  # the entries, each with its citekey
        self._bodies: dict[str, str] = {}  # by citekey, in lower case
        self._parents: dict[str, dict[str, str]] = {}
        for block in blocks:
            if block.kind == "string":
                self._define(block)
            elif block.kind not in _NOT_ENTRIES:
                citekey, rest = split_citekey(block.body)
                if block.cut_off and not parse_fields(rest, {}).values:  # even the citekey may be only half there
                    message = "The file ends at the start of an entry, which was not read."
                    self.problems.append(Problem(message, block.line))
                else:
                    self.wanted.append((citekey, block))
                    self._bodies.setdefault((citekey or "").lower(), block.body)
            elif not block.closed:
                self.problems.append(Problem(f"This @{block.kind} has no closing brace.", block.line))
        self._shared = digest_of(repr((__version__, self._macros, [block.body for block in comments])))
        self._uses = Counter(citekey for citekey, _ in self.wanted)

    def fingerprint(self, citekey: str | None, block: Block) -> str:
        """Empty without a citekey of its own, since the entry's key then depends on other entries."""
        unique = citekey and block.closed and self._uses[citekey] == 1
        return digest_of(f"{self._shared}{block.kind}{{{block.body}") if unique else ""

    def entry(self, block: Block) -> tuple[Entry, bool]:
        """And whether it stands alone and has no fault, so that it need not be parsed again."""
        citekey, rest = split_citekey(block.body)
        fields = parse_fields(rest, self._macros)
        values = self._with_parents(fields)
        self._spend(sum(map(len, values.values())))
        if not block.closed:
            fields.faults.append("the file ends inside it" if block.cut_off else "it has no closing brace")
        self._report(f'The entry "{citekey}"' if citekey else "This entry", fields, block.line)
        entry = entry_of(block.kind, citekey, values, self._folder)
        entry = replace(entry, key=citekey or "", collections=self.groups.of(citekey, values))
        return entry, values is fields.values and not (fields.faults or fields.undefined)

    def _spend(self, characters: int) -> None:
        self._room -= characters
        if self._room < 0:
            raise UserError(
                f"Macros and crossrefs make {self.path} over {MOST_GROWTH} times as long, which is the limit.",
                "Check its @string lines.",
            )

    def _define(self, block: Block) -> None:
        fields = parse_fields(block.body, self._macros)
        self._spend(fields.expanded)
        for name, value in fields.values.items():
            if len(value) > LONGEST_MACRO:
                fields.faults.append(f"{name} is over the limit of {LONGEST_MACRO:,} characters")
            self._macros[name] = value if len(value) <= LONGEST_MACRO else name
        self._report("This @string", fields, block.line)

    def _with_parents(self, fields: Fields) -> dict[str, str]:
        values = fields.values
        for name in f"{values.get('crossref', '')},{values.get('xdata', '')}".split(","):
            parent = name.strip().lower()
            if parent and parent not in self._bodies:
                fields.faults.append(f'it refers to "{name.strip()}", which is not in this file')
            elif parent:
                if parent not in self._parents:
                    self._parents[parent] = parse_fields(split_citekey(self._bodies[parent])[1], self._macros).values
                values = inherit(values, self._parents[parent])
        return values

    def _report(self, subject: str, fields: Fields, line: int) -> None:
        if fields.faults:
            self.problems.append(
                Problem(f"{subject} was read as far as possible: {'; '.join(fields.faults[:3])}.", line)
            )
        for macro in fields.undefined:
            if macro.lower() not in self._undefined:
                self._undefined.add(macro.lower())
                self.problems.append(Problem(f'No @string defines "{macro[:60]}", so it is read as written.', line))
