"""Results go to standard output; progress, questions and messages go to standard error."""

import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, NoReturn

import click
import msgspec

from zotopics.errors import UserError
from zotopics.progress import Progress, silent

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def plain(text: object) -> str:
    """Library text must not steer the terminal."""
    return _CONTROL.sub(" ", str(text))


def count(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def print_json(result: object) -> None:
    click.echo(msgspec.json.encode(result).decode())


def say(text: str = "") -> None:
    """A line of the result."""
    click.echo(plain(text))


def tell(text: str) -> None:
    """A message beside the result."""
    click.echo(plain(text), err=True)


def fail(error: UserError) -> NoReturn:
    click.echo(f"{click.style(plain(error.problem), fg='red')}\n{plain(error.remedy)}", err=True)
    sys.exit(1)


def agrees(question: str) -> bool:
    """Without a terminal nothing prompts, and the question stays open."""
    return sys.stdin.isatty() and sys.stderr.isatty() and click.confirm(plain(question), err=True)


def show(renderable: "RenderableType") -> None:
    """Prints a rich tree or table. Strings in it are text, never markup."""
    _console().print(renderable)


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich.table import Table

    table = Table(box=None, pad_edge=False)
    for heading in headings:
        table.add_column(heading, overflow="fold")
    for row in rows:
        table.add_row(*(plain(cell) for cell in row))
    show(table)


@contextmanager
def progress_bars() -> Iterator[Progress]:
    """A bar for the step under way, if someone is watching."""
    if not sys.stderr.isatty():
        yield silent
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (bars.TextColumn("{task.description}", markup=False), bars.BarColumn(), bars.TaskProgressColumn())
    with bars.Progress(*columns, bars.TimeRemainingColumn(), console=Console(stderr=True), transient=True) as display:

        def report(step: str, done: int, total: int) -> None:
            if not display.tasks or display.tasks[0].description != plain(step):
                for task in display.task_ids:
                    display.remove_task(task)
                display.add_task(plain(step), total=None)
            display.update(display.task_ids[0], completed=done, total=total or None)

        yield report


@cache
def _console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False)
