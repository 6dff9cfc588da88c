"""Made-up papers, filed by subject."""

from dataclasses import replace

from tests.topics.made_up import SUBJECTS, USUAL, WordEncoder, paper, papers
from zotopics.records import Collection, Item
from zotopics.seeds.library import Library
from zotopics.seeds.tree import Tree

FOLDERS = dict(zip(USUAL, ("Reefs", "Ice", "Bees", "Soil", "Birds", "Fire"), strict=True))


def subject_of(citekey):
    return next(subject for subject in SUBJECTS if citekey.startswith(subject.split()[0]))


def number_of(entry):
    return int("".join(filter(str.isdigit, entry.key)))


def filed(entries=None, folders=FOLDERS, first=12):
    """The first papers of each subject are in its folder, if it has one. The others are unfiled."""
    return [
        replace(entry, collections=(folder,))
        if (folder := folders.get(subject_of(entry.key))) and number_of(entry) < first
        else entry
        for entry in (papers() if entries is None else entries)
    ]


def between(one, other, number):
    """A paper with as many words of one subject as of the other."""
    left, right = paper(one, number), paper(other, number)
    return replace(
        left, key=f"both{number}", title=f"{left.title}. {right.title}", abstract=left.abstract + right.abstract
    )


class Case:
    """The pure inputs for some entries. A collection's key is its name, and an item is known by its entry's key."""

    def __init__(self, entries, parents=None, empty=(), **roles):
        parents, encoder = parents or {}, WordEncoder()
        items = [Item(n, "", e.title, e.abstract, e.authors, e.year) for n, e in enumerate(entries)]
        names = {name for entry in entries for name in entry.collections} | {*parents.values(), *empty}
        self.keys = [entry.key for entry in entries]
        self.library = Library(items, encoder.encode([item.text for item in items]), encoder.encode)
        self.tree = Tree(
            {name: Collection(name, name, parents.get(name)) for name in sorted(names)},
            {number: frozenset(entry.collections) for number, entry in enumerate(entries)},
            **{role: frozenset(keys) for role, keys in roles.items()},
        )

    def id(self, key):
        return self.keys.index(key)


def write_bib(path, entries):
    blocks = []
    for entry in entries:
        fields = {"title": entry.title, "abstract": entry.abstract, "author": entry.authors[0], "year": entry.year}
        fields["groups"] = ", ".join(entry.collections)
        blocks.append(f"@article{{{entry.key},\n{''.join(f' {name}={{{text}}},' for name, text in fields.items())}\n}}")
    path.write_text("\n".join(blocks) + "\n", encoding="utf-8")
    return path


class Filled:
    """A Zotero library that holds some entries, with the keys of its items and collections by name."""

    def __init__(self, library, entries):
        names = sorted({name for entry in entries for name in entry.collections})
        self.library, self.folders, self.keys = library, {name: library.add_collection(name) for name in names}, {}
        for entry in entries:
            self.add(entry)

    def add(self, entry, **fields):
        folders = [self.folders[name] for name in entry.collections]
        fields |= {"creators": [{"creatorType": "author", "name": entry.authors[0]}], "date": str(entry.year)}
        self.keys[entry.key] = self.library.add(
            entry.title, abstractNote=entry.abstract, citationKey=entry.key, collections=folders, **fields
        )

    def places(self, citekey):
        return self.library.item(self.keys[citekey])["collections"]

    def names(self):
        return {folder["name"] for folder in self.library.collections.values() if not folder.get("deleted")}

    def everything(self):
        return {citekey: sorted(self.places(citekey)) for citekey in self.keys}
