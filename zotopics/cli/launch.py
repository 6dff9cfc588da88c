"""Starting and stopping a daemon that outlives the command."""

import os
import subprocess
import sys
import tempfile
import time

from zotopics.cli.remote import request
from zotopics.door import Door, daemon_lock, find_door
from zotopics.errors import UserError
from zotopics.home import Home

PATIENCE = 60  # seconds
SERVE = ("-P", "-m", "zotopics", "serve")


def start_daemon(home: Home) -> Door:
    """The door of the daemon that runs, which is started if there is none."""
    if door := find_door(home):
        return door
    home.create()
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with tempfile.TemporaryFile() as messages:
        process = subprocess.Popen(
            [sys.executable, *SERVE],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=messages,
            cwd=home.folder,
            env={**os.environ, "ZOTOPICS_HOME": str(home.folder)},
            start_new_session=True,
            creationflags=flags,
        )
        deadline = time.monotonic() + PATIENCE
        while not (door := find_door(home)):
            if process.poll() or time.monotonic() > deadline:
                messages.seek(0)
                said = messages.read().decode(errors="replace").strip()
                raise UserError("The daemon did not start.", said or "Run `zotopics serve` to see why.")
            time.sleep(0.05)
    return door


def stop_daemon(home: Home) -> bool:
    """Returns once it has stopped. False if none was running."""
    from filelock import Timeout

    if not (door := find_door(home)):
        return False
    request(door, "POST", "/stop")
    try:
        with daemon_lock(home).acquire(timeout=PATIENCE):
            return True
    except Timeout as error:
        raise UserError("The daemon does not stop.", f"End the process with id {door.pid}.") from error
