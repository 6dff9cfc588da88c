"""A worker: runs the use cases it is sent, each in a thread, until its standard input closes."""

import logging
import os
import signal
import sys
import time
from importlib import import_module
from pathlib import Path
from threading import Event, Lock, Thread

import msgspec

from zotopics.daemon.calls import Cancelled, perform
from zotopics.daemon.messages import Cancel, Done, Message, Start, Step, as_line
from zotopics.daemon.pipes import take_input, take_output
from zotopics.home import Home

REPORT_EVERY = 0.1  # seconds
SWITCH_EVERY = 0.0001  # a search gives up the GIL for each row, and would wait 5 ms each time behind a sync


class Work:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._output, self._writing = take_output(), Lock()
        self._cancelled: dict[int, Event] = {}

    def receive(self, message: Start | Cancel) -> None:
        if isinstance(message, Start):
            self._cancelled[message.job] = Event()
            Thread(target=self._run, args=(message,)).start()
        elif cancelled := self._cancelled.get(message.job):
            cancelled.set()

    def _run(self, start: Start) -> None:
        last_step, last_time = "", 0.0

        def progress(step: str, done: int, total: int) -> None:
            nonlocal last_step, last_time
            if self._cancelled[start.job].is_set():
                raise Cancelled
            if step != last_step or time.monotonic() - last_time > REPORT_EVERY:
                last_step, last_time = step, time.monotonic()
                self._send(Step(start.job, step, int(done), int(total)))

        try:
            function = getattr(import_module(start.module), start.name)
            self._send(Done(start.job, perform(self._home, function, start.arguments, progress)))
        except BaseException:  # the daemon would wait for ever on a thread that ended without a reply
            logging.exception("%s ended without a reply", start.name)
            os._exit(1)
        del self._cancelled[start.job]

    def _send(self, message: Message) -> None:
        with self._writing:
            self._output.write(as_line(message))
            self._output.flush()


def main(folder: str, lane: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the whole group, and the daemon ends its workers
    logging.basicConfig(format="%(message)s")
    if lane == "slow" and sys.platform != "win32":
        os.nice(10)
    sys.setswitchinterval(SWITCH_EVERY)
    work = Work(Home(Path(folder)))
    for line in take_input():
        work.receive(msgspec.json.decode(line, type=Start | Cancel))
    os._exit(0)  # at once, with work under way too: the ledger and the journal are made to survive that


if __name__ == "__main__":
    main(*sys.argv[1:])
