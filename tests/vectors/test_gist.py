from zotopics.text.gist import WORDS, gist


def test_the_title_stays_whole_and_the_abstract_keeps_its_subjects():
    assert gist("On the tides", "We study (the) tides of the US coast.") == "On the tides. study tides US coast"


def test_filler_and_joining_marks_take_no_room():
    assert gist("", "This article’s results: Britain's post-war C++ tools") == "Britain post war C++ tools"


def test_a_long_abstract_is_cut():
    assert gist("", "tide " * 500).split() == ["tide"] * WORDS


def test_text_without_spaces_or_without_an_abstract_is_kept():
    assert gist("潮汐", "北海的潮汐") == "潮汐. 北海的潮汐"
    assert gist("Tides", "") == "Tides"
