"""The citekeys that a LaTeX or Markdown manuscript cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from zotopics.errors import UserError
from zotopics.textfile import read_text

LIMIT_MB = 20
LATEX = {".tex", ".ltx", ".latex", ".rnw", ".tikz"}
MARKDOWN = {".md", ".markdown", ".qmd", ".rmd", ".txt"}

_LATEX_IGNORED = re.compile(
    r"(?P<kept>\\[\\%])|%[^\n]*|\\verb\*?(?P<mark>[^\w\s])[^\n]*?(?P=mark)|\\(?:url|href)\{[^{}\n]*\}"
    r"|\\begin\{(?P<name>[vV]erbatim\*?|lstlisting|minted|comment)\}.*?(?:\\end\{(?P=name)\}|\Z)",
    re.DOTALL,
)
_CITE = re.compile(r"\\([A-Za-z]{0,20}[Cc]ite[A-Za-z]{0,20}|(?:text|block|hybridblock)cquote|bibentry)(?![A-Za-z])\*?")
_NO_KEYS = re.compile(
    r"cite(?:text|style|reset|form|left|right|mid|punct|dash|color|indextrue|indexfalse|trackertrue|trackerfalse)"
    r"|(?:set|Declare|At|On|new|mk|ifc|Multi).*|.*(?:[Dd]elim|[Ff]ont|setup)"
)
_NOTES = re.compile(r"(?:\s*(?:\[(?:[^\]\[{}]|\{[^{}]*\}|\[[^\]\[]*\]){0,2000}\]|\([^()]{0,2000}\)|<[^<>]{0,2000}>))*")
_ARGUMENT = re.compile(r"\s*\{([^{}]*)\}")
_INCLUDE = re.compile(r"\\(?:input|include|subfile)\s*\{([^{}]+)\}|\\(?:sub)?import\*?\s*\{([^{}]*)\}\s*\{([^{}]+)\}")

_MARKDOWN_IGNORED = re.compile(
    r"^[ ]{0,3}(?P<fence>`{3,}|~{3,}).*?(?:^[ ]{0,3}(?P=fence)|\Z)|<!--.*?(?:-->|\Z)|``[^\n]*?``|`[^`\n]*`"
    r"|\]\([^()\n]*\)|\bhttps?://\S+|\\@",
    re.DOTALL | re.MULTILINE,
)
_PANDOC = re.compile(r"(?<![\w.@/])@(?:\{([^{}\s]+)\}|(\w+(?:[:.#$%&+?<>~/-]\w+)*))")
_EXAMPLE = re.compile(r"^\(@([\w-]+)\) ", re.MULTILINE)  # a numbered example's label, not a key
# Quarto and pandoc-crossref refer to figures and sections with the same sign.
_CROSS_REFERENCE = re.compile(r"(?:fig|tbl|eq|sec|lst|thm|lem|cor|prp|def|exm|exr)[:-]", re.IGNORECASE)


@dataclass(frozen=True)
class Citation:
    citekey: str
    file: str
    line: int


def read_citations(path: Path) -> list[Citation]:
    """In a LaTeX manuscript, also those of the files that it includes."""
    if path.suffix.lower() in MARKDOWN:
        text = _blank(_MARKDOWN_IGNORED, read_text(path, LIMIT_MB))
        return _located([*_pandoc_keys(text), *_latex_keys(text)], text, path)
    if path.suffix.lower() in LATEX:
        return list(_latex_citations(path, path.parent, set()))
    raise UserError(f"{path.name} is not a LaTeX or Markdown file.", "Give the manuscript's .tex or .md file.")


def _latex_citations(path: Path, root: Path, seen: set[Path]) -> Iterator[Citation]:
    seen.add(path.resolve())
    text = _blank(_LATEX_IGNORED, read_text(path, LIMIT_MB))
    yield from _located(list(_latex_keys(text)), text, path)
    for match in _INCLUDE.finditer(text):
        name = (match[1] or f"{match[2] or '.'}/{match[3]}").strip()
        places = (folder / (name + ending) for folder in (root, path.parent) for ending in (".tex", ""))
        included = next((place for place in places if place.is_file()), None)
        if included and included.suffix.lower() in LATEX and included.resolve() not in seen:
            yield from _latex_citations(included, root, seen)


def _latex_keys(text: str) -> Iterator[tuple[int, str]]:
    for command in _CITE.finditer(text):
        if _NO_KEYS.fullmatch(command[1]):
            continue
        arguments = _arguments(text, command.end(), most=100 if command[1].endswith("cites") else 2)
        if "volcite" in command[1].lower():  # the volume comes before each key
            arguments = arguments[1::2]
        elif not command[1].endswith("cites"):
            arguments = arguments[:1]
        for argument in arguments:
            for key in re.finditer(r"[^,\s](?:[^,]*[^,\s])?", argument[1]):
                if key[0] != "*" and not key[0].startswith(("#", "\\")):  # all entries, or a macro's parameter
                    yield argument.start(1) + key.start(), key[0]


def _arguments(text: str, position: int, most: int) -> list[re.Match[str]]:
    """The groups in braces that follow, without the page numbers and notes between them."""
    found: list[re.Match[str]] = []
    while len(found) < most and (notes := _NOTES.match(text, position)):
        argument = _ARGUMENT.match(text, notes.end())
        if not argument:
            break
        found.append(argument)
        position = argument.end()
    return found


def _pandoc_keys(text: str) -> Iterator[tuple[int, str]]:
    examples = set(_EXAMPLE.findall(text))
    for match in _PANDOC.finditer(text):
        key = match[1] or match[2]
        if key not in examples and not _CROSS_REFERENCE.match(key):
            yield match.start(), key


def _blank(ignored: re.Pattern[str], text: str) -> str:
    """Comments and code are taken out, and their line ends stay so that line numbers hold."""
    return ignored.sub(lambda match: match.groupdict().get("kept") or " " + "\n" * match[0].count("\n"), text)


def _located(keys: list[tuple[int, str]], text: str, path: Path) -> list[Citation]:
    citations, line, last = [], 1, 0
    for position, key in sorted(keys):
        line, last = line + text.count("\n", last, position), position
        citations.append(Citation(key, str(path), line))
    return citations
