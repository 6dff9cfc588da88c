"""A user who edits a library at random, and an account of what is theirs that never asks the journal."""

from tests.writeback.install import BIRDS, SUBJECTS, paper

OWN_TAGS = [{"tag": "to read"}, {"tag": "Keyword", "type": 1}]
EDITS = (
    *("add", "edit", "trash_or_restore", "erase", "duplicate", "merge", "file_or_unfile"),
    *("remove_tag", "add_tag", "rename_tag", "delete_tag", "delete_automatic_tags"),
)


class User:
    def __init__(self, library, random):
        self.library, self.random = library, random
        self.thesis, self.inbox = (library.add_collection(name) for name in ("Thesis", "Inbox"))
        self.theirs = set()  # (key, tag or collection) that only the user may take away
        self.refused = set()  # (key, tag) that the user took off
        self.written = {}  # (key, tag): the run that wrote it, where that is certain
        self.filed = {}  # (key, collection): the run that filed it, or None if that is not certain
        self.renamed = set()  # names that came of a rename, and so may be zotopics' although manual
        self.was_read()

    def was_read(self):
        self.unclear = set()  # entries that have lost a tag since: a tag added there may look like a rename
        self.added = set()  # (key, tag) added by hand since

    def subjects(self):
        return " ".join(self.random.sample(SUBJECTS[:4], self.random.randint(1, 3)))

    def entries(self):
        return [key for key, item in self.library.items.items() if "deleted" not in item]

    def entry(self):
        return self.random.choice(self.entries())

    def spare_entry(self):
        """The first always stays, so that there is one to choose."""
        return self.random.choice([*self.library.items][1:] or [self.add()])

    def topic_tags(self, *keys):
        names = {name for key in keys or self.library.items for name in self.library.tags(key)}
        return sorted(name for name in names if name.startswith("topic/"))

    def topic_tag(self, *keys):
        return self.random.choice(self.topic_tags(*keys) or [None])

    def add(self):
        tags = OWN_TAGS + ([{"tag": BIRDS}] if self.random.random() < 0.2 else [])  # as if imported from an export
        citekey = f"key{self.library.version}"
        key = paper(self.library, self.subjects(), tags=tags, collections=[self.inbox], citationKey=citekey)
        self.theirs |= {(key, self.inbox), *((key, tag["tag"]) for tag in tags)}
        return key

    def edit(self):
        key = self.entry()
        self.library.edit(key, title=f"{self.subjects()} {self.library.items[key]['title'].split()[-1]}")

    def trash_or_restore(self):
        key = self.spare_entry()
        (self.library.restore if "deleted" in self.library.items[key] else self.library.trash)(key)

    def erase(self):
        for key in [key for key, item in self.library.items.items() if "deleted" in item]:
            self.library.erase(key)
            self._forget(key)

    def duplicate(self):
        key = self.entry()
        twin = self.library.duplicate(key)
        self.theirs |= {(twin, name) for at, name in self.theirs if at == key and not name.startswith("topic/")}
        self.theirs |= {(twin, collection) for collection in self.library.items[twin]["collections"]}

    def merge(self):
        key, loser = self.entry(), self.spare_entry()
        if key != loser and loser in self.entries():
            self.library.merge(key, loser)
            self.unclear.add(key)
            self.refused.clear()  # the other item's pins now count
            self.written = {pair: run for pair, run in self.written.items() if pair[0] != key}

    def file_or_unfile(self):
        key, collection = self.entry(), self.random.choice([self.thesis, self.inbox])
        if collection in self.library.items[key]["collections"]:
            self.library.unfile(key, collection)
            self.theirs.discard((key, collection))
        else:
            self.library.file(key, collection)
            if (key, collection) in self.filed:  # out and back in, which a reading may not have seen
                self.filed[key, collection] = None
            else:
                self.theirs.add((key, collection))

    def remove_tag(self):
        key = self.entry()
        if name := self.topic_tag(key):
            if (key, name) in self.written:
                self.refused.add((key, name))
            self.library.remove_tag(key, name)
            self._lose(key, name)

    def add_tag(self):
        key, name = self.entry(), self.topic_tag()
        if name:
            if key not in self.unclear and name not in self.renamed:
                self.theirs.add((key, name))
                self.added.add((key, name))
            self.library.add_tag(key, name)
            self.written.pop((key, name), None)
            self.refused = {pair for pair in self.refused if pair[1] != name}

    def rename_tag(self):
        old, new = self.topic_tag(), self.random.choice([self.topic_tag(), f"topic/Name {self.random.random():.6f}"])
        if old and old != new:
            for key in self.library.tagged(old):
                self._lose(key, old)
                self.written.pop((key, new), None)
            self.library.rename_tag(old, new)
            self.refused = {pair for pair in self.refused if pair[1] not in (old, new)}
            self.renamed.add(new)

    def delete_tag(self):
        name = self.topic_tag()
        for key in self.library.tagged(name):
            self._lose(key, name)
        self.library.delete_tag(name)

    def delete_automatic_tags(self):
        for key in self.library.items:
            for name in [name for name, automatic in self.library.tags(key).items() if automatic]:
                self._lose(key, name)
        self.library.delete_automatic_tags()

    def _lose(self, key, name):
        self.theirs -= {(key, name), *(pair for pair in self.added if pair[0] == key)}
        self.written.pop((key, name), None)
        self.unclear.add(key)

    def _forget(self, key):
        self.written = {pair: run for pair, run in self.written.items() if pair[0] != key}
        self.filed = {pair: run for pair, run in self.filed.items() if pair[0] != key}
