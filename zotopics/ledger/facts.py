"""One or two facts about every item, without loading the items."""

from typing import Literal

from zotopics.ledger.database import Ledger


def item_dates(ledger: Ledger, field: Literal["date", "added"]) -> dict[int, str]:
    """YYYY, YYYY-MM or YYYY-MM-DD, for those that have one."""
    year = "printf('%04d', json_extract(record, '$.year'))" if field == "date" else "''"
    query = f"SELECT id, substr(coalesce(nullif(json_extract(record, ?), ''), {year}), 1, 10) FROM items WHERE +active"
    return {item: date for item, date in ledger.execute(query, (f"$.{field}",)) if date > "0000"}


def sources_and_text(ledger: Ledger) -> dict[int, tuple[str, bool]]:
    """Each item's source (Zotero, if it is there), and whether more than its title has been read."""
    query = """SELECT id, json_extract(record, '$.sources[#-1]'),
                      digest_of_body IS NOT NULL OR json_extract(record, '$.abstract') != ''
               FROM items LEFT JOIN (SELECT item, digest AS digest_of_body FROM item_texts) ON item = id
               WHERE +active"""
    return {item: (source, bool(read)) for item, source, read in ledger.execute(query)}
