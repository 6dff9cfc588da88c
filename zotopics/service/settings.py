"""Showing and changing the settings. The user's own comments and layout in the file are kept."""

from collections.abc import MutableMapping
from dataclasses import dataclass
from typing import Any

import msgspec

from zotopics.errors import UserError
from zotopics.saving import save_privately
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.settings import LIMIT_MB, Settings, load_settings, parse_settings
from zotopics.textfile import read_text

MASK = "********"


@dataclass(frozen=True)
class ShownSettings:
    path: str
    values: dict[str, Any]  # nested as in the file, with defaults filled in and keys masked


@use_case(Lane.INSTANT)
def show_settings(app: App) -> ShownSettings:
    """Every setting's present value. API keys are never shown."""
    return ShownSettings(str(app.home.settings), _masked(msgspec.to_builtins(load_settings(app.home.settings))))


@use_case(Lane.INSTANT, changes=True)
def change_settings(app: App, changes: dict[str, Any]) -> ShownSettings:
    """Sets values by name, such as `tag_prefix` or `zotero.groups`. Null restores the default. All or nothing."""
    import tomlkit
    from filelock import FileLock

    path = app.home.settings
    with FileLock(app.home.folder / "settings.lock"):
        text = read_text(path, LIMIT_MB) if path.exists() else ""
        try:
            document = tomlkit.parse(text)
        except tomlkit.exceptions.TOMLKitError:
            parse_settings(text, path)  # says what is wrong in the usual words
            raise
        for name, value in changes.items():
            if value != MASK:  # a form sends back what it was shown
                _put(document, name, value)
        text = tomlkit.dumps(document)
        if len(text.encode()) > LIMIT_MB * 2**20:
            raise UserError(f"The settings would pass the limit of {LIMIT_MB} MB.", "Give a shorter value.")
        parse_settings(text, path)
        save_privately(path.resolve(), text.encode())
    return show_settings(app)


def flattened(values: dict[str, Any]) -> dict[str, Any]:
    """Nested values under the names that `change_settings` takes."""
    flat = {}
    for name, value in values.items():
        inner = flattened(value) if isinstance(value, dict) else None
        flat.update({name: value} if inner is None else {f"{name}.{key}": each for key, each in inner.items()})
    return flat


def defaults() -> dict[str, Any]:
    return flattened(msgspec.to_builtins(Settings()))


def usual_spelling(name: str) -> str:
    return name.strip().lower().replace("-", "_")


def _put(table: MutableMapping[str, Any], name: str, value: object) -> None:
    import difflib

    known, name = defaults(), usual_spelling(name)
    close = [each for each in known if each.endswith(f".{name}")] or difflib.get_close_matches(name, known, n=1)
    remedy = f"Did you mean `{close[0]}`?" if close else "`zotopics settings` lists them."
    *sections, last = name.split(".")
    for section in sections:
        table = table.setdefault(_as_written(table, section), {})
        if not isinstance(table, MutableMapping):
            raise UserError(f"`{name}` is not a setting.", remedy)
    key = _as_written(table, last)
    if name not in known and not (value is None and key in table):  # a misspelt line can be taken out
        raise UserError(f"`{name}` is not a setting.", remedy)
    if value is None:
        table.pop(key, None)
        return
    try:
        table[key] = value
    except (TypeError, ValueError) as error:
        raise UserError(f"`{name}` cannot hold that value.", "Give text, a number, true, false or a list.") from error


def _as_written(table: MutableMapping[str, Any], name: str) -> str:
    return next((key for key in table if usual_spelling(key) == name), name)


def _masked(values: dict[str, Any]) -> dict[str, Any]:
    return {
        name: _masked(value) if isinstance(value, dict) else MASK if name.endswith("api_key") and value else value
        for name, value in values.items()
    }
