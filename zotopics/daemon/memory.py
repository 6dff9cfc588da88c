"""Giving freed memory back. glibc keeps it, for each thread apart, which would be a third of a resting daemon."""

import ctypes
import platform

REST_SECONDS = 2.0


def give_back() -> None:
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
