import pytest

from tests.explore.helpers import library, put


@pytest.fixture
def filled(shelf):
    put(shelf, library())
    return shelf
