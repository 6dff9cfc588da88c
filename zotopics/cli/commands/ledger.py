import sys
from pathlib import Path

import click

from zotopics.cli.calling import call
from zotopics.cli.output import count, json_option, print_json, say
from zotopics.records import is_zotero
from zotopics.service.library.citekeys import EntryRow, LedgerReport, ManuscriptCheck, check_manuscript, ledger_report


@click.command()
@click.option(
    "--check", "manuscripts", multiple=True, metavar="FILE", help="Check the citations of a .tex or .md file."
)
@click.option("--problems", "only_problems", is_flag=True, help="Leave out the list of entries.")
@json_option
def command(manuscripts: tuple[str, ...], only_problems: bool, as_json: bool) -> None:
    """List entries and citekeys, or check a manuscript.

    With --check it exits with 1 if a cited key is unknown, renamed, gone, or shared by different papers.
    """
    if manuscripts:
        check = call(check_manuscript, [str(Path(path).expanduser().absolute()) for path in manuscripts])
        print_json(check) if as_json else _show_check(check)
        sys.exit(1 if check.faults else 0)
    report = call(ledger_report)
    if as_json:
        print_json(report)
    elif report.entries or report.problems:
        _show_report(report, only_problems)
    else:
        say("The ledger is empty. Run `zotopics sync zotero` or `zotopics sync library.bib`.")


def _show_check(check: ManuscriptCheck) -> None:
    for fault in check.faults:
        say(f"{fault.file}:{fault.line}: {fault.citekey} {fault.message}")
    bad = len({fault.citekey for fault in check.faults})
    say(f"{count(check.cited, 'key')} cited, " + (f"{bad} to mend." if bad else "none to mend."))


def _show_report(report: LedgerReport, only_problems: bool) -> None:
    titles = {row.item: row.title for row in report.entries}
    sections = {
        "Entries": [] if only_problems else [_line(row) for row in report.entries],
        "Without a citekey": [_line(row) for row in report.without_key],
        "Clashing citekeys": [
            f"{clash.citekey}  since {clash.since[:10]}: " + " | ".join(titles[item] for item in clash.items)
            for clash in report.clashes
        ],
        "Renamed citekeys": [f"{key.citekey} became {key.became} on {key.date[:10]}" for key in report.renamed],
        "Vanished citekeys": [f"{key.citekey} on {key.date[:10]}" for key in report.vanished],
        "Duplicates": [
            f"{same[0].title}: " + ", ".join(row.citekey or _place(row.source, row.line) for row in same)
            for same in report.duplicates
        ],
        "Problems": [f"{_place(problem.source, problem.line)}: {problem.message}" for problem in report.problems],
    }
    for heading, lines in sections.items():
        if lines:
            say("\n  ".join([f"{heading} ({len(lines):,})", *lines]) + "\n")
    keys = {row.citekey for row in report.entries if row.citekey}
    entries = count(len(report.entries), "entry", "entries")
    say(f"{entries}, {count(len(titles), 'item')}, {count(len(keys), 'citekey')}.")


def _line(row: EntryRow) -> str:
    status = "" if row.status == "present" else f", {row.status}"
    about = f"{_place(row.source, row.line)}, {row.text}{status}"
    return f"{row.citekey or '(no key)':28} {row.title or '(no title)'}  [{about}]"


def _place(source: str, line: int | None) -> str:
    name = source if is_zotero(source) else Path(source).name
    return f"{name}:{line}" if line else name
