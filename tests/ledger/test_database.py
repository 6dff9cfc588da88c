import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest

from zotopics.errors import UserError
from zotopics.ledger.database import FORMATS, format_of, open_ledger
from zotopics.ledger.state import get_state, set_state


@pytest.fixture
def later_formats(tmp_path, home):
    """Saves a value in today's format, and gives a function that adds a later one."""
    with closing(open_ledger(home.ledger)) as ledger:
        set_state(ledger, "decision", "kept")
        number = format_of(ledger) + 1

    def add(sql):
        formats = shutil.copytree(FORMATS, tmp_path / "formats")
        (formats / str(number)).mkdir()
        (formats / str(number) / "change.sql").write_text(sql)
        return formats

    return add


def test_a_migration_keeps_the_data_and_a_backup(home, later_formats):
    with closing(open_ledger(home.ledger, later_formats("ALTER TABLE state ADD COLUMN note TEXT;\n"))) as ledger:
        assert ledger.execute("SELECT value, note FROM state").fetchall() == [('"kept"', None)]
    [backup] = home.folder.glob("ledger.format*.sqlite")
    with closing(open_ledger(backup)) as ledger:
        assert get_state(ledger, "decision", str) == "kept"


def test_a_failed_migration_changes_nothing(home, later_formats):
    with pytest.raises(sqlite3.OperationalError):
        open_ledger(home.ledger, later_formats("DELETE FROM state;\nDROP TABLE nothing_such;\n"))
    with closing(open_ledger(home.ledger)) as ledger:
        assert get_state(ledger, "decision", str) == "kept"


def test_a_ledger_from_a_newer_version_is_refused(home, later_formats):
    open_ledger(home.ledger, later_formats("SELECT 1;\n")).close()
    with pytest.raises(UserError, match="newer zotopics"):
        open_ledger(home.ledger)


def test_a_failure_in_an_inner_transaction_takes_back_the_outer(app):
    with pytest.raises(KeyError), app.ledger.transaction():
        set_state(app.ledger, "half", "done")
        with app.ledger.transaction():
            raise KeyError
    assert get_state(app.ledger, "half", str) is None


def test_many_may_open_a_new_ledger_at_once(tmp_path):
    def use(path):
        start.wait()
        with closing(open_ledger(path)) as ledger:
            set_state(ledger, "decision", "kept")
            return ledger.execute("PRAGMA journal_mode").fetchone()[0]

    start = Barrier(6)
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(use, [tmp_path / "ledger.sqlite"] * 6)) == {"wal"}
