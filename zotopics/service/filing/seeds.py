"""The user's seeds: collections, picked tags and typed phrases. They lend names and tags to topics, after any fit."""

import unicodedata
from collections import Counter
from dataclasses import dataclass, replace

from zotopics.errors import UserError
from zotopics.ledger.entries import load_listings
from zotopics.ledger.seeds import Marking, SeedKind, load_seeds, save_marking, save_seeds
from zotopics.seeds.names import Role, guessed_role, in_order
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.filing.seeding import NameOffer, name_offers, phrase_matches, update_seeds
from zotopics.service.filing.shelves import Shelves, all_shelves, find_collection, known_collection, shelves_of
from zotopics.topics.decisions import same_name
from zotopics.writeback.tag_names import LONGEST

MOST_TAGS_LISTED = 200


@dataclass(frozen=True)
class SeedCollection:
    source: str
    key: str
    path: str
    name: str
    depth: int  # 0 at the top
    own: int  # items filed in it directly
    size: int  # with those of its subcollections
    role: Role
    guess: Role | None  # from its name, until the user has answered; it has no effect
    tagged: bool
    is_tag: bool  # a tag that the user picked, which is learned from as a collection is


@dataclass(frozen=True)
class Counted:
    name: str
    items: int


@dataclass(frozen=True)
class Seeds:
    collections: list[SeedCollection]
    phrases: list[Counted]
    tags: list[Counted]
    other_tags: list[Counted]  # the commonest manual tags that could be picked
    offers: list[NameOffer]
    ask_roles: bool
    libraries: dict[str, str]  # each source's name


@dataclass(frozen=True)
class RoleChoice:
    source: str
    collection: str  # its key
    role: Role


@use_case(Lane.INSTANT)
def list_seeds(app: App) -> Seeds:
    with app.ledger.snapshot():
        everything, picked, used = all_shelves(app), load_seeds(app.ledger, "tag"), _manual_tags(app)
        matches = phrase_matches(app)
        return Seeds(
            [row for shelves in everything for row in seed_collections(shelves) if not row.is_tag],
            [Counted(phrase, len(matches.get(phrase, ()))) for phrase in load_seeds(app.ledger, "phrase")],
            [Counted(tag, used[tag]) for tag in picked],
            [Counted(tag, items) for tag, items in used.most_common(MOST_TAGS_LISTED) if tag not in picked],
            name_offers(app),
            any(needs_roles(shelves) for shelves in everything),
            {shelves.source.id: shelves.source.name for shelves in everything},
        )


@use_case(Lane.INSTANT)
def identify_collection(app: App, name: str) -> SeedCollection:
    shelves, key = find_collection(app, name)
    return next(row for row in seed_collections(shelves) if row.key == key)


@use_case(Lane.QUICK, changes=True)
def add_seeds(app: App, names: list[str], kind: SeedKind = "phrase") -> Seeds:
    """Each becomes a topic of its own. Its tag reaches Zotero with the next sync."""
    used = _manual_tags(app) if kind == "tag" else None
    added = [_phrase(name) if used is None else _used_tag(name, used) for name in names]
    with app.ledger.transaction():
        seeds = {same_name(name): name for name in (*load_seeds(app.ledger, kind), *added)}
        save_seeds(app.ledger, kind, seeds.values())
    return _applied(app)


@use_case(Lane.QUICK, changes=True)
def remove_seeds(app: App, names: list[str], kind: SeedKind = "phrase") -> Seeds:
    with app.ledger.transaction():
        seeds = {same_name(name): name for name in load_seeds(app.ledger, kind)}
        if unknown := [name for name in names if same_name(name) not in seeds]:
            raise UserError(
                f"“{unknown[0][:LONGEST]}” is not one of your seed {kind}s.", "`zotopics seeds` lists them."
            )
        save_seeds(app.ledger, kind, (seeds[key] for key in seeds.keys() - map(same_name, names)))
    return _applied(app)


@use_case(Lane.INSTANT, changes=True)
def set_roles(app: App, roles: list[RoleChoice]) -> None:
    """Says which collections are inboxes, finished or ordinary subjects."""
    with app.ledger.transaction():
        libraries = {source: shelves_of(app, source) for source in {choice.source for choice in roles}}
        for choice in roles:
            shelves = libraries[choice.source]
            marking = shelves.markings.get(known_collection(shelves, choice.collection), Marking())
            save_marking(app.ledger, choice.source, choice.collection, replace(marking, role=choice.role))


@use_case(Lane.QUICK, changes=True)
def tag_collection(app: App, source: str, collection: str, tagged: bool = True) -> Seeds:
    """Makes a collection a topic of its own, with a tag for its items and for those that surely belong in it."""
    with app.ledger.transaction():
        shelves = shelves_of(app, source)
        marking = shelves.markings.get(known_collection(shelves, collection), Marking())
        if tagged and marking.role == "inbox":
            raise UserError(f"{shelves.paths[collection]} is an inbox, not a subject.", "Mark it as a subject first.")
        save_marking(app.ledger, source, collection, replace(marking, tagged=tagged))
    return _applied(app)


def seed_collections(shelves: Shelves) -> list[SeedCollection]:
    """In the order of the tree."""
    tree, rows = shelves.tree, []
    names = {key: [(in_order(tree.collections[k].name), k) for k in line[::-1]] for key, line in tree.lines.items()}
    for key in sorted(names, key=lambda key: (key in tree.tags, names[key])):
        name, marking = tree.collections[key].name, shelves.markings.get(key, Marking())
        rows.append(
            SeedCollection(
                shelves.source.id,
                key,
                shelves.paths[key],
                name,
                depth=len(tree.lines[key]) - 1,
                own=len(tree.own[key]),
                size=len(tree.members[key] | tree.own[key]),
                role=marking.role or "subject",
                guess=None if marking.role else guessed_role(name),
                tagged=marking.tagged,
                is_tag=key in tree.tags,
            )
        )
    return rows


def needs_roles(shelves: Shelves) -> bool:
    """At first use, and again when a later collection is named like an inbox."""
    tree = shelves.tree
    unasked = [key for key in tree.collections.keys() - tree.tags if not shelves.markings.get(key, Marking()).role]
    if len(unasked) == len(tree.collections) - len(tree.tags):
        return bool(unasked)
    return any(guessed_role(tree.collections[key].name) == "inbox" for key in unasked)


def _applied(app: App) -> Seeds:
    with app.turn():
        update_seeds(app)
    return list_seeds(app)


def _phrase(typed: str) -> str:
    phrase = " ".join(unicodedata.normalize("NFC", typed).split()).strip('"“”')
    if len(phrase) > LONGEST or not phrase.isprintable() or not any(letter.isalnum() for letter in phrase):
        raise UserError(
            f"“{phrase[:LONGEST]}” cannot be a seed.", f"Use a few words, of at most {LONGEST} characters in all."
        )
    return phrase


def _used_tag(typed: str, used: Counter[str]) -> str:
    alike = (tag for tag, _ in used.most_common() if same_name(tag) == same_name(typed))
    if tag := typed if typed in used else next(alike, None):
        return tag
    raise UserError(f"No item has the manual tag “{typed[:LONGEST]}”.", "Check its spelling, or add it as a phrase.")


def _manual_tags(app: App) -> Counter[str]:
    prefix = app.settings.tag_prefix
    pairs = {
        (tag.name, listing.item)
        for listing in load_listings(app.ledger)
        for tag in listing.entry.tags
        if listing.status == "present" and not tag.automatic and not tag.name.startswith(prefix)
    }
    return Counter(sorted(name for name, _ in pairs))
