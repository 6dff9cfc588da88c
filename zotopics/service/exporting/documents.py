"""The report and the Markdown file. The report has no script, and asks the network for nothing."""

import re
from dataclasses import dataclass
from statistics import median

from jinja2 import Environment, PackageLoader, StrictUndefined, select_autoescape

from zotopics.service.exploring.mapping import LibraryMap
from zotopics.service.exporting.gathering import Findings, Portrait
from zotopics.service.topics.browsing import ItemBrief

WIDTH, HEIGHT, MARGIN = 1000, 620, 40
LABELS, LETTER, LINE = 36, 7.2, 17  # the most names on the map, and about how wide and high their letters are
COLOURS = 10


@dataclass(frozen=True)
class Section:
    label: str
    colour: int | None
    portraits: list[Portrait]


@dataclass(frozen=True)
class Picture:
    radius: float
    paths: dict[int | None, str]  # by colour; each dot is a line of no length, with round ends
    labels: list[tuple[int, str, int, int]]  # topic, label, x, y


def report(findings: Findings) -> str:
    return _render("report.html", findings, picture=_picture(findings.map), width=WIDTH, height=HEIGHT)


def markdown(findings: Findings) -> str:
    def cited(item: ItemBrief) -> str:
        """In Pandoc's way. An item without a citekey is named by its author and year."""
        if not (key := findings.citekeys.get(item.id)) or "<" in key:
            return f"({_escaped(_byline(item) or item.title)})"
        return f"[@{key}]" if re.fullmatch(r"\w+([:./-]\w+)*", key) else f"[@{{{key}}}]"

    return _render("clusters.md", findings, cited=cited)


def _render(name: str, findings: Findings, **values: object) -> str:
    templates = Environment(
        loader=PackageLoader(__package__ or "", "."),
        autoescape=select_autoescape(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"md": _escaped, "byline": _byline, "curve": _curve, "number": "{:,}".format}
    themes = [(theme.id, theme.label, place % COLOURS) for place, theme in enumerate(findings.overview.themes)]
    sections = [
        Section(label, colour, portraits)
        for theme, label, colour in [*themes, (None, "Your own topics", None)]
        if (portraits := [each for each in findings.portraits.values() if each.summary.topic.theme == theme])
    ]
    return templates.get_template(name).render(vars(findings), sections=sections, **values)


def _picture(atlas: LibraryMap) -> Picture:
    xs, ys = [dot[1] for dot in atlas.points] or [0], [dot[2] for dot in atlas.points] or [0]
    middle = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
    scale = min((WIDTH - 4 * MARGIN) / (max(xs) - min(xs) or 1), (HEIGHT - MARGIN) / (max(ys) - min(ys) or 1))
    dots: dict[int | None, list[tuple[float, float]]] = {}
    for _, x, y, topic, *_ in atlas.points:
        dots.setdefault(topic, []).append((WIDTH / 2 + (x - middle[0]) * scale, HEIGHT / 2 + (y - middle[1]) * scale))
    places = {theme.id: place % COLOURS for place, theme in enumerate(atlas.themes)}
    colours = {topic.id: places.get(topic.theme or 0) for topic in atlas.topics}
    picture = Picture(round(min(5, max(0.8, 110 / len(xs) ** 0.5)), 1), {}, [])
    for topic, points in dots.items():
        colour = colours.get(topic or 0)
        picture.paths[colour] = picture.paths.get(colour, "") + "".join(f"M{x:.1f} {y:.1f}h0" for x, y in points)
    for row in (row for row in atlas.topics if row.id in dots and len(picture.labels) < LABELS):
        x, y = (round(median(values)) for values in zip(*dots[row.id], strict=True))
        label = row.label if len(row.label) <= 32 else f"{row.label[:30].rstrip()}…"
        apart = (
            abs(y - at_y) > LINE or abs(x - at_x) > LETTER * len(label + other) / 2
            for _, other, at_x, at_y in picture.labels
        )
        if all(apart):
            picture.labels.append((row.id, label, x, y))
    return picture


def _curve(shares: list[float]) -> str:
    """Points in a box of 120 by 28."""
    top = max(shares) or 1
    return " ".join(
        f"{120 * step / (len(shares) - 1):.1f},{27 - 25 * share / top:.1f}" for step, share in enumerate(shares)
    )


def _byline(item: ItemBrief) -> str:
    return f"{item.author.partition(',')[0]} {item.year or ''}".strip()


def _escaped(text: str) -> str:
    """So that library text becomes no link, markup or citation."""
    return re.sub(r"[\\`*_\[\]<>#@|~^$&{}]", r"\\\g<0>", " ".join(text.split()))
