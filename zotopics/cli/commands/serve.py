from dataclasses import asdict
from pathlib import Path

import click

from zotopics.cli.output import json_option, print_json, say
from zotopics.door import Door
from zotopics.home import Home


@click.command("serve")
@click.option("--stop", is_flag=True, help="Stop the daemon that is running.")
@click.option("--attached", is_flag=True, help="For a parent program: print the secret, and stop when input closes.")
@click.option("--home", "folder", type=click.Path(path_type=Path), help="The home folder, instead of ZOTOPICS_HOME.")
@json_option
def command(stop: bool, attached: bool, folder: Path | None, as_json: bool) -> None:
    """Keep topics and tags up to date as the library changes."""
    home = Home(folder.expanduser().resolve()) if folder else Home.default()
    if stop:
        from zotopics.cli.launch import stop_daemon

        stopped = stop_daemon(home)
        if as_json:
            print_json({"stopped": stopped})
        else:
            say("Stopped." if stopped else "It was not running.")
        return

    from zotopics.daemon.server import serve

    def announce(door: Door, started: bool) -> None:
        facts = {"home": str(home.folder), **asdict(door), "started": started}
        if attached or as_json:
            print_json({name: value for name, value in facts.items() if attached or name != "secret"})
        elif started:
            say("zotopics is watching your library. `zotopics open` shows the pages; Ctrl-C stops it.")
        else:
            say(f"zotopics is running already, as process {door.pid}. `zotopics serve --stop` stops it.")

    serve(home, attached, announce)
