"""The settings, their defaults and their checks. docs/settings.md explains each."""

import difflib
import ipaddress
import re
import tomllib
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from zotopics.errors import UserError
from zotopics.textfile import read_text

LIMIT_MB = 1
Address = Annotated[str, Meta(pattern=r"^https?://[^\s/]+(/\S*)?$")]
Method = Literal["graph", "density", "kmeans", "spectral", "bridges"]


class ZoteroSettings(Struct, frozen=True, forbid_unknown_fields=True):
    api: Literal["local", "web"] = "local"
    address: Address = "http://127.0.0.1:23119"
    web_address: Address = "https://api.zotero.org"
    api_key: Annotated[str, Meta(pattern=r"^[A-Za-z0-9]*$")] = ""
    user_id: Annotated[int, Meta(ge=0)] = 0  # 0: ask the Web API whose key it is
    groups: tuple[Annotated[int, Meta(gt=0)], ...] = ()


class LanguageModelSettings(Struct, frozen=True, forbid_unknown_fields=True):
    # Empty: off. It holds no password and no query, since it is shown in messages.
    address: Annotated[str, Meta(pattern=r"^(https?://([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?(/[^\s?#]*)?)?\Z")] = ""
    model: str = ""
    api_key: Annotated[str, Meta(pattern=r"^[!-~]*\Z")] = ""

    @property
    def host(self) -> str:
        return re.sub(r":\d+$", "", self.address.split("/")[2]).strip("[]").casefold()

    @property
    def is_local(self) -> bool:
        return is_loopback(self.host)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    model: str = ""  # empty: chosen by the library's language at the first sync
    method: Method = "graph"
    seed: Annotated[int, Meta(ge=0, lt=2**31)] = 0
    min_topic_size: Annotated[int, Meta(ge=2, le=10_000)] = 3
    topic_count: Annotated[int, Meta(ge=0, le=1000)] = 0  # for kmeans and spectral; 0: chosen
    centre_by_source: bool = False
    ignore_words: tuple[str, ...] = ()
    surnames_in_terms: bool = False
    tag_prefix: Annotated[str, Meta(pattern=r"^[^\s,;\\{}%#&$^~\"][^\x00-\x1f,;\\{}%#&$^~\"]{0,39}\Z")] = "topic/"
    automatic_tagging: bool = True
    leave_out: tuple[str, ...] = ()  # paths of collections
    full_text: bool = True
    zotero: ZoteroSettings = ZoteroSettings()
    language_model: LanguageModelSettings = LanguageModelSettings()


def load_settings(path: Path) -> Settings:
    return parse_settings(read_text(path, LIMIT_MB), path) if path.exists() else Settings()


def parse_settings(text: str, path: Path) -> Settings:
    try:
        return msgspec.convert(_as_declared(tomllib.loads(text), Settings, path), Settings, strict=False)
    except tomllib.TOMLDecodeError as error:
        raise UserError(
            f"{path} is not valid TOML: {error}.",
            'Write each setting as name = "value", with straight quotes, and Windows paths in single quotes.',
        ) from error
    except msgspec.ValidationError as error:
        problem, _, place = str(error).partition(" - at `$.")
        name = place.rstrip("`")
        remedy = _REMEDIES.get(re.sub(r"\[\d+\]", "", name), f"{problem}.")
        raise UserError(f"The setting `{name}` in {path} has a value that cannot be used.", remedy) from error


_REMEDIES = {
    "method": f"Choose one of: {', '.join(Method.__args__)}.",  # type: ignore[attr-defined]
    "seed": "Give a whole number, 0 or more.",
    "min_topic_size": "Give a whole number from 2 to 10000.",
    "topic_count": "Give a whole number up to 1000, or 0 to have it chosen.",
    "tag_prefix": 'Use 1 to 40 characters, none of them , ; \\ { } % # & $ ^ ~ or ", such as "topic/".',
    "ignore_words": 'Give a list, such as ["review", "case study"].',
    "leave_out": 'Give a list of collections, such as ["Teaching", "Thesis/Old drafts"].',
    "language_model.address": 'Give an address such as "http://127.0.0.1:11434/v1", with no password in it.',
    "language_model.api_key": "Copy the key again: it has no spaces.",
    "zotero.api": "Choose local or web.",
    "zotero.address": 'Give an address such as "http://127.0.0.1:23119".',
    "zotero.web_address": 'Give an address such as "https://api.zotero.org".',
    "zotero.api_key": "Copy the key again from https://www.zotero.org/settings/keys: it has only letters and digits.",
    "zotero.groups": "Give a list of group numbers, such as [2514686]. `zotopics sources --groups` lists them.",
}


def _as_declared(table: dict[str, Any], kind: type[Struct], path: Path) -> dict[str, Any]:
    """The table with its names and choices spelt as declared, whatever case they were typed in."""
    fields = {field.name: field.type for field in msgspec.structs.fields(kind)}
    result = {}
    for typed, value in table.items():
        name = typed.lower().replace("-", "_")
        if name in result:
            raise UserError(f"The setting `{name}` is given twice in {path}.", "Keep one of the two.")
        if name not in fields:
            raise UserError(f"`{typed}` in {path} is not a setting there.", _suggestion(name, kind))
        if isinstance(value, dict) and isinstance(fields[name], type) and issubclass(fields[name], Struct):
            value = _as_declared(value, fields[name], path)
        elif isinstance(value, str) and getattr(fields[name], "__origin__", None) is Literal:
            value = value.strip().lower()
        result[name] = value
    return result


def _suggestion(name: str, kind: type[Struct]) -> str:
    if name in Settings.__struct_fields__:
        return "Move it above the first [section]."
    if name in ZoteroSettings.__struct_fields__:
        return "Move it under [zotero]."
    close = difflib.get_close_matches(name, kind.__struct_fields__, n=1)
    return f"Did you mean `{close[0]}`?" if close else f"The settings are: {', '.join(kind.__struct_fields__)}."
