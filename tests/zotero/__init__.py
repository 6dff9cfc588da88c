"""Zotero for tests: a stand-in server, a launcher for the real one, and the contract that both meet."""
