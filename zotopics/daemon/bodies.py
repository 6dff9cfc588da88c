"""What the daemon's own routes take and give."""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta, Struct

ZoteroSource = Annotated[str, Meta(pattern=r"^zotero(:[0-9]+)?$")]
ItemKey = Annotated[str, Meta(pattern=r"^[A-Za-z0-9]{8}$")]


class ZoteroChange(Struct, forbid_unknown_fields=True):
    source: ZoteroSource = "zotero"
    keys: list[ItemKey] | None = None  # None: anything may have changed


class LinkWanted(Struct, forbid_unknown_fields=True):
    page: Annotated[str, Meta(max_length=2000)] = ""


class ShowWanted(Struct, forbid_unknown_fields=True):
    items: list[Annotated[int, Meta(ge=0, lt=2**53)]]
    tag: str | None = None


@dataclass(frozen=True)
class Link:
    url: str


@dataclass(frozen=True)
class Health:
    version: str
    pid: int
    addon: bool
