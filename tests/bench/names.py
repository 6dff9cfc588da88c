"""Prints every name and a random sample of tags beside their items, for someone to judge.

python -m tests.bench.names [--draw N] [--tags 50] LIBRARY...
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.bench.libraries import load, write_bib


def topics_of(papers, command):
    """With no collections, which would lend their names."""
    with tempfile.TemporaryDirectory() as folder:
        bib = write_bib(papers, Path(folder, "library.bib"))
        options = {"env": os.environ | {"ZOTOPICS_HOME": folder}, "capture_output": True, "check": True}
        subprocess.run([*command, "sync", bib], **options)
        return json.loads(subprocess.run([*command, "topics", "--json"], **options).stdout)


def show_names(found, draws, titles):
    for theme in found["themes"]:
        print(f"## {theme['label']}")
        for topic in (topic for topic in found["topics"] if topic["theme"] == theme["id"]):
            members = [item["title"][:80] for item in found["items"] if item["topic"] == topic["id"]]
            print(f"{topic['label']} ({topic['size']})", *draws.sample(members, min(titles, len(members))), sep=" | ")


def show_tags(found, papers, draws, count):
    abstracts = {paper["key"]: " ".join(paper["abstract"].split()) for paper in papers}
    tags = [(tag, item) for item in found["items"] for tag in item["tags"]]
    for number, (tag, item) in enumerate(draws.sample(tags, min(count, len(tags))), 1):
        named = tag.removeprefix("topic/")
        context = "" if named.casefold() in item["title"].casefold() else abstracts[item["citekey"]][:160]
        print(f"{number}. {named} <- {item['title'][:140]}{context and ' // '}{context}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("libraries", nargs="+", type=Path)
    parser.add_argument("--draw", type=int, default=1, help="another number gives another sample")
    parser.add_argument("--tags", type=int, default=50)
    parser.add_argument("--titles", type=int, default=3, help="to show for each topic")
    parser.add_argument("--command", nargs="+", default=[sys.executable, "-m", "zotopics"])
    arguments = parser.parse_args()
    for path in arguments.libraries:
        papers = load(path)
        found = topics_of(papers, arguments.command)
        tagged = sum(bool(item["tags"]) for item in found["items"]) / len(found["items"])
        print(f"# {path.name}: {len(found['topics'])} topics, {len(found['themes'])} themes, tagged {tagged:.3f}")
        show_names(found, random.Random(arguments.draw), arguments.titles)
        show_tags(found, papers, random.Random(arguments.draw), arguments.tags)


if __name__ == "__main__":
    main()
