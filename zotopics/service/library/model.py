"""Which model a library uses."""

from pathlib import Path

from zotopics.errors import UnavailableError
from zotopics.ledger.items import load_items
from zotopics.ledger.state import get_state, set_state
from zotopics.service.app import App
from zotopics.vectors.models import ENGLISH, FAST_MODELS, MULTILINGUAL, TOKENIZER, fetch, full_name

CHOSEN = "default model"


def known_model(app: App) -> str | None:
    """The model in the settings, else the one chosen at the first sync, if there has been one."""
    if name := app.settings.model.strip():
        return str(Path(name).expanduser()) if name.startswith("~") else full_name(name)
    return get_state(app.ledger, CHOSEN, str)


def current_model(app: App) -> str:
    """The model to use. The first library seen decides the default, which then never changes unasked."""
    if model := known_model(app):
        return model
    titles = [item.title for item in load_items(app.ledger) if item.title]
    if not titles:
        return ENGLISH
    model = _model_for(app, titles)
    set_state(app.ledger, CHOSEN, model)
    return model


def _model_for(app: App, titles: list[str]) -> str:
    from zotopics.text.languages import mostly_english

    if mostly_english(titles):
        return ENGLISH
    try:
        _download(app, MULTILINGUAL)
    except UnavailableError:
        _download(app, ENGLISH)  # with no connection at all this fails too, and the choice stays open
        app.notes.append(
            "Most titles are not in English, but the multilingual model could not be downloaded, so the English one "
            f'is used. To try again, put model = "{MULTILINGUAL}" in the settings.'
        )
        return ENGLISH
    return MULTILINGUAL


def _download(app: App, name: str) -> None:
    for file in (FAST_MODELS[name].weights, TOKENIZER):
        fetch(FAST_MODELS[name], file, app.progress)
