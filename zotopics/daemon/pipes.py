"""The standard streams as a line to the parent process."""

import os
from typing import BinaryIO


def take_input() -> BinaryIO:
    """Standard input for one reader. On Windows a pending read on the real one stalls libraries as they load."""
    private = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    return private


def take_output() -> BinaryIO:
    """Standard output, for one writer alone. Whatever a library prints goes to standard error instead."""
    private = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return private
