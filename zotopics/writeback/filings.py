"""Whether a step on collections is still to be taken, given how the library is just now. Pure."""

from collections.abc import Iterable

from zotopics.records import Collection
from zotopics.writeback.records import Action, Step
from zotopics.writeback.writer import Found, Result

EXPLANATIONS = {
    Result.MISSING: "The item or the collection is no longer in the library.",
    Result.STALE: "The item kept changing meanwhile.",
    Result.BUSY: "Changing the item now would spoil Zotero's own Undo. Try again after restarting Zotero.",
    Result.FRAGILE: "Zotero's local API would rewrite the item's Extra field. The zotopics add-on does not.",
    Result.FAILED: "Zotero refused the change.",
}


def places(collections: Iterable[Collection]) -> dict[tuple[str, str], str]:
    """Each collection's key, by its name and its parent's key."""
    return {(collection.name, collection.parent or ""): collection.key for collection in collections}


def checked(step: Step, found: Found) -> Result | None:
    """Why the step is not sent. None if it is."""
    if step.action == Action.CREATE_COLLECTION:
        return Result.MISSING if step.parent and step.parent not in found.collections else None
    item, collection = found.items.get(step.item), found.collections.get(step.target)
    if collection is None or (step.item and item is None):
        return Result.MISSING
    if item is None:  # a collection that the user has renamed or moved is theirs now
        return None if (collection.name, collection.parent or "") == (step.name, step.parent) else Result.UNCHANGED
    if (step.target in item.collections) == (step.action == Action.FILE):
        return Result.UNCHANGED
    if item.trashed and step.action == Action.FILE:
        return Result.MISSING
    return Result.FRAGILE if item.fragile else None
