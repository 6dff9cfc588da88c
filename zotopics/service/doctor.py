"""Finds what would stop a sync, and says how to mend it. It changes nothing and downloads nothing."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path

from zotopics.errors import UserError
from zotopics.records import Check, is_zotero
from zotopics.service.api import Lane, use_case
from zotopics.service.app import App
from zotopics.service.library.model import known_model
from zotopics.service.library.sources import chosen_sources
from zotopics.sources.bib import fingerprint
from zotopics.vectors.models import ENGLISH, FAST_MODELS, NEEDS_EXTRA, NO_MODEL, is_downloaded


@dataclass(frozen=True)
class Diagnosis:
    ok: bool  # no essential check failed
    checks: list[Check]


@use_case(Lane.QUICK)
def doctor(app: App) -> Diagnosis:
    """Checks the settings, the ledger, the model, Zotero and each .bib file."""
    try:
        _ = app.settings
    except UserError as error:
        return Diagnosis(False, [Check("Settings", False, error.problem, error.remedy)])
    where = app.home.settings
    settings = Check(
        "Settings", True, f"{where} is valid." if where.exists() else f"The defaults; {where} can change them."
    )
    checks = [settings, _ledger(app), _model(app), *_sources(app)]
    return Diagnosis(all(check.ok or not check.essential for check in checks), checks)


def _ledger(app: App) -> Check:
    app.ledger.check()
    return Check("Ledger", True, f"{app.home.ledger} is sound.")


def _model(app: App) -> Check:
    model = known_model(app) or ENGLISH
    if model == NO_MODEL:
        return Check("Model", True, "None is used: items are compared by their words alone.")
    if model not in FAST_MODELS:
        if find_spec("sentence_transformers"):
            return Check("Model", True, f"{model} is left to sentence-transformers, which is installed.")
        return Check("Model", False, f"{model} needs sentence-transformers, which is not installed.", NEEDS_EXTRA)
    if is_downloaded(FAST_MODELS[model]):
        return Check("Model", True, f"{model} is on this computer.")
    remedy = "Run `zotopics sync` once while online; it downloads the model from huggingface.co."
    return Check("Model", False, f"{model} has not been downloaded.", remedy)


def _sources(app: App) -> Iterator[Check]:
    from zotopics.sources.zotero.health import check_zotero

    sources = chosen_sources(app)
    files = [Path(source) for source in sources if not is_zotero(source)]
    if len(files) < len(sources) or not sources:  # someone with only .bib files needs no Zotero
        yield from check_zotero(app.settings.zotero)
    for file in files:
        try:
            fingerprint(file)
            yield Check(file.name, True, f"{file} can be read.")
        except UserError as error:
            yield Check(file.name, False, error.problem, f"{error.remedy} `zotopics sources --forget` drops it.")
