"""Answers to POST, PATCH and DELETE requests inside one library."""

import copy

from tests.zotero.standin.extra import rewrite_extra
from tests.zotero.standin.library import tag_list
from tests.zotero.standin.messages import RefusedError, Reply, found
from tests.zotero.standin.reads import wrap
from tests.zotero.standin.schema import ALL_FIELDS, CHILD_TYPES, FIELDS

_NOUNS = {"items": "item", "collections": "collection", "searches": "search"}
_PROPERTIES = {"itemType", "creators", "tags", "collections", "relations", "deleted", "dateAdded", "dateModified"}
_UNMODIFIED = "If-Unmodified-Since-Version"


def _check_version(request, noun, version, required=True):
    expected = request.headers.get(_UNMODIFIED)
    if expected is None and required:
        raise RefusedError(428, f"{_UNMODIFIED} not provided")
    if expected is not None and version > int(expected):
        raise RefusedError(
            412, f"{noun} has been modified since specified version (expected {expected}, found {version})"
        )


def _merged(library, old, sent):
    web = library.versions == "web"
    if any(not tag["tag"].strip() or (web and len(tag["tag"]) > 255) for tag in sent.get("tags", ())):
        raise RefusedError(400, "Invalid tag")
    item = copy.deepcopy(old)
    for name, value in sent.items():
        if name in _PROPERTIES or name in ALL_FIELDS or item["itemType"] in CHILD_TYPES:
            item[name] = value
        elif web:
            raise RefusedError(400, f"Invalid property '{name}'")
        elif isinstance(value, str):
            item["extra"] = f"{name[0].upper()}{name[1:]}: {value}\n{item.get('extra', '')}".strip()
    item["tags"] = tag_list(item["tags"])
    if not item.get("deleted"):
        item.pop("deleted", None)
    if not web:
        rewrite_extra(item)
    return item


def _changes(old, item):
    def value(data, name):
        return sorted(data.get(name, ())) if name == "collections" else data.get(name, "")

    return {name for name in old | item if value(old, name) != value(item, name)}


def _save_item(library, old, sent):
    """Whether anything changed."""
    item, web = _merged(library, old, sent), library.versions == "web"
    for key in item.get("collections", ()):
        if key not in library.collections:
            if not web:  # the failed write shows, and the next save stores it
                library.unsaved.setdefault(old["key"], old)
                library.items[old["key"]] = item | {"collections": old["collections"]}
            raise RefusedError(409 if web else 400, f"Collection {key} not found for item 1/{old['key']}")
    changes = _changes(old, item)
    if not changes and old["key"] not in library.unsaved:
        return False
    library.save(item, keep_date="dateModified" in changes or (web and changes == {"collections"}))
    return True


def _update(library, kind, old, sent):
    sent = {name: value for name, value in sent.items() if name not in ("key", "version")}
    if kind == "items":
        return _save_item(library, old, sent)
    if old == old | sent:
        return False
    old.update(sent)
    library.bump(old)
    return True


def _create(library, kind, sent):
    if sent.get("key") and library.versions != "web":  # Zotero 10.0 cannot make an object under a given key
        raise RefusedError(400, f"'primaryData' not loaded for {_NOUNS[kind]} (null/1/{sent['key']})")
    sent = sent | {"key": sent.get("key") or library.new_key()}
    if kind == "items":
        if sent.get("itemType") not in (*FIELDS, *CHILD_TYPES):
            raise RefusedError(400, "itemType property not provided")
        return library.add(**{"dateAdded": library.now(), "dateModified": library.now()} | sent)
    if not sent.get("name", "").strip():
        raise RefusedError(400, "'name' property not provided")
    if kind == "collections":
        sent |= {"parentCollection": sent.get("parentCollection") or False, "relations": {}}
        if sent["parentCollection"] and sent["parentCollection"] not in library.collections:
            raise RefusedError(400, f"Parent collection 1/{sent['parentCollection']} not found")
    getattr(library, kind)[sent["key"]] = sent
    library.bump(sent)
    return sent["key"]


def _check_object(kind, old, sent):
    if sent.get("version") not in (None, old["version"]):
        message = f"{_NOUNS[kind]} version mismatch: expected {sent['version']}, found {old['version']}"
        raise RefusedError(412, message)


def _write_object(library, request, kind, sent):
    """The object's key, and whether it changed."""
    if sent.get("key") and sent.get("version") is None and _UNMODIFIED not in request.headers:
        raise RefusedError(428, f"Either {_UNMODIFIED} or 'version' property must be provided for 'key'-based writes")
    if old := getattr(library, kind).get(sent.get("key")):
        _check_object(kind, old, sent)
        return old["key"], _update(library, kind, old, sent)
    if sent.get("version"):
        raise RefusedError(404, f"{_NOUNS[kind]} doesn't exist (expected version {sent['version']}; use 0 instead)")
    return _create(library, kind, sent), True


def _write_batch(library, request, kind):
    _check_version(request, "Library", library.version, required=False)
    if not request.body:
        raise RefusedError(400, f"No {_NOUNS[kind]}s provided")
    if len(request.body) > 50:
        raise RefusedError(413, f"Cannot add more than 50 {_NOUNS[kind]}s at a time")
    results = {"successful": {}, "success": {}, "unchanged": {}, "failed": {}}
    for index, sent in enumerate(copy.deepcopy(request.body)):
        try:
            key, changed = _write_object(library, request, kind, sent)
        except RefusedError as error:
            failure = {"key": sent.get("key", ""), "code": error.reply.status, "message": error.reply.body}
            results["failed"][index] = failure
            continue
        results["success" if changed else "unchanged"][index] = key
        if changed:
            results["successful"][index] = wrap(library, [getattr(library, kind)[key]])[0]
    return results


def _patch(library, request, kind, key):
    old = found(getattr(library, kind).get(key))
    _check_object(kind, old, request.body)
    if request.body.get("version") is None:
        _check_version(request, _NOUNS[kind], old["version"])
    _update(library, kind, old, copy.deepcopy(request.body))


def _erase(library, kind, key):
    if key not in getattr(library, kind):
        return
    if kind == "items":
        library.erase(key)
    elif kind == "collections":
        library.erase_collection(key)
    else:
        del library.searches[key]
        library.bump()


def write(library, request, parts):
    """The reply, or None if Zotero has no such endpoint."""
    body = ""
    match request.method, parts:
        case "POST", [kind] if kind in _NOUNS:
            body = _write_batch(library, request, kind)
        case "PATCH" | "PUT", [kind, key] if kind in _NOUNS:
            _patch(library, request, kind, key)
        case "DELETE", [kind, key] if kind in _NOUNS:
            _check_version(request, _NOUNS[kind], found(getattr(library, kind).get(key))["version"])
            _erase(library, kind, key)
        case "DELETE", [kind] if kind in _NOUNS:
            _check_version(request, "Library", library.version)
            for key in request.query[f"{_NOUNS[kind]}Key"].split(","):
                _erase(library, kind, key)
        case "DELETE", ["tags"]:
            _check_version(request, "Library", library.version)
            for name in request.query["tag"].split("||"):
                library.delete_tag(name.strip())
        case _:
            return None
    return Reply(200 if body else 204, body, {"Last-Modified-Version": library.version})
