"""Time and memory of a whole process, as a user would start it."""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass

ZOTOPICS = [sys.executable, "-m", "zotopics"]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu: float
    megabytes: float

    def __str__(self):
        return f"{self.seconds:7.2f} s  {self.cpu:7.2f} CPU s  {self.megabytes:6.0f} MB"


def measure(command, home=None):
    """Runs the command to its end. Needs Linux or macOS."""
    environment = {**os.environ, **({"ZOTOPICS_HOME": str(home)} if home else {})}
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, env=environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            sys.exit(f"{command} failed:\n{output.read().decode()[-2000:]}")
    return Cost(
        seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    )
