import subprocess
import sys

import pytest

from tests.daemon.fixtures import ROOT
from tests.writeback.machine import explore


def test_the_write_rules_hold_whatever_happens():
    explore()


@pytest.mark.skipif(sys.platform == "win32", reason="needs fork and SIGKILL")
def test_a_few_kills_and_three_processes_at_once():
    """In a process of its own, which has no threads of other tests to fork."""
    subprocess.run([sys.executable, "-m", "tests.bench.kills", "4"], cwd=ROOT, check=True, timeout=600)
