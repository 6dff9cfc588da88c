"""Libraries for benchmarks: gzipped JSON lines, one paper each. docs/figures/README.md gives the fields."""

import gzip
import json
import re
from pathlib import Path


def load(path):
    """The papers that have a title, each with a `key`."""
    with gzip.open(path, "rt", encoding="utf-8") as file:
        papers = [paper for line in file if (paper := json.loads(line))["title"].strip()]
    return [{**paper, "key": f"paper{number}"} for number, paper in enumerate(papers)]


def write_bib(papers, path):
    Path(path).write_text("\n".join(map(_entry, papers)), encoding="utf-8")
    return Path(path)


def write_filed(papers, path):
    """With four in five of the papers in their collections, as JabRef's groups."""
    groups = {
        paper["key"]: ", ".join(re.sub(r"\W+", " ", name) for name in paper["collections"])
        for number, paper in enumerate(papers)
        if number % 5
    }
    text = write_bib(papers, path).read_text(encoding="utf-8")
    text = re.sub(r"^@article\{(\w+),$", lambda m: f"{m[0]} groups = {{{groups.get(m[1], '')}}},", text, flags=re.M)
    path.write_text(text, encoding="utf-8")
    return path


def _entry(paper):
    fields = {
        "title": paper["title"],
        "author": " and ".join(paper["authors"]),
        "journal": paper["venue"],
        "year": str(paper["year"] or ""),
        "abstract": paper["abstract"],
    }
    body = "".join(f"  {name} = {{{_latex(text)}}},\n" for name, text in fields.items() if text)
    return f"@article{{{paper['key']},\n{body}}}\n"


def _latex(text):
    return re.sub(r"[#$%&_]", r"\\\g<0>", re.sub(r"[\s{}\\^~]+", " ", text).strip())
