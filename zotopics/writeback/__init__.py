"""The only package that writes to Zotero: pure planning, and two writers."""
