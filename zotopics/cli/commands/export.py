from pathlib import Path

import click

from zotopics.cli.calling import call
from zotopics.cli.listing import collection_option
from zotopics.cli.output import count, json_option, print_json, say
from zotopics.service.exploring.export import export


@click.command("export")
@click.argument("folder", metavar="DIR")
@collection_option
@json_option
def command(folder: str, collection: str | None, as_json: bool) -> None:
    """Write a report, JSON, Markdown, CSV and a .bib for each topic to DIR.

    It replaces only files that an earlier export wrote and that you have not changed.
    """
    done = call(export, folder if folder.startswith("~") else str(Path(folder).absolute()), collection)
    print_json(done) if as_json else say(f"Wrote {count(len(done.files), 'file')}. The report is {done.report}")
