import sys
import tomllib
from typing import Any

import click
import msgspec

from zotopics.cli.calling import call
from zotopics.cli.output import json_option, print_json, say, tell
from zotopics.errors import UserError
from zotopics.service.settings import change_settings, defaults, flattened, show_settings, usual_spelling

_SWITCH = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@click.command("settings")
@click.argument("name", required=False)
@click.argument("value", nargs=-1)
@click.option("--reset", is_flag=True, help="Put NAME back to its default.")
@json_option
def command(name: str | None, value: tuple[str, ...], reset: bool, as_json: bool) -> None:
    """Show the settings, or set NAME to VALUE.

    \b
    zotopics settings tag_prefix "t/"
    zotopics settings leave_out Teaching "Thesis/Old drafts"
    zotopics settings zotero.api_key -       (reads it from the keyboard or a pipe)
    """
    name, value = _as_meant(name or "", value)
    if reset and (value or not name):
        raise UserError("--reset takes a setting's name and no value.", "For example: zotopics settings model --reset")
    if value or reset:
        shown = call(change_settings, {name: None if reset else _typed(name, value)})
    else:
        shown = call(show_settings)
    values = {key: each for key, each in flattened(shown.values).items() if name in ("", key, key.partition(".")[0])}
    if not values and not reset:
        raise UserError(f"`{name}` is not a setting.", "`zotopics settings` lists them.")
    if as_json:
        print_json(shown)
        return
    for key, each in values.items():
        say(f"{key} = {msgspec.json.format(msgspec.json.encode(each), indent=0).decode()}")
    if not name:
        tell(f"They are kept in {shown.path}")


def _as_meant(name: str, value: tuple[str, ...]) -> tuple[str, tuple[str, ...]]:
    """People also type `set NAME VALUE`, `NAME=VALUE` and `NAME = VALUE`."""
    if name in ("set", "get", "show"):
        name, value = (value[0], value[1:]) if value else ("", ())
    name, joined, first = name.partition("=")
    value = (first, *value) if joined else value[1:] if value[:1] == ("=",) and value[1:] else value
    return usual_spelling(name), value


def _typed(name: str, words: tuple[str, ...]) -> Any:
    default = defaults().get(name, "")
    if words == ("-",):
        words = (click.prompt(name, hide_input=True, err=True) if sys.stdin.isatty() else sys.stdin.readline().strip(),)
    text = " ".join(words)
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        return _SWITCH.get(text.lower(), text)
    is_list = isinstance(default, tuple | list)
    if is_list and not text.startswith("["):
        numbers = text.replace(",", " ").split()
        if name.endswith("groups") and all(number.isdecimal() for number in numbers):
            return [int(number) for number in numbers]
        return [word for word in words if word]
    try:
        return tomllib.loads(f"value = {text}")["value"]
    except tomllib.TOMLDecodeError:
        return list(words) if is_list else text  # the check of the whole file names what is expected
