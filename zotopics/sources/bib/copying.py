"""Entries of a .bib file as they stand in it, for copying to another."""

from collections.abc import Iterable
from pathlib import Path

from zotopics.sources.bib import LIMIT_MB
from zotopics.sources.bib.blocks import Block, split
from zotopics.sources.bib.fields import parse_fields, split_citekey
from zotopics.textfile import read_text


class Original:
    """Citekeys are given in lower case, as BibTeX compares them."""

    def __init__(self, path: Path) -> None:
        blocks = [block for block in split(read_text(path, LIMIT_MB)) if isinstance(block, Block) and _whole(block)]
        self.macros = [_text(block) for block in blocks if block.kind in ("string", "preamble")]
        self._entries: dict[str, Block] = {}
        for block in blocks:
            if block.kind not in ("string", "preamble", "comment"):
                self._entries.setdefault((split_citekey(block.body)[0] or "").lower(), block)

    def text(self, citekey: str) -> str | None:
        """None if it is gone, or so broken that it would spoil the entries after it."""
        return _text(self._entries[citekey]) if citekey in self._entries else None

    def parents(self, citekeys: Iterable[str]) -> dict[str, str]:
        """The entries that these take fields from, and their text."""
        found, waiting = {}, [key for key in citekeys if key in self._entries]
        for key in waiting:
            if "crossref" in (lower := self._entries[key].body.lower()) or "xdata" in lower:
                values = parse_fields(split_citekey(self._entries[key].body)[1], {}).values
                for name in f"{values.get('crossref', '')},{values.get('xdata', '')}".lower().split(","):
                    if (parent := name.strip()) and parent in self._entries and parent not in found:
                        found[parent] = _text(self._entries[parent])
                        waiting.append(parent)
        return found


def _whole(block: Block) -> bool:
    return block.closed and block.body.count("{") == block.body.count("}")


def _text(block: Block) -> str:
    return f"@{block.kind}{{{block.body}}}"
