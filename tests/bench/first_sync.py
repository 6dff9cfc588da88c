"""A first sync from a .bib, beside BERTopic's defaults on the same texts. Both are whole processes.

python -m tests.bench.first_sync LIBRARY.jsonl.gz      (needs the `bench` extra)
"""

import json
import sys
import tempfile
from pathlib import Path

from tests.bench.libraries import load, write_bib
from tests.bench.processes import ZOTOPICS, measure

BERTOPIC = """
import json, os, sys
os.environ["HF_HUB_OFFLINE"] = "1"  # the model is on disk for both
from bertopic import BERTopic
BERTopic().fit_transform(json.load(open(sys.argv[1])))
"""
DOWNLOAD = "from sentence_transformers import SentenceTransformer; SentenceTransformer('all-MiniLM-L6-v2')"


def main(library):
    papers = load(library)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        bib, texts = write_bib(papers, folder / "library.bib"), folder / "texts.json"
        texts.write_text(json.dumps([f"{paper['title']}. {paper['abstract']}".strip() for paper in papers]))
        measure([*ZOTOPICS, "demo"], folder / "warm-up")
        measure([sys.executable, "-c", f"import bertopic; {DOWNLOAD}"])
        ours = measure([*ZOTOPICS, "sync", str(bib)], folder / "home")
        again = measure([*ZOTOPICS, "sync"], folder / "home")
        theirs = measure([sys.executable, "-c", BERTOPIC, str(texts)])
    print(f"{len(papers):,} papers")
    print(f"BERTopic's defaults    {theirs}")
    print(f"first sync             {ours}  {theirs.seconds / ours.seconds:.1f} times as fast,", end=" ")
    print(f"{ours.megabytes / theirs.megabytes:.2f} of the memory")
    print(f"sync, nothing changed  {again}  1/{ours.seconds / again.seconds:.0f} of a first sync")


if __name__ == "__main__":
    main(*sys.argv[1:])
