"""What differs between Zotero's two APIs: addresses, keys and headers."""

import secrets

from tests.zotero.standin.library import Library
from tests.zotero.standin.messages import RefusedError, Reply, found
from tests.zotero.standin.reads import page, read
from tests.zotero.standin.schema import schema
from tests.zotero.standin.writes import write

_NO_ENDPOINT = Reply(404, "No endpoint found\n")
_NO_METHOD = Reply(400, "Endpoint does not support method\n")


class Api:
    """The local API of Zotero 8, 9 or 10, or the Web API."""

    def __init__(self, version=10, web=False):
        self.version, self.web = version, web
        self.library = Library(versions="web" if web else "local" if version >= 10 else "never")
        self.groups = {}
        self.local_api_on = True
        self.server_id = "StandIn00001"
        self.answer = "always"  # the user's answer to the permission dialog: "always", "once" or "deny"
        self.prompts = 0  # how often that dialog was shown
        self.keys = {}  # local write key: whether it outlives one request
        self.user_id, self.api_key, self.key_can_write = 475425, "P9NiFoyLeZu2bZNvvuQPDWsd", True  # Web API

    def add_group(self, group, name, editable=True):
        self.groups[group] = Library(name, group, self.library.versions, editable)
        return self.groups[group]

    def grant_key(self, remember=True):
        """A local write key, as if the user had been asked."""
        key = secrets.token_hex(16)
        self.keys[key] = remember
        return key

    def respond(self, request):
        try:
            reply = (self._web if self.web else self._local)(request) or _NO_ENDPOINT
        except RefusedError as error:
            reply = error.reply
        headers = {} if self.web else {"X-Zotero-Version": f"{self.version}.0", "X-Zotero-Connector-API-Version": 3}
        if reply not in (_NO_ENDPOINT, _NO_METHOD) and reply.status != 401 and request.path != "/connector/ping":
            headers |= {"Zotero-API-Version": 3, "Zotero-Schema-Version": 41}
            headers |= {"Zotero-Server-ID": self.server_id} if self.version >= 10 and not self.web else {}
        return Reply(reply.status, reply.body, headers | reply.headers)

    def _local(self, request):
        if request.path == "/connector/ping":
            return Reply(
                200, "<!DOCTYPE html><html><body>Zotero is running</body></html>", {"Content-Type": "text/html"}
            )
        authorizing = request.path == "/api/local/authorize"
        if not request.path.startswith("/api/") or (authorizing and self.version < 10):
            return None
        if request.is_write and self.version < 10:
            return _NO_METHOD
        if not self.local_api_on:
            return Reply(403, "Local API is not enabled")
        self._check_server_id(request)
        return self._authorize() if authorizing else self._route(request, request.path.split("/")[2:])

    def _check_server_id(self, request):
        sent = request.headers.get("Zotero-Server-ID")
        if not sent and request.method != "GET":
            raise RefusedError(428, "Zotero-Server-ID not provided")
        if sent and sent != self.server_id and self.version >= 10:
            raise RefusedError(412, "Zotero-Server-ID does not match this server")

    def _authorize(self):
        self.prompts += 1
        if self.answer == "deny":
            return Reply(403, {"denied": True})
        remember = self.answer == "always"
        return Reply(200, {"key": self.grant_key(remember), "remember": remember})

    def _web(self, request):
        parts = request.path.split("/")[1:]
        if _key(request) != self.api_key:
            return Reply(403, "Invalid key" if _key(request) else "Forbidden")
        if parts[0] != "keys":
            return self._route(request, parts)
        rights = {"library": True, "files": True, "notes": True} | ({"write": True} if self.key_can_write else {})
        access = {"user": rights, "groups": {"all": {"library": True, "write": self.key_can_write}}}
        return Reply(200, {"key": self.api_key, "userID": self.user_id, "username": "reader", "access": access})

    def _group(self, library):
        data = {"id": library.group, "version": 1, "name": library.name, "description": ""}
        if self.web:
            data |= {"owner": 1, "libraryEditing": "members" if library.editable else "admins"}
        return {"id": library.group, "version": 1, "links": {}, "meta": {"numItems": len(library.items)}, "data": data}

    def _route(self, request, parts):
        match parts:
            case [""]:
                return Reply(200, "Nothing to see here.")
            case ["schema"]:
                return Reply(200, schema())
            case ["itemFields"]:
                names = {field["field"] for kind in schema()["itemTypes"] for field in kind["fields"]}
                return Reply(200, [{"field": name, "localized": name} for name in sorted(names)])
            case ["users", user, *_] if int(user) != (self.user_id if self.web else 0):
                return Reply(403, "Forbidden") if self.web else Reply(400, "Only data for the logged-in user")
            case ["users", _, "groups"]:
                return Reply(200, *page(request, [self._group(group) for group in self.groups.values()], self.web))
            case ["groups", group]:
                return Reply(200, self._group(found(self.groups.get(int(group)))))
            case ["groups", group, *rest]:
                return self._in_library(found(self.groups.get(int(group))), request, rest)
            case ["users", _, *rest]:
                return self._in_library(self.library, request, rest)
        return None

    def _in_library(self, library, request, parts):
        if not request.is_write:
            return read(library, request, parts)
        if not self.web:
            self._spend_key(_key(request))
        if not library.editable or (self.web and not self.key_can_write):
            return Reply(403, "Write access denied")
        return write(library, request, parts)

    def _spend_key(self, key):
        if not key:
            challenge = {"WWW-Authenticate": 'Zotero-API-Key realm="Zotero Local API"'}
            raise RefusedError(401, "API key required -- POST /api/local/authorize to obtain one", challenge)
        if key not in self.keys:
            raise RefusedError(401, "Invalid or expired API key")
        if not self.keys[key]:
            del self.keys[key]


def _key(request):
    return request.headers.get("Zotero-API-Key") or request.headers.get("Authorization", "").removeprefix("Bearer ")
