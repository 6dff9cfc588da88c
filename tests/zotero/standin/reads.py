"""Answers to GET requests inside one library."""

import re
from collections import Counter
from urllib.parse import urlencode

from tests.zotero.standin.messages import RefusedError, Reply, found
from tests.zotero.standin.schema import FIELDS, own_field


def _parsed_date(item):
    date = item.get(own_field(item["itemType"], "date"), "")
    match = re.search(r"\d{4}(-\d\d){0,2}", date)
    return {"parsedDate": match[0]} if match else {}


def _as_on_the_web(item):
    """Empty fields are there, `deleted` is a number, and a lone relation is a string."""
    relations = {name: uris[0] if len(uris) == 1 else uris for name, uris in item["relations"].items()}
    changes = {"relations": relations} | ({"deleted": 1} if "deleted" in item else {})
    return dict.fromkeys(FIELDS.get(item["itemType"], ()), "") | item | changes


def _meta(library, data):
    if "itemType" in data:
        return _parsed_date(data)
    if "parentCollection" not in data:
        return {}
    inner = [other for other in library.collections.values() if other["parentCollection"] == data["key"]]
    filed = [item for item in library.items.values() if data["key"] in item.get("collections", ())]
    return {"numCollections": _not_trashed(inner), "numItems": _not_trashed(filed)}


def _not_trashed(objects):
    return sum("deleted" not in data for data in objects)


def wrap(library, objects):
    """Items, collections or searches as the API sends them."""
    owner = {"type": "group" if library.group else "user", "id": library.group or 0, "name": library.name}
    files, rows = library.main_attachments(), []
    for data in objects:
        row = {"key": data["key"], "version": data["version"], "library": owner, "links": {}, "data": dict(data)}
        if file := files.get(data["key"]):
            row["links"]["attachment"] = {"href": library.uri(file["key"]), "attachmentType": file["contentType"]}
        if "itemType" in data and library.versions == "web":
            row["data"] = _as_on_the_web(data)
        if data.get("linkMode") == "imported_file" and library.versions == "local":
            library.hashed += 1
            row["data"]["md5"] = "0" * 32
        rows.append(row | {"meta": _meta(library, data)})
    return rows


def _links(request, start, limit, total):
    starts = {"first": 0, "prev": max(start - limit, 0)} if start else {}
    starts["last"] = (total - 1) // limit * limit if limit and total else 0
    if start + limit < total:
        starts["next"] = start + limit
    others = {name: value for name, value in request.query.items() if name != "start"}
    address = f"http://{request.headers['Host']}{request.path}"
    queries = {rel: urlencode(others | ({"start": at} if at else {})) for rel, at in starts.items()}
    return ", ".join(f'<{address}{"?" if query else ""}{query}>; rel="{rel}"' for rel, query in queries.items())


def page(request, rows, web):
    """The rows that were asked for, and the headers that describe them."""
    start, limit = int(request.query.get("start", 0)), int(request.query.get("limit", 0))
    if web and request.query.get("format", "json") == "json":
        limit = min(limit or 25, 100)
    limit = limit or len(rows)
    return rows[start : start + limit], {"Total-Results": len(rows), "Link": _links(request, start, limit, len(rows))}


def _listing(library, request, objects):
    since, sort = int(request.query.get("since", 0)), request.query.get("sort", "dateModified")
    descending = request.query.get("direction", "desc" if sort.startswith("date") else "asc") == "desc"
    keys = request.query.get("collectionKey") or request.query.get("searchKey")
    objects = [data for data in objects if not keys or library.versions != "web" or data["key"] in keys]
    objects = [data for data in objects if not since or data["version"] > since]
    objects.sort(key=lambda data: data.get(sort, ""), reverse=descending)
    objects, headers = page(request, objects, library.versions == "web")
    headers["Last-Modified-Version"] = library.version
    if 0 < int(request.headers.get("If-Modified-Since-Version", 0)) >= library.version:
        return Reply(304, "", headers)
    match request.query.get("format"):
        case "keys":
            return Reply(200, "\n".join(data["key"] for data in objects), headers)
        case "versions":
            return Reply(200, {data["key"]: data["version"] for data in objects}, headers)
    return Reply(200, wrap(library, objects), headers)


def _single(library, data):
    headers = {"Total-Results": 1, "Link": "", "Last-Modified-Version": found(data)["version"]}
    return Reply(200, wrap(library, [data])[0], headers)


def _lineage(library, item):
    """Locally, a child follows its parent and grandparent into the trash, and into a list by keys."""
    parent = library.items.get(item.get("parentItem")) if library.versions != "web" else None
    return [item, *_lineage(library, parent)] if parent else [item]


def _in_trash(library, item):
    return any("deleted" in each for each in _lineage(library, item))


def _matches(condition, values):
    wanted = {value.strip() for value in condition.removeprefix("-").split("||")}
    return bool(wanted & set(values)) != condition.startswith("-")


