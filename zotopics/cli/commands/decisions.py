from pathlib import Path

import click
import msgspec

from zotopics.cli.calling import call
from zotopics.cli.output import count, json_option, print_json, say
from zotopics.errors import UserError
from zotopics.service.decisions import export_decisions, import_decisions

SHOWN = 5


@click.group("decisions")
def command() -> None:
    """Carry your decisions to another computer, or keep a copy."""


@command.command("export")
@click.argument("file", type=click.Path(path_type=Path), required=False)
@json_option
def export(file: Path | None, as_json: bool) -> None:
    """Write your decisions to a new FILE, or to standard output."""
    decisions = call(export_decisions)
    if file is None:
        print_json(decisions)
        return
    try:
        with file.expanduser().open("xb") as stream:
            stream.write(msgspec.json.format(msgspec.json.encode(decisions)))
    except OSError as error:
        raise UserError(f"{file} cannot be written: {error.strerror}.", "Give the name of a new file.") from error
    print_json({"file": str(file)}) if as_json else say(f"Your decisions are in {file}.")


@command.command("import")
@click.argument("file", type=click.Path(path_type=Path))
@json_option
def import_(file: Path, as_json: bool) -> None:
    """Add the decisions in FILE to yours. Where they differ, yours stand."""
    imported = call(import_decisions, str(file.expanduser().resolve()))
    if as_json:
        print_json(imported)
        return
    say(f"Applied {count(sum(imported.applied.values()), 'decision')}.")
    if imported.missing:
        say(f"This library lacks {count(len(imported.missing), 'paper')} that the file names, such as:")
        for title in imported.missing[:SHOWN]:
            say(f"  {title}")
