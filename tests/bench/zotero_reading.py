"""Reading a real Zotero, against listing all its items with pyzotero.

ZOTERO_BIN=... python -m tests.bench.zotero_reading [--items N] [--pdfs N] [--megabytes N]
"""

import argparse
import tempfile
import time
from pathlib import Path

from tests.zotero.real import RealZotero
from zotopics.sources.zotero.client import connect
from zotopics.sources.zotero.reader import fingerprint, read_zotero

FILL = """
await Zotero.Schema.schemaUpdatePromise;
const items = [];
await Zotero.DB.executeTransaction(async () => {
  for (let number = 0; number < args.items; number++) {
    const item = new Zotero.Item("journalArticle");
    item.setField("title", `Paper ${number}`);
    item.setField("abstractNote", `Sentence of paper ${number}. `.repeat(40));
    await item.save({ skipNotifier: true });
    items.push(item);
  }
});
await ZoteroPane.collectionsView.selectByID("T1");  // an empty view needs no redrawing
for (const item of items.slice(0, args.pdfs)) {
  await Zotero.Attachments.importFromFile({ file: args.file, parentItemID: item.id, contentType: "application/pdf" });
}
return items[0].key;
"""


def best_of_three(work):
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def measure(zotero, key):
    settings = zotero.settings
    with connect("zotero", settings) as client:
        return {
            "pyzotero, all items": best_of_three(lambda: client.items(limit=None)),
            "zotopics, whole library": best_of_three(lambda: read_zotero("zotero", settings)),
            "zotopics, one item": best_of_three(lambda: read_zotero("zotero", settings, keys=[key])),
            "zotopics, sign of change": best_of_three(lambda: fingerprint("zotero", settings)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name, default in (("items", 400), ("pdfs", 200), ("megabytes", 3)):
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, RealZotero(folder) as zotero:
        file = Path(folder) / "paper.pdf"
        file.write_bytes(b"%PDF-1.4\n".ljust(options.megabytes * 10**6))
        times = measure(zotero, zotero.run(FILL, items=options.items, pdfs=options.pdfs, file=str(file)))
    for name, seconds in times.items():
        print(f"{name:26}{seconds:7.3f} s {seconds / times['pyzotero, all items']:6.3f}")


if __name__ == "__main__":
    main()
