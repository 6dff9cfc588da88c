"""The Zotero libraries that can be written to, and the names that topics have there."""

from collections.abc import Iterator
from contextlib import contextmanager

from zotopics.errors import UserError
from zotopics.ledger.agreements import load_agreement, load_spellings
from zotopics.ledger.known_tags import oldest_keys
from zotopics.ledger.sources import Source, load_sources
from zotopics.records import is_zotero
from zotopics.service.app import App
from zotopics.service.topics.current import topic_tags
from zotopics.writeback.tag_names import tag_name
from zotopics.writeback.writer import Writer

WITNESSES = 20


def zotero_libraries(app: App) -> list[Source]:
    return [source for source in load_sources(app.ledger).values() if is_zotero(source.id)]


def require_libraries(app: App) -> list[Source]:
    if libraries := zotero_libraries(app):
        return libraries
    if load_sources(app.ledger):
        raise UserError(
            "Tags are written only to Zotero, and your sources are .bib files, which zotopics never changes.",
            "`zotopics topics` shows each entry's topics. To tag a Zotero library, run `zotopics sync zotero`.",
        )
    raise UserError("No Zotero library has been read yet.", "Run `zotopics sync zotero` first.")


def find_library(app: App, wanted: str) -> Source:
    """By its id or, as a group is better known, by its name or number."""
    libraries = require_libraries(app)
    for library in libraries:
        if wanted.strip().casefold() in (library.id, library.id.removeprefix("zotero:"), library.name.casefold()):
            return library
    names = ", ".join(f"{library.id} ({library.name})" for library in libraries)
    raise UserError(f"`{wanted[:200]}` is not a Zotero library that zotopics reads.", f"Choose from: {names}.")


def choice_for(app: App, library: Source) -> str:
    """An agreement does not pass to another database, even one with the same items."""
    agreement = load_agreement(app.ledger, library.id)
    return agreement.choice if agreement.covers(library.identity) else "undecided"


@contextmanager
def writer_for(app: App, library: Source, may_ask: bool) -> Iterator[Writer]:
    """`may_ask` lets Zotero open its permission dialog, which only what the user has just asked for should do."""
    from zotopics.writeback.addon_writer import another_library
    from zotopics.writeback.choosing import open_writer

    with open_writer(app.home, app.settings.zotero, library.id, library.identity, app.progress, may_ask) as writer:
        # Before Zotero 10 a database has no id, and only its items tell it from another profile's.
        witnesses = [] if library.identity else oldest_keys(app.ledger, library.id, WITNESSES)
        if witnesses and not writer.look(witnesses).items:
            raise another_library()
        yield writer


def addon_tags_in_use(app: App, library: Source) -> set[str] | None:
    """The tags that are coloured or in a saved search. None if the add-on does not answer."""
    from zotopics.writeback.choosing import find_addon

    try:
        addon = find_addon(app.home, app.settings.zotero, library.id, library.identity)
    except UserError:
        return None
    return addon.tags_in_use if addon else None


def spellings(app: App) -> dict[str, str]:
    """The tags that the user has renamed to something without the prefix: the usual name, and theirs."""
    return {tag_name(app.settings.tag_prefix, label): name for label, name in load_spellings(app.ledger).items()}


def topics_by_tag(app: App) -> dict[str, int]:
    usual = {name: topic for topic, name in topic_tags(app).items()}
    return usual | {theirs: usual[name] for name, theirs in spellings(app).items() if name in usual}
