"""What a topic's tag is called."""

import re
import unicodedata

LONGEST = 100  # Zotero's sync refuses over 255 characters, and its tag selector shows far fewer
_SPELT_OUT = str.maketrans({"&": " and ", "#": " sharp ", "%": " percent "})
# Tags reach the `keywords` of BibTeX exports, which are split at commas and semicolons and read by LaTeX.
_UNSAFE = re.compile(r'[\s,;\\{}$^~"_\x00-\x1f\x7f-\x9f\ud800-\udfff]+')


def tag_name(prefix: str, label: str) -> str:
    """The name exactly as Zotero will store it: composed and trimmed."""
    words = _UNSAFE.sub(" ", label.translate(_SPELT_OUT)).strip() or "unnamed"
    return unicodedata.normalize("NFC", prefix + words)[:LONGEST].strip()


def has_prefix(prefix: str, name: str) -> bool:
    """Whether the name shows it to be a topic tag. Under a prefix such as "t", any keyword could pass for one."""
    return not prefix[-1].isalnum() and name.startswith(unicodedata.normalize("NFC", prefix))


def label_of(prefix: str, name: str) -> str:
    return name.removeprefix(unicodedata.normalize("NFC", prefix)).strip() if has_prefix(prefix, name) else name
