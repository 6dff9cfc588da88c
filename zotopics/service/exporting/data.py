"""JSON for scripts, and CSV for spreadsheets."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import msgspec

from zotopics.service.exporting.gathering import Findings

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def clusters(findings: Findings) -> str:
    topics = [
        msgspec.to_builtins(portrait.summary.topic)
        | {
            "gloss": portrait.summary.gloss,
            "summary": portrait.summary.sentences,
            "sources": portrait.summary.sources,
            "collections": portrait.summary.collections,
            "trend": portrait.trend and portrait.trend.course.mark,
            "items": [row.item for row in portrait.listed.items if row.member],
        }
        for portrait in findings.portraits.values()
    ]
    outliers = [msgspec.to_builtins(row.item) | {"why": row.why} for row in findings.outliers.items]
    return _json(findings, themes=findings.overview.themes, topics=topics, outliers=outliers)


def affinities(findings: Findings) -> str:
    topics = [{"id": topic.id, "label": topic.label} for topic in findings.overview.topics]
    return _json(findings, topics=topics, items=findings.overview.items)


def topics_table(findings: Findings) -> str:
    themes, rows = {theme.id: theme.label for theme in findings.overview.themes}, []
    for portrait in findings.portraits.values():
        topic, mark = portrait.summary.topic, portrait.trend and portrait.trend.course.mark
        theme, terms = themes.get(topic.theme or 0), ", ".join(topic.terms)
        rows.append((topic.id, topic.label, theme, topic.size, topic.tag, topic.tagged, mark, terms))
    return _csv(findings, ("id", "topic", "theme", "items", "tag", "tagged", "trend", "terms"), rows)


def items_table(findings: Findings) -> str:
    themes, rows = {theme.id: theme.label for theme in findings.overview.themes}, []
    for row in findings.overview.items:
        if item := findings.items.get(row.id):
            topic = findings.portraits[row.topic].summary.topic if row.topic else None
            strength = next((each.affinity for each in row.affinities if each.topic == row.topic), None)
            where = (topic.label, themes.get(topic.theme or 0), strength) if topic else (None,) * 3
            about = (row.citekey, row.title, " and ".join(item.authors), item.year, row.source)
            rows.append((row.id, *about, *where, ", ".join(row.tags), row.why))
    headings = ("id", "citekey", "title", "authors", "year", "source", "topic", "theme", "affinity", "tags", "outlier")
    return _csv(findings, headings, rows)


def _json(findings: Findings, **parts: object) -> str:
    return msgspec.json.format(msgspec.json.encode(msgspec.to_builtins(findings.origin) | parts), indent=1).decode()


def _csv(findings: Findings, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """CSV has no comments, so how the topics were found stands in a last column, in the first row."""
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow([*headings, "made_with"])
    origin = f"{findings.origin.line} {findings.origin.stability_note}"
    writer.writerows([*map(_cell, row), "" if place else _cell(origin)] for place, row in enumerate(rows))
    return "\ufeff" + text.getvalue()  # by which Excel knows UTF-8


def _cell(value: object) -> object:
    """A spreadsheet would run text that starts like a formula. Some cut at semicolons, so each part counts."""
    if not isinstance(value, str):
        return value
    return ";".join(f"'{part}" if _FORMULA.match(part) else part for part in _CONTROL.sub(" ", value).split(";"))
