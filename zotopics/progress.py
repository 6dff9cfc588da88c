"""How long work reports to whoever waits for it."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Takes a step's name, how much of it is done, and its total (0 if unknown). May raise to cancel the work."""


def silent(step: str, done: int, total: int) -> None:
    """Progress that nobody watches."""
