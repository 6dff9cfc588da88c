"""What zotopics remembers, in SQLite. The only package with SQL."""
