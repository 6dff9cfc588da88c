"""One library's state, and what a user does to it in Zotero."""

import copy
import random
import unicodedata
from datetime import UTC, datetime, timedelta

from tests.zotero.standin.extra import change_type
from tests.zotero.standin.schema import CHILD_TYPES

LONG_AGO = "2021-02-03T04:05:06Z"


def tag_list(tags):
    """Tags as Zotero stores them, from names (manual) or `{"tag", "type"}` objects."""
    types = {}
    for tag in tags:
        name, kind = (tag, 0) if isinstance(tag, str) else (tag["tag"], tag.get("type", 0))
        types[unicodedata.normalize("NFC", name.strip())] = kind
    return [{"tag": name} | ({"type": 1} if kind else {}) for name, kind in sorted(types.items())]


class Library:
    """`versions` says which edits move a version: "local" (Zotero 10), "web", or "never" (8 and 9, not synced)."""

    def __init__(self, name="My Library", group=None, versions="local", editable=True):
        self.name, self.group, self.versions, self.editable = name, group, versions, editable
        self.items, self.collections, self.searches = {}, {}, {}  # key: the `data` object of the API
        self.files, self.texts = {}, {}  # by attachment key
        self.coloured = []  # names of tags
        self.erased = {}  # item key: version
        self.unsaved = {}  # item key: the item as stored, while a failed write's changes show in its place
        self.hashed = 0  # how many stored files Zotero 10 has read in full, to list them with their MD5
        self.version = 0
        self._random = random.Random(group or 0)
        self._clock = datetime(2026, 1, 1, tzinfo=UTC)

    def new_key(self):
        return "".join(self._random.choices("23456789ABCDEFGHIJKLMNPQRSTUVWXYZ", k=8))

    def now(self):
        self._clock += timedelta(seconds=7)
        return self._clock.strftime("%Y-%m-%dT%H:%M:%SZ")

    def uri(self, key):
        return f"http://zotero.org/{f'groups/{self.group}' if self.group else 'users/local/standin1'}/items/{key}"

    def bump(self, *objects):
        self.version += self.versions != "never"
        for data in objects:
            data["version"] = self.version

    def save(self, item, keep_date=False):
        for name in [name for name, value in item.items() if value == "" and name != "note"]:
            del item[name]
        if not keep_date:
            item["dateModified"] = self.now()
        self.unsaved.pop(item["key"], None)
        self.items[item["key"]] = item
        self.bump(item)

    def _bump_once_synced(self, *objects):
        """For the edits that move no version in Zotero itself."""
        if self.versions == "web":
            self.bump(*objects)

    def descendants(self, key):
        children = [child for child, item in self.items.items() if item.get("parentItem") == key]
        return children + [deeper for child in children for deeper in self.descendants(child)]

    def main_attachments(self):
        """For each item with files outside the trash, the oldest."""
        files = (self.items[key] for key in reversed(self.files) if key in self.items)
        return {file.get("parentItem"): file for file in files if "deleted" not in file}

    # Looking

    def item(self, key):
        return copy.deepcopy(self.items[key])

    def tags(self, key):
        """Each tag's name, with whether it is automatic."""
        return {tag["tag"]: tag.get("type") == 1 for tag in self.items[key]["tags"]}

    def tagged(self, name):
        return [key for key in self.items if name in self.tags(key)]

    # Items

    def add(self, title="", **fields):
        """Save an item, with fields named as in Zotero's API, and return its key."""
        item = {"key": self.new_key(), "itemType": "journalArticle", "title": title, "relations": {}}
        item |= {"dateAdded": LONG_AGO, "dateModified": LONG_AGO} | copy.deepcopy(fields)
        item["tags"] = tag_list(item.get("tags", ()))
        if item["itemType"] not in CHILD_TYPES:
            item.setdefault("creators", [])
        if "parentItem" not in item:
            item["collections"] = list(item.get("collections", ()))
        self.save(item, keep_date=True)
        return item["key"]

    def add_note(self, parent, html):
        return self.add(itemType="note", note=html, **({"parentItem": parent} if parent else {}))

    def attach(self, parent, path, title="PDF", linked=False, text=None):
        """Attach a PDF to an item, or to none. `text` is what Zotero has indexed."""
        fields = {"linkMode": "linked_file", "path": str(path)} if linked else {"linkMode": "imported_file"}
        fields |= ({} if linked else {"filename": path.name}) | ({"parentItem": parent} if parent else {})
        key = self.add(title, itemType="attachment", contentType="application/pdf", **fields)
        self.files[key] = path
        if text is not None:
            self.texts[key] = text
        return key

    def annotate(self, attachment, text, comment=""):
        fields = {"annotationType": "highlight", "annotationText": text, "annotationComment": comment}
        return self.add(itemType="annotation", parentItem=attachment, **fields)

    def edit(self, key, **fields):
        item = self.items[key]
        if "itemType" in fields:
            change_type(item, fields["itemType"])
        item.update(fields, tags=tag_list(fields.get("tags", item["tags"])))
        self.save(item)

    def trash(self, key):
        self.items[key].update(deleted=True)
        self._bump_once_synced(self.items[key])

    def restore(self, key):
        self.items[key].pop("deleted", None)
        self.save(self.items[key])

    def erase(self, key):
        self.bump()
        for gone in [key, *self.descendants(key)]:
            del self.items[gone]
            self.erased[gone] = self.version

    def _copy(self, key, target, **fields):
        data = {name: value for name, value in self.item(key).items() if name not in ("key", "version", "deleted")}
        return target.add(**data | {"dateAdded": target.now(), "dateModified": target.now()} | fields)

    def duplicate(self, key):
        return self._copy(key, self, relations={})

    def copy_to(self, key, group):
        new = self._copy(key, group, collections=[], relations={})
        self._relate(key, "owl:sameAs", group.uri(new))
        self.save(self.items[key], keep_date=True)
        return new

    def _relate(self, key, predicate, uri):
        self.items[key]["relations"].setdefault(predicate, []).append(uri)

    def relate(self, key, other):
        for one, two in ((key, other), (other, key)):
            self._relate(one, "dc:relation", self.uri(two))
            self.save(self.items[one], keep_date=True)

    def merge(self, key, *duplicates):
        """The first item survives with all tags (manual wins), collections and children; the rest are trashed."""
        item = self.items[key]
        for other in (self.items[duplicate] for duplicate in duplicates):
            item["tags"] = tag_list(sorted(item["tags"] + other["tags"], key=lambda tag: -tag.get("type", 0)))
            item["collections"] = list(dict.fromkeys(item["collections"] + other["collections"]))
            for uri in [*other["relations"].pop("dc:replaces", []), self.uri(other["key"])]:
                self._relate(key, "dc:replaces", uri)
            for child in [child for child in self.items.values() if child.get("parentItem") == other["key"]]:
                self.edit(child["key"], parentItem=key)
            self.edit(other["key"], deleted=True)
        self.save(item)

    # Tags

    def _without(self, key, *names):
        return [tag for tag in self.items[key]["tags"] if tag["tag"] not in names]

    def add_tag(self, key, name, automatic=False):
        self.edit(key, tags=[*self._without(key, name), {"tag": name, "type": int(automatic)}])

    def remove_tag(self, key, name):
        if name in self.tags(key):
            self.edit(key, tags=self._without(key, name))

    def rename_tag(self, old, new):
        """The tag becomes manual on every item that had it, and no version moves."""
        keys = self.tagged(old)
        for key in keys:
            self.items[key]["tags"] = tag_list([*self._without(key, old, new), new])
        self._bump_once_synced(*(self.items[key] for key in keys))

    def _strip(self, unwanted):
        changed = [item for item in self.items.values() if any(map(unwanted, item["tags"]))]
        for item in changed:
            item["tags"] = [tag for tag in item["tags"] if not unwanted(tag)]
        if changed:
            self.bump(*changed)

    def delete_tag(self, name):
        self._strip(lambda tag: tag["tag"] == name)

    def delete_automatic_tags(self):
        self._strip(lambda tag: tag.get("type") == 1)

    # Collections and saved searches

    def add_collection(self, name, parent=None):
        key = self.new_key()
        self.collections[key] = {"key": key, "name": name, "parentCollection": parent or False, "relations": {}}
        self.bump(self.collections[key])
        return key

    def _subtree(self, key):
        children = [child for child, data in self.collections.items() if data["parentCollection"] == key]
        return [key] + [deeper for child in children for deeper in self._subtree(child)]

    def rename_collection(self, key, name):
        self.collections[key]["name"] = name
        self.bump(self.collections[key])

    def trash_collection(self, key):
        """Its items go on naming it."""
        for inside in self._subtree(key):
            self.collections[inside]["deleted"] = True
            self.bump(self.collections[inside])

    def erase_collection(self, key):
        gone = self._subtree(key)
        for inside in gone:
            del self.collections[inside]
        filed = [item for item in self.items.values() if set(item.get("collections", ())) & set(gone)]
        for item in filed:
            item["collections"] = [other for other in item["collections"] if other not in gone]
        self.bump(*(filed if self.versions == "web" else ()))

    def file(self, key, collection):
        if collection not in self.items[key]["collections"]:
            self.items[key]["collections"].append(collection)
            self.save(self.items[key], keep_date=True)

    def unfile(self, key, collection):
        if collection in self.items[key]["collections"]:
            self.items[key]["collections"].remove(collection)
            self.save(self.items[key], keep_date=True)

    def add_search(self, name, tag):
        """A saved search for the items with one tag."""
        key = self.new_key()
        conditions = [{"condition": "tag", "operator": "is", "value": tag}]
        self.searches[key] = {"key": key, "name": name, "conditions": conditions}
        self.bump(self.searches[key])
        return key
