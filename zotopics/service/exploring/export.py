"""Writing what was found to a folder: a report, and files for other programs."""

from dataclasses import dataclass
from pathlib import Path

from zotopics.errors import UserError
from zotopics.ledger.sources import load_sources
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.exploring.mapping import draw_map

REPORT = "report.html"


@dataclass(frozen=True)
class Exported:
    report: str
    files: list[str]  # within the folder


@use_case(Lane.SLOW)
def export(app: App, folder: str, collection: str | None = None) -> Exported:
    """Writes a report, JSON, Markdown, CSV and a .bib for each topic. It replaces only what an earlier export wrote."""
    from zotopics.service.exporting import bibs, data, documents
    from zotopics.service.exporting.folder import Destination
    from zotopics.service.exporting.gathering import gather

    destination = Destination(folder, [Path(source) for source in load_sources(app.ledger) if not is_zotero(source)])
    destination.check([REPORT])  # before the slow part
    draw_map(app)
    findings = gather(app, collection)
    if not findings.overview.topics:
        raise UserError("There are no topics to export.", "Run `zotopics sync` first, or choose another collection.")
    files = {
        REPORT: documents.report(findings),
        "clusters.md": documents.markdown(findings),
        "clusters.json": data.clusters(findings),
        "affinities.json": data.affinities(findings),
        "topics.csv": data.topics_table(findings),
        "items.csv": data.items_table(findings),
        **bibs.topic_bibs(app, findings),
    }
    destination.write(files)
    return Exported(str(destination.folder / REPORT), list(files))
