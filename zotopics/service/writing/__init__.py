"""Writing to Zotero: the preview, the agreement, runs, undo and pauses."""
