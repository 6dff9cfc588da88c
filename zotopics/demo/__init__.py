"""A made-up library, for trying zotopics without one's own."""

from pathlib import Path

LIBRARY = Path(__file__).with_name("made-up-library.bib")
