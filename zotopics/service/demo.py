"""The main job on the made-up library."""

from zotopics.demo import LIBRARY
from zotopics.errors import UserError
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.sync import SyncReport, sync


@use_case(Lane.QUICK, changes=True)
def sync_demo(app: App) -> SyncReport:
    """Syncs a copy of the example, which the user may edit. Only in the example's own home folder."""
    if app.home != app.home.demo:
        raise UserError("Made-up entries do not belong in a real library.", "Run `zotopics demo`.")
    copy = app.home.folder / LIBRARY.name
    if not copy.exists():
        copy.write_bytes(LIBRARY.read_bytes())
    return sync(app, (str(copy),))
