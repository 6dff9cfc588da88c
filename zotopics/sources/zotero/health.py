"""What `zotopics doctor` checks about Zotero."""

from collections.abc import Iterator

from zotopics.errors import UserError
from zotopics.records import ZOTERO, Check
from zotopics.settings import ZoteroSettings
from zotopics.sources.zotero.access import describe
from zotopics.sources.zotero.client import connect
from zotopics.sources.zotero.failures import KEYS_PAGE, NEEDS_TEN, address, explained


def check_zotero(settings: ZoteroSettings) -> list[Check]:
    """Changes nothing and opens no dialog. Groups are checked only once Zotero itself answers."""
    try:
        checks = list(_own_library(settings))
    except UserError as error:
        return [Check("Zotero", False, error.problem, error.remedy)]
    return checks + [_group(settings, group) for group in settings.groups]


def _own_library(settings: ZoteroSettings) -> Iterator[Check]:
    with connect(ZOTERO, settings) as client, explained(settings):
        library = describe(client)
        if client.local:
            yield Check("Zotero", True, f"Zotero {client.zotero_version} is running, and its local API is on.")
            problem, remedy = f"The local API of Zotero {client.zotero_version} takes no changes.", NEEDS_TEN
        else:
            client.last_modified_version()  # fails if the key may not read the library
            user = client.key_details.get("username", client.library_id)
            yield Check("Zotero", True, f"{address(settings)} accepts the API key of {user}.")
            problem, remedy = "The API key may only read.", f"Give it write access at {KEYS_PAGE}."
    if library.writable:
        yield Check("Writing", True, "Zotero can take tags once you agree to them.")
    else:
        yield Check("Writing", False, problem, remedy, essential=False)


def _group(settings: ZoteroSettings, group: int) -> Check:
    try:
        with connect(f"{ZOTERO}:{group}", settings) as client:
            return Check(f"Group {group}", True, f"{describe(client).name} can be read.")
    except UserError as error:
        return Check(f"Group {group}", False, error.problem, error.remedy)
