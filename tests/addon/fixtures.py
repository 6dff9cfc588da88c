"""The built add-on."""

import pytest

from tests.addon.user import build
from tests.zotero.real import find_zotero


@pytest.fixture(scope="session")
def xpi(tmp_path_factory):
    if not find_zotero():
        pytest.skip("needs `zotero` on PATH, or ZOTERO_BIN")
    return build(tmp_path_factory.mktemp("xpi"))
