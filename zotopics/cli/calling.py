"""How a command runs a use case."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from zotopics.cli.output import progress_bars, tell
from zotopics.home import Home
from zotopics.service.app import App, open_app

P = ParamSpec("P")
R = TypeVar("R")


def call(use_case: Callable[Concatenate[App, P], R], *args: P.args, **kwargs: P.kwargs) -> R:
    """Paths among the arguments must be absolute, since the daemon may run it from another folder."""
    with progress_bars() as progress, open_app(Home.default(), progress) as app:
        result = use_case(app, *args, **kwargs)
    for note in app.notes:
        tell(note)
    return result
