"""Cuts a .bib file into its @blocks, so that a broken one costs only itself."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from zotopics.records import Problem

DEEPEST = 100  # braces inside braces
MOST_QUOTED = 10  # entries quoted inside one entry's fields; more means that a brace was left open

FIELD_NAME = r"""[^\s\0-\x1f=,{}"#%()@][^=,{}"#%\n]{0,80}"""  # Scopus and Web of Science put spaces in them

# EndNote may write its own types, such as "Journal Article".
_HEAD = r"@[ \t]*(?P<kind>[A-Za-z][\w-]{0,40}(?:(?<!(?i:comment)) [A-Z][a-z]{1,20}(?=\{))?)\s{0,80}(?P<opener>[{(])"
_LINE_START = r"^[ \t\ufeff]*"  # files that were joined keep their byte-order marks
_NEXT_ENTRY = re.compile(_LINE_START + _HEAD, re.MULTILINE)
_BETWEEN_BLOCKS = re.compile(
    rf"%.*|(?<!\w){_HEAD}"
    rf"|(?P<no_brace>{_LINE_START}@(?![ \t]*[\w-]+\s*[{{(]|(?i:comment))\w*)"
    rf"|(?P<no_at>^(?:[A-Za-z]+\{{[^\n{{}}]*,[ \t]*+\n\s*+\w++\s*+=|[ \t]*＠[A-Za-z]+\{{))",
    re.MULTILINE,
)
_MARKS = re.compile(rf"[{{}}]|\n[ \t\ufeff]*(?=%|{_HEAD})")
_MARKS_IN_PARENTHESES = re.compile(rf'[()"]|{_MARKS.pattern}')
# Nearly every block: shallow braces, and no line that starts with % or @. One match spares a step for each brace.
_TEXT = r"[^{}\n]++|\n(?![ \t\ufeff]*+[%@])"
_PLAIN = re.compile(rf"(?:{_TEXT}|\{{(?:{_TEXT}|\{{(?:{_TEXT})*+\}})*+\}})*+\}}")
_MORE_FIELDS = re.compile(r"[^\n@%]*\n\s*[\w-]+\s*=|\s*,\s*[\w-]+\s*=")


@dataclass(frozen=True, slots=True)
class Block:
    kind: str  # in lower case
    body: str  # between the outer braces
    line: int
    closed: bool = True
    cut_off: bool = False  # the file ends inside it


def split(text: str) -> Iterator[Block | Problem]:
    """The blocks in order, and a problem for whatever looks like an entry and is not one."""
    position, line, counted = 0, 1, 0
    while found := _BETWEEN_BLOCKS.search(text, position):
        line += text.count("\n", counted, found.start())
        counted, position = found.start(), found.end()
        if found["kind"]:
            block, position = _block(text, found, line)
            yield block
        elif found["no_brace"] and not text[position : position + 80].strip():
            yield Block(found["no_brace"].strip("@ \t").lower(), "", line, closed=False, cut_off=True)
        elif found["no_brace"]:
            yield Problem(f"{found['no_brace'].strip()} is not followed by a {{, so it was not read.", line)
        elif found["no_at"]:
            yield Problem("An entry without its @ counts as a comment, so it was not read.", line)


def _block(text: str, head: re.Match[str], line: int) -> tuple[Block, int]:
    """The block that `head` opens, and where the text goes on after it."""
    kind, start = head["kind"].lower(), head.end()
    end = _closer(text, start, head["opener"], is_comment=kind == "comment")
    if end is not None and (kind == "comment" or not _MORE_FIELDS.match(text, end + 1)):
        return Block(kind, text[start:end], line), end + 1
    following = _NEXT_ENTRY.search(text, start)
    stop = following.start() if following else len(text)
    body = text[start:stop].rstrip()
    if re.search(r"\n[})]\Z", body[-2:]):  # it has its own closing line: the odd brace is in a field
        return Block(kind, body[:-1], line, cut_off=not following and end is None), stop
    return Block(kind, body, line, closed=False, cut_off=not following), stop


def _closer(text: str, start: int, opener: str, is_comment: bool) -> int | None:
    """Where the block closes, if it does so before the next entry begins."""
    if opener == "{" and (plain := _PLAIN.match(text, start)):
        return plain.end() - 1
    depth = parentheses = quoted_entries = skip_to = 0
    in_quotes = False
    for found in (_MARKS if opener == "{" else _MARKS_IN_PARENTHESES).finditer(text, start):
        if found.start() < skip_to:
            continue
        mark = found[0][0]
        if mark == "{":
            depth += 1
            if depth > DEEPEST:
                return None
        elif mark == "}":
            depth -= 1
            if depth < 0:
                return found.start()
        elif mark == "\n":
            if is_comment:
                continue
            if found["kind"]:
                quoted_entries += 1
                if depth == 0 or quoted_entries > MOST_QUOTED:
                    return None
            elif depth == 0:  # a field that is commented out
                skip_to = text.find("\n", found.end())
        elif depth == 0 and mark == '"':
            in_quotes = not in_quotes
        elif depth == 0 and not in_quotes:
            parentheses += 1 if mark == "(" else -1
            if parentheses < 0:
                return found.start()
            if parentheses > DEEPEST:
                return None
    return None
