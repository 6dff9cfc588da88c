import pytest

from tests.daemon.fixtures import Daemon
from zotopics.home import Home


@pytest.fixture(scope="session")
def shared(tmp_path_factory):
    """One daemon with no sources, for the tests that leave it as they found it."""
    with Daemon(Home(tmp_path_factory.mktemp("daemon")), "tests.daemon.brisk") as daemon:
        yield daemon
