"""What any write through the local API does to an item's Extra field."""

import re

from tests.zotero.standin.schema import ALL_FIELDS, CSL_DATES, CSL_TEXT, CSL_TYPES, FIELDS, own_field

_LINE = re.compile(r"([a-z][\w -]+):(.+)|\{:([\w -]+):(.+)\}", re.IGNORECASE)


def _fold(name):
    return re.sub(r"[ _-]", "", name).lower()


_TARGETS = (
    {_fold(name): names[0] for name, names in CSL_TEXT.items()}
    | {_fold(name): target for name, target in CSL_DATES.items()}
    | {_fold(name): name for name in ALL_FIELDS}
)


def _split(line):
    match = _LINE.match(line)
    if not match:
        return "", ""
    name, value = (part for part in match.groups() if part is not None)
    return _fold(name), value.strip()


def change_type(item, kind):
    """Fields follow their base field into the new type, or are lost."""
    fields = FIELDS[item["itemType"]]
    values = {name: item.pop(name) for name in fields if name in item}
    item["itemType"] = kind
    for name, value in values.items():
        if own := own_field(kind, fields[name] or name):
            item[own] = value


def _take_type(item, line):
    name, value = _split(line)
    kinds = [value] if value in FIELDS else CSL_TYPES.get(value)
    if name != "type" or not kinds:
        return False
    if item["itemType"] not in kinds:
        change_type(item, kinds[0])
    return True


def _take_field(item, line):
    name, value = _split(line)
    target = _TARGETS.get(name) if value and name != "type" else None
    own = target and own_field(item["itemType"], target)
    if not own or target in item:
        return False
    item.setdefault(own, value)  # the line is lost when the type's own field is filled
    return True


def rewrite_extra(item):
    """Move the lines that name a type or an empty field out of Extra."""
    if item["itemType"] in FIELDS and item.get("extra"):
        lines = [line for line in item["extra"].split("\n") if not _take_type(item, line)]
        item["extra"] = "\n".join(line for line in lines if not _take_field(item, line)).strip()
