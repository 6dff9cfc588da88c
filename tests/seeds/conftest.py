import pytest

from tests.seeds.helpers import FOLDERS, Filled, filed
from tests.zotero.fixtures import point_at


@pytest.fixture
def filled(zotero, home):
    """A stand-in Zotero with six subjects of 15 papers. Five have a collection with 12 of them; fire has none."""
    point_at(home, zotero)
    return Filled(zotero.library, filed(folders={s: name for s, name in FOLDERS.items() if name != "Fire"}))
