"""The groups of JabRef, Better BibTeX (which writes JabRef's), BibDesk and Mendeley, as collections."""

import plistlib
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from xml.parsers.expat import ExpatError

from zotopics.records import Collection, Problem
from zotopics.sources.bib.blocks import Block
from zotopics.sources.bib.latex import plain_text

_JABREF_TREE = re.compile(r"\s*jabref-meta:\s*(?:grouping|groupstree):", re.IGNORECASE)
_JABREF_GROUP = re.compile(r"\s*(\d{1,4}) (\w+):(.*)")
_JABREF_FOLDER = re.compile(r"\s*jabref-meta:\s*fileDirectory[^:]*:(.*)", re.IGNORECASE | re.DOTALL)
_BIBDESK = re.compile(r"\s*BibDesk Static Groups\s*\{(.*)\}", re.IGNORECASE | re.DOTALL)


class Groups:
    """What a file's @comment blocks say about groups. A collection's key is its name, where that is unique."""

    def __init__(self, comments: Iterable[Block]) -> None:
        self.problems: list[Problem] = []
        self._declared: dict[str, Collection] = {}
        self._computed: set[str] = set()  # by a search or the like, so that nothing can be filed in them
        self._by_name: dict[str, list[str]] = defaultdict(list)
        self._by_citekey: dict[str, list[str]] = defaultdict(list)
        self._by_keyword: list[tuple[str, str, list[re.Pattern[str]]]] = []  # key, field, what it must hold
        for block in comments:
            if found := _JABREF_TREE.match(block.body):
                self._read_jabref(block.body[found.end() :], block.line)
            elif found := _BIBDESK.match(block.body):
                self._read_bibdesk(found[1], block.line)

    def of(self, citekey: str | None, fields: Mapping[str, str]) -> tuple[str, ...]:
        """The keys of the groups that an entry is in."""
        keys = list(self._by_citekey.get((citekey or "").casefold(), ()))
        for name in self._named(fields.get("groups") or fields.get("mendeley-groups", "")):
            keys += self._by_name.get(name, [name])
        for key, field, patterns in self._by_keyword:
            if field in fields and all(pattern.search(fields[field]) for pattern in patterns):
                keys.append(key)
        return tuple(sorted(set(keys)))

    def collections(self, used: Iterable[str]) -> tuple[Collection, ...]:
        """The declared groups, and those that only entries name. A computed one stays only as a heading."""
        parents = {group.parent for group in self._declared.values()}
        declared = [group for key, group in self._declared.items() if key in parents or key not in self._computed]
        undeclared = sorted(set(used) - {group.key for group in declared})
        return (*declared, *(Collection(name, name) for name in undeclared))

    def _named(self, value: str) -> list[str]:
        """A comma separates names, unless the file declares a name that holds it."""
        parts = [part.strip() for part in plain_text(value).split(",")] if value else []
        names, at = [], 0
        while at < len(parts):
            length = next((n for n in (4, 3, 2) if ", ".join(parts[at : at + n]) in self._by_name), 1)
            names.append(", ".join(parts[at : at + length]))
            at += length
        return [name for name in names if name]

    def _declare(self, name: str, parent: str | None) -> str:
        key = name if name not in self._declared else f"{parent or ''}/{name}"
        self._declared[key] = Collection(key, name, parent)
        return key

    def _read_jabref(self, tree: str, line: int) -> None:
        ancestors: list[tuple[int, str]] = []
        for row in _unquoted(tree):
            found = _JABREF_GROUP.match(row)
            if not found or found[2] == "AllEntriesGroup":
                continue
            level, kind, (name, *details) = int(found[1]), found[2], _unquoted(found[3])
            while ancestors and ancestors[-1][0] >= level:
                ancestors.pop()
            key = self._declare(plain_text(name), ancestors[-1][1] if ancestors else None)
            ancestors.append((level, key))
            if kind == "KeywordGroup" and len(details) >= 5:
                self._add_keyword_group(key, details, line)
            elif kind in ("StaticGroup", "ExplicitGroup", "SmartGroup"):
                self._by_name[plain_text(name)].append(key)
                self._add_members(key, details[1:] if kind == "ExplicitGroup" else ())
            else:
                self._computed.add(key)

    def _add_keyword_group(self, key: str, details: list[str], line: int) -> None:
        _, field, wanted, match_case, is_pattern = details[:5]
        words = [wanted] if is_pattern == "1" else [rf"(?<!\w){re.escape(word)}(?!\w)" for word in wanted.split()]
        try:
            if is_pattern == "1" and re.search(r"\)[*+{]|(?:[*+].*){4}", wanted):
                raise re.error("it could take very long to match")
            patterns = [re.compile(word, 0 if match_case == "1" else re.IGNORECASE) for word in words]
        except re.error as error:
            self.problems.append(Problem(f"The pattern of the group {key} was not used: {error}.", line))
        else:
            if patterns:
                self._by_keyword.append((key, field.lower(), patterns))

    def _read_bibdesk(self, plist: str, line: int) -> None:
        try:
            for group in plistlib.loads(plist.strip().encode(), fmt=plistlib.FMT_XML):
                self._add_members(self._declare(str(group["group name"]), None), str(group["keys"]).split(","))
        except (ExpatError, ValueError, LookupError, TypeError):
            self.problems.append(Problem("BibDesk's groups are damaged. Save the file from BibDesk again.", line))

    def _add_members(self, key: str, citekeys: Iterable[str]) -> None:
        for citekey in filter(None, map(str.strip, citekeys)):
            self._by_citekey[citekey.casefold()].append(key)


def file_folder(comments: Iterable[Block]) -> str:
    """The folder that JabRef was told holds this library's files."""
    return next((_unquoted(found[1])[0] for block in comments if (found := _JABREF_FOLDER.match(block.body))), "")


def _unquoted(text: str) -> list[str]:
    """JabRef's lists: parts end in a semicolon, a backslash quotes, and old versions break lines anywhere."""
    parts = re.findall(r"((?:\\.|[^;\\])*+)(?:;|\\?\Z)", text.replace("\n", ""))
    return [re.sub(r"\\(.)", r"\1", part) for part in parts]