def _by_key(library, request, items):
    keys = set(request.query["itemKey"].split(","))
    if library.versions == "web":
        if len(keys) > 50:
            raise RefusedError(400, "Cannot specify more than 50 items")
        return [item for item in items if item["key"] in keys]
    keys = {key for key in keys & library.items.keys() if not _in_trash(library, library.items[key])}
    return [item for item in items if any(each["key"] in keys for each in _lineage(library, item))]


def _items(library, request, keep=lambda item: True, top=False, trash=False):
    query = request.query
    items = [item for item in library.items.values() if keep(item) and not (top and "parentItem" in item)]
    if trash or query.get("includeTrashed") != "1":
        items = [item for item in items if _in_trash(library, item) == trash]
    if "itemKey" in query:
        items = _by_key(library, request, items)
    if "itemType" in query:
        items = [item for item in items if _matches(query["itemType"], [item["itemType"]])]
    if "tag" in query:
        items = [item for item in items if _matches(query["tag"], library.tags(item["key"]))]
    if query.keys() & {"itemType", "tag"} and library.versions != "web":  # these filters lose the trash
        items = [item for item in items if not _in_trash(library, item)]
    return _listing(library, request, items)


def _with_children(library, keep):
    return lambda item: keep(item) or ("parentItem" in item and keep(library.items[item["parentItem"]]))


def _collections(library, request, keep=lambda data: True):
    shown = [data for data in library.collections.values() if library.versions == "web" or "deleted" not in data]
    return _listing(library, request, filter(keep, shown))


def _tags(library, request):
    counts = Counter((tag["tag"], tag.get("type", 0)) for item in library.items.values() for tag in item["tags"])
    rows = [{"tag": name, "links": {}, "meta": {"type": kind, "numItems": n}} for (name, kind), n in counts.items()]
    rows, headers = page(request, sorted(rows, key=lambda row: row["tag"]), library.versions == "web")
    return Reply(200, rows, headers | {"Last-Modified-Version": library.version})


def _search_items(library, request, key):
    names = {condition["value"] for condition in found(library.searches.get(key))["conditions"]}
    return _items(library, request, _with_children(library, lambda item: names <= set(library.tags(item["key"]))))


def _file(library, key):
    found(library.items.get(key))
    if key not in library.files:
        raise RefusedError(400, f"Not a file attachment: {key}")
    return library.files[key].as_uri()


def _read_items(library, request, parts):
    local = library.versions != "web"
    match parts:
        case [] | ["top"] | ["trash"] | ["trash", "top"]:
            return _items(library, request, top="top" in parts, trash="trash" in parts)
        case [key]:
            return _single(library, library.items.get(key))
        case [key, "children"]:
            hidden = "annotation" if local else None
            return _items(library, request, lambda item: item.get("parentItem") == key and item["itemType"] != hidden)
        case [key, "file"] if local:
            return Reply(302, "", {"Location": _file(library, key)})
        case [key, "file", "view", "url"] if local:
            return Reply(200, _file(library, key))
        case [key, "fulltext"]:
            text = found(library.texts.get(key))
            body = {"content": text, "indexedChars": len(text), "totalChars": len(text)}
            return Reply(200, body, {"Last-Modified-Version": 0})
    return None


def _read_collections(library, request, parts):
    match parts:
        case []:
            return _collections(library, request)
        case ["top"]:
            return _collections(library, request, lambda data: not data["parentCollection"])
        case [key]:
            return _single(library, library.collections.get(key))
        case [key, "collections"]:
            return _collections(library, request, lambda data: data["parentCollection"] == key)
        case [key, "items", *top]:
            filed = _with_children(library, lambda item: key in item.get("collections", ()))
            return _items(library, request, filed, top=bool(top))
    return None


def read(library, request, parts):
    """The reply, or None if Zotero has no such endpoint."""
    match parts:
        case ["items", *rest]:
            return _read_items(library, request, rest)
        case ["collections", *rest]:
            return _read_collections(library, request, rest)
        case ["searches"]:
            return _listing(library, request, library.searches.values())
        case ["searches", key]:
            return _single(library, library.searches.get(key))
        case ["searches", key, "items"]:
            return _search_items(library, request, key)
        case ["tags"]:
            return _tags(library, request)
        case ["settings"]:
            colours = [{"name": name, "color": "#FF6666"} for name in library.coloured if library.versions == "web"]
            return Reply(200, {"tagColors": {"value": colours, "version": library.version}} if colours else {})
        case ["fulltext"]:
            return Reply(200, {} if int(request.query["since"]) else dict.fromkeys(library.texts, 0))
        case ["deleted"] if library.versions == "web":
            keys = [key for key, version in library.erased.items() if version > int(request.query["since"])]
            return Reply(200, {"items": keys}, {"Last-Modified-Version": library.version})
    return None
