"""A resting daemon holds no memory that it has freed."""

import platform

import psutil
import pytest

from zotopics.daemon.memory import give_back


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc keeps it")
def test_memory_freed_between_lasting_objects_goes_back():
    blocks = [b"x" * size for size in [50_000] * 1000]
    del blocks[::2]
    before = psutil.Process().memory_info().rss
    give_back()
    assert before - psutil.Process().memory_info().rss > 10 * 2**20
