"""Which items Zotero's local API would damage.

Any write there makes Zotero move lines such as `DOI: …` out of Extra into fields. Some are lost on the way, and a
`type:` line changes the item's type.
"""

import re
from collections import defaultdict
from collections.abc import Mapping
from typing import Any

_LINE = re.compile(r"^(?:\{:)?([^:\n]+):.", re.MULTILINE)


def line_keys(extra: str) -> set[str]:
    return {_plain(key) for key in _LINE.findall(extra)}


def _plain(key: str) -> str:
    return re.sub(r"[\s_-]", "", key).lower()


class ExtraRules:
    def __init__(self, schema: Mapping[str, Any]) -> None:
        self._fields_of = {
            kind["itemType"]: {name for field in kind["fields"] for name in field.values()}
            for kind in schema["itemTypes"]
        }
        self._named: dict[str, set[str]] = defaultdict(set)
        for name in set().union(*self._fields_of.values()):
            self._named[_plain(name)].add(name)
        for variable, names in schema["csl"]["fields"]["text"].items():
            self._named[_plain(variable)].update(names)
        for variable, name in schema["csl"]["fields"]["date"].items():
            self._named[_plain(variable)].add(name)

    def would_change(self, item: Mapping[str, Any]) -> bool:
        """A line stays only if the item's type has no such field, or a field of exactly that name is filled."""
        keys = line_keys(item.get("extra", ""))
        fields = {name for key in keys for name in self._named.get(key, ())}
        return "type" in keys or any(
            not item.get(name) for name in fields & self._fields_of.get(item["itemType"], fields)
        )
