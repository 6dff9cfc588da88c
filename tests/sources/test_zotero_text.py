"""Markup goes, and text that only looks like markup stays."""

import html

import pytest
from hypothesis import given
from hypothesis import strategies as st

from zotopics.sources.zotero.plain import plain_field, plain_note


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ('<span class="nocase">mRNA</span> of <i>E. coli</i>', "mRNA of E. coli"),
        ('<span style="font-variant:small-caps;">Dna</span> in H<sub>2</sub>O', "Dna in H2O"),
        ("<jats:title>Aim</jats:title><jats:p>We <jats:italic>try</jats:italic>.</jats:p>", "Aim We try."),
        ("<P>CO<SUB>2</SUB> in <I>Apis</I></P>", "CO2 in Apis"),
        ("Cut at \ud835", "Cut at"),
        ("One<br/>two\n three", "One two three"),
        ("&lt;p&gt;Escaped &amp; tagged&#x2019;s&lt;/p&gt;", "Escaped & tagged’s"),
    ],
)
def test_markup_goes(marked, plain):
    assert plain_field(marked) == plain


@pytest.mark.parametrize(
    "text", ["p<0.05 and n>30", "if a<b and c>d", "List<T> and Set<B>", "R&D &parameters", "The <canvas> element"]
)
def test_what_only_looks_like_markup_stays(text):
    assert plain_field(text) == text


@given(st.lists(st.text(st.sampled_from("ab <>&;\"'/pi=é\n"))))
def test_a_note_gives_back_what_was_typed(paragraphs):
    note = "".join(f'<p dir="ltr"><span data-x="%7B">{html.escape(text)}</span></p>' for text in paragraphs)
    assert plain_note(f'<div data-schema-version="9">{note}</div>').split() == " ".join(paragraphs).split()
