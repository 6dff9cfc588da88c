"""Puts the made-up demo library into a real Zotero."""

from pathlib import Path

import zotopics
from zotopics.progress import silent
from zotopics.sources.bib import read_bib

DEMO = Path(zotopics.__file__).parent / "demo" / "made-up-library.bib"
LONG_AGO = "2020-02-03 04:05:06"

_FILL = """
await Zotero.Schema.schemaUpdatePromise;  // a long transaction would time it out, and the local API then fails
await Zotero.DB.executeTransaction(async () => {
  const made = {};
  for (const { key, name, parent } of args.collections) {
    made[key] = new Zotero.Collection({ name, parentID: made[parent]?.id });
    await made[key].save({ skipSelect: true });
  }
  for (const { collections, ...fields } of args.items) {
    const item = new Zotero.Item();
    item.fromJSON({ itemType: "journalArticle", ...fields });
    item.dateModified = args.modified;
    item.setCollections(collections.map(key => made[key].id));
    await item.save({ skipSelect: true, skipDateModifiedUpdate: true });
  }
});
"""


def demo_library():
    """Its items and collections, parents first."""
    reading = read_bib(DEMO, (), silent)
    collections = [{"key": each.key, "name": each.name, "parent": each.parent} for each in reading.collections]
    return [_item(entry) for entry in reading.entries], collections


def _item(entry):
    names = (author.partition(", ") for author in entry.authors)
    return {
        "title": entry.title,
        "abstractNote": entry.abstract,
        "date": entry.date,
        "publicationTitle": entry.venue,
        "creators": [{"creatorType": "author", "lastName": last, "firstName": first} for last, _, first in names],
        "collections": list(entry.collections),
    }


def fill(run, items, collections):
    """`run` runs a script in Zotero. Every item is last modified LONG_AGO."""
    run(_FILL, items=items, collections=collections, modified=LONG_AGO)


def save_coral_paper(library, title="Coral bleaching after marine heatwaves in the Red Sea"):
    return library.add(title, abstractNote="We survey coral bleaching on forty reefs after two marine heatwaves.")
