"""The OpenAPI description, made from the use cases' own signatures. Run as a module, it prints it."""

import inspect
import sys
from dataclasses import dataclass
from typing import Any, get_type_hints

import msgspec

from zotopics import __version__
from zotopics.daemon.bodies import Health, Link, LinkWanted, ShowWanted, ZoteroChange
from zotopics.daemon.calls import Failure, arguments_of
from zotopics.daemon.jobs import Activity
from zotopics.service.api import UseCase, use_cases
from zotopics.service.watching import ZoteroItems


@dataclass(frozen=True)
class Shown:
    libraries: list[ZoteroItems]
    shown: bool


@dataclass(frozen=True)
class Operation:
    method: str
    path: str
    about: str
    takes: Any = None
    gives: Any = None
    status: int = 200


OWN = (
    Operation("get", "/health", "The daemon's version, and whether an add-on is connected.", gives=Health),
    Operation("get", "/jobs", "The jobs that wait or run.", gives=Activity),
    Operation("delete", "/jobs/{id}", "Cancels a job.", status=202),
    Operation("get", "/events", "Server-sent events: `jobs`, `changed` and, with ?client=addon, `show`."),
    Operation("post", "/link", "A link to the pages that works once.", LinkWanted, Link),
    Operation("post", "/zotero/changed", "Reports changed items.", ZoteroChange, status=202),
    Operation("post", "/zotero/show", "Asks the add-on to select items.", ShowWanted, Shown),
    Operation("post", "/stop", "Stops the daemon.", status=202),
)


def describe() -> dict[str, Any]:
    operations = [*(_operation(name, use_case) for name, use_case in sorted(use_cases().items())), *OWN]
    kinds = [Failure, *(kind for operation in operations for kind in (operation.takes, operation.gives) if kind)]
    schemas, components = msgspec.json.schema_components(kinds, ref_template="#/components/schemas/{name}")
    content = {kind: {"application/json": {"schema": schema}} for kind, schema in zip(kinds, schemas, strict=True)}
    paths = {}
    for operation in operations:
        success = {"description": "Success"} | ({"content": content[operation.gives]} if operation.gives else {})
        failure = {"description": "What went wrong, and the remedy", "content": content[Failure]}
        entry: dict[str, Any] = {"description": operation.about}
        entry["responses"] = {str(operation.status): success, "default": failure}
        if operation.takes:
            entry["requestBody"] = {"content": content[operation.takes]}
        if "{id}" in operation.path:
            entry["parameters"] = [{"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}]
        paths[operation.path] = {operation.method: entry}
    return {
        "openapi": "3.1.0",
        "info": {"title": "zotopics", "version": __version__},
        "paths": paths,
        "components": {"schemas": components, "securitySchemes": {"secret": {"type": "http", "scheme": "bearer"}}},
        "security": [{"secret": []}],
    }


def _operation(name: str, use_case: UseCase) -> Operation:
    result = get_type_hints(use_case.function, include_extras=True)["return"]
    answer = msgspec.defstruct(f"{name}_answer", [("result", result), ("notes", list[str])])
    about = inspect.getdoc(use_case.function) or ""
    return Operation("post", f"/api/{name}", about, arguments_of(use_case.function), answer)


if __name__ == "__main__":
    sys.stdout.buffer.write(msgspec.json.encode(describe()))
