"""Finds the command that was asked for, and turns errors into messages."""

import importlib
import inspect
import io
import pkgutil
import sys

import click

from zotopics import __version__
from zotopics.cli import commands
from zotopics.cli.output import fail
from zotopics.errors import UserError
from zotopics.home import Home


class Commands(click.Group):
    """Imports only the command that runs, which keeps the start quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules(commands.__path__))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = importlib.import_module(f"{commands.__name__}.{cmd_name}").command
        command.short_help = inspect.cleandoc(command.help or "").partition("\n\n")[0]  # wrapped, not cut off
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except UserError as error:
            fail(error)


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="zotopics")
@click.option("--demo", is_flag=True, help="Work on the example of `zotopics demo` instead of your library.")
def cli(demo: bool) -> None:
    """Find the topics of your Zotero library or .bib files, and write them back as tags.

    New here? Try `zotopics demo`, then `zotopics sync zotero` or `zotopics sync library.bib`.
    """
    if demo:
        Home.default().demo.make_default()


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")  # pipes on Windows default to a legacy code page
    cli(prog_name="zotopics")
