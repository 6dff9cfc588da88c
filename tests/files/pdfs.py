"""Small PDFs, made on the spot."""

import textwrap

import pymupdf

BEES = (
    "Honey bees gather nectar and pollen from flowers, and the colony stores honey in the hive for the winter. "
    "We counted the foragers that came back to each hive, and we found that the queen lays more eggs in spring. "
)
STARS = (
    "A massive star ends as a supernova, and its core collapses to a neutron star or a black hole. "
    "We observed distant galaxies with a radio telescope, and we found that their pulsars are very old. "
)


def write_pdf(path, pages, **options):
    """Each page is a list of (text, size, distance from the top)."""
    with pymupdf.open() as document:
        for lines in pages:
            page = document.new_page()
            for text, size, top in lines:
                page.insert_text((60, top), text, fontsize=size)
        document.save(path, **options)
    return path


def paragraph(text, top=120):
    return "\n".join(textwrap.wrap(text, 95)), 10, top


def write_paper(path, text, **options):
    return write_pdf(path, [[paragraph(text * 5)]], **options)
