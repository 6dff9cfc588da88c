"""Keeping a backup of the ledger. Clients ask for it after their work, so that no sync waits for it."""

from zotopics.errors import UnavailableError
from zotopics.ledger.backups import backup_wait, make_backup
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App


@use_case(Lane.INSTANT)
def back_up(app: App) -> float:
    """Backs the ledger up if it has new decisions or runs. Gives the seconds left if it is too soon, else 0."""
    if (wait := backup_wait(app.ledger, app.home.ledger)) != 0:
        return wait or 0.0
    from filelock import FileLock

    with FileLock(app.home.folder / "backup.lock"):
        if (wait := backup_wait(app.ledger, app.home.ledger)) != 0:  # another process was quicker
            return wait or 0.0
        try:
            make_backup(app.ledger, app.home.ledger)
        except PermissionError as error:
            raise UnavailableError(
                f"The ledger's backup in {app.home.folder} cannot be replaced.", "Close any program that has it open."
            ) from error
    return 0.0
