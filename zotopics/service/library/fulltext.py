"""Full text: read after the first results, and used once every attachment has been looked at."""

import time
from collections import Counter
from collections.abc import Generator, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from zotopics.fulltext import Body, Seen, TextStatus
from zotopics.ledger import fulltext
from zotopics.ledger.entries import find_listings
from zotopics.ledger.fulltext import ItemText
from zotopics.ledger.state import get_state, set_state
from zotopics.records import is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.library.model import current_model
from zotopics.service.topics.current import update_topics, vectors_changed
from zotopics.sources.attachments import File, Opener, is_current, readable

STEP = "Reading full text"
SPELL = 30.0  # seconds that the daemon reads before other slow work gets its turn
BLENDED_FOR = "full text model"

Files = Mapping[int, Sequence[File]]


@dataclass(frozen=True)
class FullTextReport:
    changed: int  # items whose full text is new, different or gone
    statuses: dict[str, int]  # how many items have each text status
    unreadable: dict[str, int]  # of those whose attachment gives no text, how many are so for the first time


@dataclass(frozen=True)
class TextOfItem:
    status: TextStatus | None  # None if no sync has seen the item yet


@use_case(Lane.SLOW, changes=True)
def read_full_text(app: App) -> FullTextReport:
    """Reads the attachments that are new or changed. The next sync then brings the topics up to date."""
    before = fulltext.load_item_texts(app.ledger)
    changed = _read(app, float("inf"), asked=True)
    new = fulltext.load_item_texts(app.ledger).items() - before.items()
    unreadable: Counter[str] = Counter(sorted(text.status for _, text in new if text.status != "full text"))
    statuses: Counter[str] = Counter(fulltext.text_statuses(app.ledger).values())
    return FullTextReport(len(changed or ()), dict(statuses), dict(unreadable))


@use_case(Lane.SLOW)
def read_due_full_text(app: App) -> bool:
    """One spell of reading in the background. True if something changed, or if there is more to read."""
    revision = fulltext.fulltext_revision(app.ledger)
    changed = _read(app, time.monotonic() + SPELL, asked=False)
    if changed:
        update_topics(app, defer_refit=True)
    return changed is None or fulltext.fulltext_revision(app.ledger) != revision


@use_case(Lane.INSTANT)
def item_text(app: App, source: str, key: str) -> TextOfItem:
    """What has been read of an entry's item."""
    listing = find_listings(app.ledger, source, [key]).get(key)
    return TextOfItem(fulltext.text_statuses(app.ledger, [listing.item])[listing.item] if listing else None)


def _read(app: App, deadline: float, *, asked: bool) -> list[int] | None:
    """The items whose vectors changed, or None if time ran out. Each file is saved as it is read."""
    attached = fulltext.attachments_by_item(app.ledger) if app.settings.full_text else {}
    files = {item: readable(attachments) for item, attachments in attached.items()}
    before = fulltext.load_seen(app.ledger)
    seen = dict(before)
    if asked:  # whoever has just put files beside a .bib file should not wait for the next try
        seen = {place: each for place, each in seen.items() if each.stamp or is_zotero(place.partition("\n")[0])}
    with closing(_read_pending(app, files, seen)) as steps:
        if any(time.monotonic() > deadline for _ in steps):
            return None
    texts = _item_texts(files, seen, fulltext.load_item_texts(app.ledger))
    digests = sorted({text.digest for text in texts.values() if text.digest})
    if any(time.monotonic() > deadline for _ in _pool(app, digests, STEP)):  # only after a change of model
        return None
    changed = _put_to_use(app, texts)
    unused = before.keys() - {file.place for each in files.values() for file in each}
    if changed or unused:
        fulltext.forget_attachments(app.ledger, unused)
    return changed


def _read_pending(app: App, files: Files, seen: dict[str, Seen]) -> Generator[None, None, None]:
    """Yields after each item. The next files are opened while the encoder works."""
    pending = [each for each in files.values() if _is_pending(each, seen)]
    if not pending:
        return
    with ThreadPoolExecutor(1) as thread, Opener(app.settings.zotero, fulltext.body_statuses(app.ledger)) as opener:
        with closing(thread.map(partial(_look, opener, dict(seen)), pending)) as results:  # type: ignore[type-var]
            for done, (found, bodies) in enumerate(results):
                app.progress(STEP, done, len(pending))
                if found:
                    fulltext.save_seen(app.ledger, found, bodies)
                    seen.update(found)
                    yield from _pool(app, [digest for digest, body in bodies.items() if body.chunks])
                    yield
        app.progress(STEP, len(pending), len(pending))


def _is_pending(files: Sequence[File], seen: Mapping[str, Seen]) -> bool:
    for file in files:
        if not is_current(seen.get(file.place)):
            return True
        if seen[file.place].status == "full text":
            break
    return False


def _look(opener: Opener, seen: Mapping[str, Seen], files: Sequence[File]) -> tuple[dict[str, Seen], dict[str, Body]]:
    """What is new about an item's files, up to the first that gives full text."""
    found, bodies = {}, {}
    for file in files:
        before = seen.get(file.place)
        now, body = (before, None) if is_current(before) else opener.look(file, before)
        if now and now != before:
            found[file.place] = now
        if now and body:
            bodies[now.digest] = body
        if now and now.status == "full text":
            break
    return found, bodies


def _pool(app: App, digests: Sequence[str], step: str | None = None) -> Iterator[None]:
    new = fulltext.without_vector(app.ledger, current_model(app), digests) if digests else []
    for done, digest in enumerate(new, 1):
        from zotopics.service.work.item_vectors import pool_body

        pool_body(app, digest)
        if step:
            app.progress(step, done, len(new))
        yield


def _item_texts(files: Files, seen: Mapping[str, Seen], before: Mapping[int, ItemText]) -> dict[int, ItemText]:
    texts = {}
    for item, attached in files.items():
        found = [seen[file.place] for file in attached if file.place in seen]
        statuses = [each.status for each in found if each.status]
        if digest := next((each.digest for each in found if each.status == "full text"), None):
            texts[item] = ItemText("full text", digest)
        elif statuses:  # a file on a disk that is unplugged keeps the text that was read from it
            kept = before[item].digest if item in before and statuses[0] == "missing" else None
            texts[item] = ItemText(statuses[0], kept)
    return texts


def _put_to_use(app: App, texts: Mapping[int, ItemText]) -> list[int]:
    """All at once, so that the topics move once and not with every few files."""
    before = fulltext.load_item_texts(app.ledger)
    digests = {item: text.digest for item, text in texts.items() if text.digest}
    model, earlier_model = current_model(app) if digests else None, get_state(app.ledger, BLENDED_FOR, str)
    if texts == before and model == earlier_model:
        return []
    from zotopics.service.work.item_vectors import renew_offset

    earlier = {item: text.digest for item, text in before.items() if text.digest and model in (None, earlier_model)}
    changed = sorted({item for item, _ in digests.items() ^ earlier.items()})
    with app.turn():
        renew_offset(app, digests)
        with app.ledger.transaction():
            fulltext.save_item_texts(app.ledger, texts)
            set_state(app.ledger, BLENDED_FOR, model)
            vectors_changed(app, changed)
    return changed
