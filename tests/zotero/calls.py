"""Bare HTTP calls to the local API, with nothing of zotopics or pyzotero in between."""

import ssl

import httpx2


class Calls:
    def __init__(self, zotero):
        self.zotero = zotero
        self.http = httpx2.Client(
            base_url=zotero.address, trust_env=False, timeout=60, verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        )
        self.send = self.http.request

    def get(self, path, **params):
        return self.send("GET", f"/api/users/0{path}", params=params)

    def keys(self, path, **params):
        return set(self.get(path, format="keys", **params).text.split())

    def data(self, key):
        return self.get(f"/items/{key}").json()["data"]

    def version(self):
        return int(self.get("/items", limit=1).headers["Last-Modified-Version"])

    def server_id(self):
        return {"Zotero-Server-ID": self.send("GET", "/api/").headers["Zotero-Server-ID"]}

    def write(self, method, path, body=None, key=None, version=None, library="users/0"):
        headers = self.server_id() | {"Zotero-API-Key": key or self.zotero.grant_key()}
        headers |= {} if version is None else {"If-Unmodified-Since-Version": str(version)}
        return self.send(method, f"/api/{library}{path}", json=body, headers=headers)

    def update(self, key, **fields):
        """The results of a batch with one object, at its current version."""
        return self.write("POST", "/items", [{"key": key, "version": self.data(key)["version"]} | fields]).json()
