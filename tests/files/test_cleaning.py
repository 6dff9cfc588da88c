import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.files.pdfs import BEES, STARS, paragraph, write_pdf
from zotopics.sources.pdf.lines import _text, read_lines
from zotopics.text.chunks import MOST_CHUNKS, all_chunks, body_of
from zotopics.text.cleaning import clean_pages, clean_text, legibility
from zotopics.text.cleaning.layout import Line

KEPT = "We follow IEC 62304 and MQTT v5 in DTaaS, and the copyright of a work is not our subject."
REFERENCES = [f"[{n}] A. Frisch and B. Seeley. Dances. Journal of Bees, 3(2):1-9, 19{n + 60}." for n in range(1, 9)]


def cleaned(*texts):
    return clean_pages([Line(text, page=5) for text in texts])


@pytest.mark.parametrize("heading", ["References", "7. BIBLIOGRAPHY", "Literatur", ""])
def test_a_paper_loses_what_is_not_its_subject_and_nothing_else(tmp_path, heading):
    front = [
        ("Honey Bees in Winter", 20, 90),
        ("A Study of Northern Hives", 14, 115),
        ("Eva Lindqvist and Omar J. Haddad", 12, 145),
        ("Department of Zoology, University of Uppsala", 10, 165),
        ("{eva,omar}@example.org", 10, 185),
        ("Abstract", 12, 220),
        paragraph(BEES * 2 + KEPT, 240),
        ("Permission to make digital copies of this work is granted provided that\nno fee is charged.", 7, 700),
        ("© 2020 Bee Press. All rights reserved.", 7, 730),
    ]
    pages = [
        front,
        [paragraph(BEES * 4 + "See https://example.org/bees or doi:10.1000/182 for the data.")],
        [paragraph(KEPT), (heading, 12, 200), ("\n".join(REFERENCES), 9, 230)],
        [("A Proofs", 12, 120), paragraph(STARS * 3, 150)],
    ]
    pages = [[("Lindqvist et al., Apis 12", 8, 40), *page, (str(n + 101), 9, 800)] for n, page in enumerate(pages)]
    text = " ".join(clean_pages(read_lines(write_pdf(tmp_path / "a.pdf", pages))[0]).split())
    assert text == (
        f"Honey Bees in Winter A Study of Northern Hives Abstract {BEES * 2}{KEPT} {BEES * 4}See or for the data. "
        f"{KEPT} A Proofs {STARS * 3}".strip()
    )


def test_a_heading_without_a_list_stays():
    lines = ["References", "A reference is a name that we give to an object.", "It can be passed to a function."]
    assert cleaned(*lines) == " ".join(lines)


def test_prose_that_cites_much_is_no_reference_list():
    line = "Frisch et al. (1967) and Seeley (1995) found that bees dance, which we confirm."
    assert cleaned(*[line] * 40).count(line) == 40


def test_ligatures_and_hyphenation_are_repaired():
    assert cleaned("an eﬃcient classi-", "\x0ccation by G¨odel") == "an efficient classification by Gödel"
    assert cleaned("a peer-to-peer or self-aware and self-", "aware non-", "Gaussian") == (
        "a peer-to-peer or self-aware and self-aware non-Gaussian"
    )


def test_text_without_pages_is_cleaned_too():
    page = "\n".join([KEPT, "Write to eva@example.org today", "Copyright 2020 Bee Press", "References", *REFERENCES])
    assert clean_text(page) == f"{KEPT}\nWrite to today"


@pytest.mark.parametrize(
    "text", [BEES, "Пчёлы собирают нектар с цветов.", "蜜蜂采集花蜜。", "Οι μέλισσες συλλέγουν νέκταρ."]
)
def test_any_script_is_legible(text):
    assert legibility(text) > 0.7 > 0.2 > legibility("Æ!¶T¸ ÉË³TÐ %'&(& HKFIH#V? 354768")


vocabulary = st.sampled_from([*BEES.split(), "IEC", "62304", "MQTT", "v5", "DTaaS", "C++", "p<0.05", "x@y", "10.5"])
sentences = st.lists(vocabulary, min_size=6, max_size=12).map(lambda words: "we see that " + " ".join(words))


@given(st.lists(st.lists(sentences, min_size=1, max_size=5), min_size=3, max_size=6), st.integers(0, 900))
def test_the_text_survives_whole_between_heads_and_page_numbers(pages, first):
    lines = []
    for page, texts in enumerate(pages):
        body = [(text, 0.25 + row / 10) for row, text in enumerate(texts)]
        rows = [(f"Journal of Bees {first + page}", 0.05), *body, (f"- {first + page} -", 0.95)]
        lines += [Line(text, page, len(lines) + row, height) for row, (text, height) in enumerate(rows)]
    assert clean_pages(lines).split("\n") == [text for texts in pages for text in texts]


any_text = st.one_of(
    st.text(min_size=1), st.sampled_from(["References", "Abstract", "Permission to copy", *REFERENCES])
)


@given(st.lists(st.builds(Line, any_text, st.integers(0, 3), st.integers(0, 5), st.floats(0, 1), st.floats(0, 30))))
def test_any_lines_give_text_without_control_characters(lines):
    text = clean_pages(sorted(lines, key=lambda line: line.page))
    assert not set(text) & (set(map(chr, range(32))) - {"\n"})


@given(st.lists(sentences, max_size=60))
def test_chunks_cover_the_text_in_order(sentences):
    text = ". ".join(sentences)
    assert " ".join(all_chunks(text)) == text


def test_a_body_opens_at_the_abstract_behind_a_cover_sheet():
    assert body_of("Downloaded for the library. " * 30 + "\nAbstract " + BEES).chunks == (f"Abstract {BEES.strip()}",)


def test_a_body_is_drawn_from_the_whole_paper_without_its_tables():
    chunks = body_of("Opening words. " + BEES * 100 + "0.12 3.4 56 " * 900 + STARS * 100).chunks
    assert len(chunks) == MOST_CHUNKS
    assert chunks[0].startswith("Opening")
    assert "supernova" in chunks[-1]
    assert not any(chunk.count("0.12") > 40 for chunk in chunks)


def test_the_kerned_pieces_of_a_word_are_joined():
    pieces = [("W", 0, 9), ("e", 8.4, 13), ("dev", 15.5, 30), ("elop", 29.8, 48)]
    assert (
        _text([{"bbox": (left, 0, right, 1), "spans": [{"text": text}]} for text, left, right in pieces])
        == "We  develop"
    )


def test_a_link_takes_its_brackets_along():
    assert cleaned("Ask Eva <eva@example.org> (www.example.org) about f().") == "Ask Eva about f()."
