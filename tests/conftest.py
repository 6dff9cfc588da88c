from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from zotopics.home import Home
from zotopics.service.app import open_app

# Each folder of tests offers its fixtures to all the others in fixtures.py.
pytest_plugins = [f"tests.{file.parent.name}.fixtures" for file in sorted(Path(__file__).parent.glob("*/fixtures.py"))]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=50, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test ever touches the home folder of the person who runs it."""
    home = Home(tmp_path / "home")
    home.create()
    monkeypatch.setenv("ZOTOPICS_HOME", str(home.folder))
    return home


@pytest.fixture
def app(home):
    with open_app(home) as app:
        yield app
