"""How a command runs a use case: in the daemon if one is running, else in this process."""

from collections.abc import Callable
from contextlib import suppress
from typing import Concatenate, ParamSpec, TypeVar

from zotopics import __version__
from zotopics.cli.output import progress_bars, tell
from zotopics.door import find_door
from zotopics.errors import UserError
from zotopics.home import Home
from zotopics.progress import Progress
from zotopics.service.app import App, open_app
from zotopics.service.backups import back_up

P = ParamSpec("P")
R = TypeVar("R")


def call(use_case: Callable[Concatenate[App, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Paths among the arguments must be absolute, since the daemon may run it from another folder."""
    with progress_bars() as progress:
        result, notes = _run(Home.default(), progress, use_case, *args, **kwargs)
    for note in notes:
        tell(note)
    return result


def _run(
    home: Home, progress: Progress, use_case: Callable[Concatenate[App, P], R], /, *args: P.args, **kwargs: P.kwargs
) -> tuple[R, list[str]]:
    door = find_door(home)
    if door and door.version == __version__:
        from zotopics.cli.remote import NotTakenError, call_daemon

        with suppress(NotTakenError):
            return call_daemon(door, use_case, args, kwargs, progress)
    with open_app(home, progress) as app:
        result = use_case(app, *args, **kwargs)
    try:
        with open_app(home, progress) as afterwards:
            back_up(afterwards)
    except UserError as error:  # the work itself is done
        app.notes.append(f"The ledger could not be backed up. {error}")
    return result, app.notes
