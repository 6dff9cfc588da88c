"""zotopics with short waits, and with the sample use cases."""

import os

import tests.daemon.samples  # noqa: F401
from zotopics.cli.main import main
from zotopics.daemon import automatic, jobs, watches, workers

automatic.FIRST_RETRY = 0.3
automatic.FOLLOW_UP_SECONDS = 0.3
jobs.GRACE_SECONDS = 0.5
watches.POLL_SECONDS = 0.3
watches.SETTLE_SECONDS = 0.3
workers.IDLE_SECONDS = float(os.environ.get("IDLE_SECONDS", workers.IDLE_SECONDS))

main()
