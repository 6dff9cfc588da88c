import os
import sys

import numpy as np
import pymupdf
import pytest

from tests.files.pdfs import BEES, STARS, paragraph, write_paper, write_pdf
from tests.zotero.fixtures import point_at
from zotopics.ledger.fulltext import body_texts, text_statuses
from zotopics.ledger.items import load_items
from zotopics.service.app import open_app
from zotopics.service.library import fulltext
from zotopics.service.library.fulltext import item_text, read_due_full_text, read_full_text
from zotopics.service.library.reading import read_file, read_library
from zotopics.service.work.embedding import embed
from zotopics.service.work.item_vectors import item_vectors
from zotopics.sources.pdf import process
from zotopics.sources.pdf.process import PdfReader
from zotopics.sources.pdf.worker import read_pdf


@pytest.fixture
def opened(monkeypatch):
    """The names of the PDFs that were parsed. It happens in this process, which is quicker."""
    names = []
    monkeypatch.setattr(PdfReader, "read", lambda _, path: names.append(path.name) or read_pdf(path))
    return names


def list_files(app, folder, *names, more=""):
    entries = [f"@misc{{{name}, title = {{The paper on {name}}}, file = {{:{name}.pdf:PDF}}}}\n" for name in names]
    (folder / "library.bib").write_text("".join(entries) + more, encoding="utf-8")
    read_file(app, str(folder / "library.bib"), confirmed=True)


def statuses(app):
    found = text_statuses(app.ledger)
    return {item.citekey or item.title: found[item.id] for item in load_items(app.ledger)}


def test_every_item_gets_its_status(app, tmp_path):
    write_paper(tmp_path / "good.pdf", BEES)
    write_paper(tmp_path / "encrypted.pdf", BEES, encryption=pymupdf.PDF_ENCRYPT_AES_256, user_pw="secret")
    write_pdf(tmp_path / "scanned.pdf", [[("Scanned by the library", 8, 800)], []])
    write_pdf(tmp_path / "garbled.pdf", [[paragraph("%'&( HKF#V? 3547 $)+= " * 60)]])
    (tmp_path / "failed.pdf").write_text("<html>Please sign in</html>")
    names = ("encrypted", "scanned", "garbled", "failed", "missing")
    list_files(app, tmp_path, "good", *names, more="@misc{a, title = {Bare}}\n@misc{b, title = {B}, abstract = {Bees}}")
    assert read_full_text(app).changed == 1
    assert statuses(app) == {"good": "full text", "a": "title only", "b": "abstract"} | {name: name for name in names}
    assert item_text(app, str(tmp_path / "library.bib"), "scanned").status == "scanned"


def test_a_sync_says_once_that_files_give_no_text(app, tmp_path, zotopics, word_encoder, opened):
    (tmp_path / "a.pdf").write_text("<html>Please sign in</html>")
    list_files(app, tmp_path, "a", "b", "c")
    assert "give no text: 1 failed, 2 missing" in zotopics("sync", tmp_path / "library.bib").stderr
    assert "give no text" not in zotopics("sync").stderr


def test_a_pdf_that_hangs_or_crashes_the_parser_costs_only_itself(tmp_path, monkeypatch):
    faulty = (
        "import os, re; from zotopics.sources.pdf import worker; read = worker.read_pdf\n"
        "faults = {'hangs': lambda: re.match('(a*)*b', 'a' * 99), 'crashes': lambda: os._exit(11)}\n"
        "worker.read_pdf = lambda path: faults[path.stem]() if path.stem in faults else read(path)\n"
        "worker.main()"
    )
    monkeypatch.setattr(process, "COMMAND", [sys.executable, "-c", faulty])
    reader = PdfReader()
    assert reader.read(tmp_path / "crashes.pdf").status == "failed"
    with monkeypatch.context() as brisk:
        brisk.setattr(process, "PATIENCE", 0.2)
        assert reader.read(tmp_path / "hangs.pdf").status == "failed"
    assert reader.read(write_paper(tmp_path / "good.pdf", BEES)).status == "full text"
    reader.close()


def test_only_changed_content_is_parsed_again(app, tmp_path, opened):
    paper = write_paper(tmp_path / "a.pdf", BEES)
    list_files(app, tmp_path, "a")
    assert read_full_text(app).changed == 1
    os.utime(paper, (1, 1))
    assert (read_full_text(app).changed, read_due_full_text(app), opened) == (0, False, ["a.pdf"])
    write_paper(paper, STARS)
    assert read_full_text(app).changed == 1
    assert "supernova" in body_texts(app.ledger, [1])[1]


def test_reading_goes_on_where_it_stopped(app, tmp_path, opened, monkeypatch):
    for name, text in (("a", BEES), ("b", STARS), ("c", BEES + STARS)):
        write_paper(tmp_path / f"{name}.pdf", text)
    list_files(app, tmp_path, "a", "b", "c")
    monkeypatch.setattr(fulltext, "SPELL", -1)
    assert read_due_full_text(app)
    opened.clear()
    assert read_full_text(app).statuses == {"full text": 3}
    assert opened == ["b.pdf", "c.pdf"]


def test_full_text_moves_a_vector_to_its_subject_until_it_is_switched_off(app, home, tmp_path, opened):
    write_paper(tmp_path / "a.pdf", BEES)
    write_paper(tmp_path / "b.pdf", STARS)
    list_files(app, tmp_path, "a", "b")
    items = sorted(load_items(app.ledger), key=lambda item: item.citekey)
    subjects, before = embed(app, ["beekeeping", "astronomy"]), item_vectors(app, items)
    read_full_text(app)
    after = item_vectors(app, items)
    assert np.diag((after - before) @ subjects.T).min() > 0.1
    (tmp_path / "a.pdf").unlink()  # as on a disk that is unplugged
    assert (read_full_text(app).changed, statuses(app)["a"]) == (0, "missing")
    assert np.array_equal(item_vectors(app, items), after)
    home.settings.write_text("full_text = false")
    with open_app(home) as without:
        assert read_full_text(without).changed == 2
        assert np.array_equal(item_vectors(without, items), before)


def test_zotero_files_stored_linked_alone_and_indexed(app, home, zotero, tmp_path, opened):
    point_at(home, zotero)
    library = zotero.library
    library.attach(library.add("The stored one"), write_paper(tmp_path / "stored.pdf", BEES))
    library.attach(library.add("The linked one"), write_paper(tmp_path / "linked.pdf", STARS), linked=True)
    library.attach(None, write_paper(tmp_path / "alone.pdf", BEES + STARS))
    library.attach(library.add("The absent one"), tmp_path / "absent.pdf")
    page = library.attach(library.add("The web page"), tmp_path / "page.html", text=BEES * 3)
    library.edit(page, contentType="text/html")
    read_library(app, "zotero")
    expected = dict.fromkeys(("The stored one", "The linked one", "alone", "The web page"), "full text")
    zotero.close()
    assert read_full_text(app).statuses == {"title only": 5}
    zotero.open()
    read_full_text(app)
    assert statuses(app) == expected | {"The absent one": "missing"}
    asked = len(zotero.requests)
    assert not read_due_full_text(app)
    assert len(zotero.requests) == asked
