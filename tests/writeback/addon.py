"""The stand-in with the add-on's endpoint."""

from contextlib import contextmanager

from tests.zotero.standin import StandIn
from tests.zotero.standin.library import tag_list
from tests.zotero.standin.messages import Reply
from zotopics.door import Door, daemon_lock, published

SECRET = "the-secret"


@contextmanager
def daemon_running(home, secret=SECRET):
    with daemon_lock(home), published(home, Door(1, secret, 1, "0")):
        yield


class WithAddon(StandIn):
    def __init__(self, version=10):
        super().__init__(version)
        self.coloured = []
        self.busy = set()  # items whose own edit is still in Zotero's Undo

    def respond(self, request):
        if not request.path.startswith("/zotopics/"):
            return super().respond(request)
        if request.headers.get("Authorization") != f"Bearer {SECRET}":
            return Reply(401)
        body = request.body
        if self.version >= 10 and body["identity"] not in ("", self.server_id):
            return Reply(412)
        library = self.groups[body["group"]] if body["group"] else self.library
        if request.path.endswith("/library"):
            searched = [it["value"] for search in library.searches.values() for it in search["conditions"]]
            told = {"editable": library.editable, "coloured": self.coloured, "searched": searched}
            return Reply(200, {"protocol": 1} | told)
        if request.path.endswith("/look"):
            return Reply(200, _look(library, body))
        if len(body["steps"]) > 500:
            return Reply(400)
        if not library.editable:
            return Reply(423)
        results = ["busy" if step["item"] in self.busy else _take(library, **step) for step in body["steps"]]
        return Reply(200, {"results": results})


def _shown(library):
    return {key: data for key, data in library.collections.items() if not data.get("deleted")}


def _look(library, body):
    items = {
        key: {
            "tags": [{"tag": name, "type": int(automatic)} for name, automatic in library.tags(key).items()],
            "collections": library.items[key]["collections"],
            "trashed": "deleted" in library.items[key],
        }
        for key in body["items"]
        if key in library.items
    }
    collections = {
        key: {"name": data["name"], "parent": data["parentCollection"] or None}
        for key, data in _shown(library).items()
        if key in body["collections"]
    }
    return {"items": items, "collections": collections}


def _take(library, action, item, target, automatic, name, parent):
    if action.endswith("collection"):
        return _change_collection(library, action, target, name, parent)
    if item not in library.items or (action.endswith("file") and target not in _shown(library)):
        return "missing"
    data, tags = library.items[item], library.tags(item)
    if action == "add tag" and target not in tags:
        data["tags"] = tag_list([*data["tags"], {"tag": target, "type": int(automatic)}])
    elif action == "remove tag" and target in tags and (tags[target] or not automatic):
        data["tags"] = [tag for tag in data["tags"] if tag["tag"] != target]
    elif action == "file" and target not in data["collections"]:
        data["collections"].append(target)
    elif action == "unfile" and target in data["collections"]:
        data["collections"].remove(target)
    else:
        return "unchanged"
    library.save(data, keep_date=True)
    return "done"


def _change_collection(library, action, key, name, parent):
    if action == "create collection":
        if parent and parent not in _shown(library):
            return "missing"
        if key in library.collections:
            return "unchanged"
        library.collections[key] = {"key": key, "name": name, "parentCollection": parent or False, "relations": {}}
        library.bump(library.collections[key])
        return "done"
    filled = any(key in item.get("collections", ()) for item in library.items.values())
    if filled or any(data["parentCollection"] == key for data in library.collections.values()):
        return "unchanged"
    library.erase_collection(key)
    return "done"
