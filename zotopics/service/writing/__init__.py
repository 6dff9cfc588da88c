"""The inner steps of the use cases that write to Zotero: notice edits, plan, send."""
