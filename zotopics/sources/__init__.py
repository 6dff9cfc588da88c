"""Zotero, .bib files and PDFs, read into plain records. Nothing here writes."""
