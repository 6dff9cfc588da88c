"""Finds the topics of a research library and writes them back to Zotero as tags."""

import os

__version__ = "0.1.0"

# Both libraries report usage to their makers unless told not to before they are first imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
