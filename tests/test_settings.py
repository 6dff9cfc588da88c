import pytest

from zotopics.errors import UserError
from zotopics.settings import Settings, ZoteroSettings, load_settings

TEXT = 'method = "density"\nignore_words = ["étude", "café"]\n\n[zotero]\ngroups = [12]\n'
MEANT = Settings(method="density", ignore_words=("étude", "café"), zotero=ZoteroSettings(groups=(12,)))


def test_no_file_and_an_empty_file_give_the_defaults(home):
    assert load_settings(home.settings) == Settings()
    home.settings.touch()
    assert load_settings(home.settings) == Settings()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(home, encoding, line_end):
    home.settings.write_bytes(TEXT.replace("\n", line_end).encode(encoding))
    assert load_settings(home.settings) == MEANT


def test_letter_case_of_names_and_choices(home):
    text = 'Method = "Density"\nIGNORE-WORDS = ["étude", "café"]\n[Zotero]\nGroups = ["12"]\n'
    home.settings.write_text(text, encoding="utf-8")
    assert load_settings(home.settings) == MEANT


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('metod = "graph"', "Did you mean `method`"),
        ('method = "magic"', "graph, density"),
        ("method = graph", "not valid TOML.*line 1"),
        ("seed = -1", "`seed`.*0 or more"),
        ('min_topic_size = "few"', "whole number from 2"),
        ("seed = 1\nSEED = 2", "twice"),
        ('tag_prefix = ""', "1 to 40 characters"),
        ('tag_prefix = "a,b"', "1 to 40 characters"),
        ('ignore_words = "review"', "Give a list"),
        ('api = "web"', r"under \[zotero\]"),
        ("[zotero]\nseed = 1", "above the first"),
        ('[zotero]\naddress = "localhost"', "such as"),
    ],
)
def test_a_mistake_is_named_with_its_remedy(home, text, message):
    home.settings.write_text(text)
    with pytest.raises(UserError, match=message):
        load_settings(home.settings)


def test_a_bad_key_is_not_repeated(home):
    home.settings.write_text('[zotero]\napi_key = "SECRET123 "')
    with pytest.raises(UserError) as caught:
        load_settings(home.settings)
    assert "SECRET123" not in str(caught.value)
