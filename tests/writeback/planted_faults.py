"""Shows that the stateful test can fail: `python -m tests.writeback.planted_faults` plants one fault at a time."""

import sys
from unittest.mock import patch

from msgspec.structs import replace

from tests.writeback.machine import explore
from zotopics.ledger import journal
from zotopics.service.writing import planning
from zotopics.writeback import api_writer, planner
from zotopics.writeback.records import Mark

_plan, _item, _done = planner.plan_tags, api_writer.ApiWriter._item, journal.done_steps


def _claims_by_name(key, known, wanted):
    claimed = {name: Mark("ours") for name in known.tags if name.startswith("topic/")}
    return _plan(key, replace(known, marks=known.marks | claimed), wanted)


def _ignores_holds(key, known, wanted):
    return _plan(key, replace(known, holds={}) if wanted else known, wanted)


def _undoes_every_tag(known, _, undoing):
    return planner.undo_additions(known, None, undoing)


def _drops_types(self, key, steps):
    body = _item(self, key, steps)
    return body | ({"tags": [{"tag": tag["tag"], "type": 1} for tag in body["tags"]]} if "tags" in body else {})


def _undoes_every_filing(ledger, run, action):
    return [step for any_run in journal.load_runs(ledger) for step in _done(ledger, any_run.id, action)]


FAULTS = {
    "writes before the user agrees": patch("zotopics.service.writing.tagging.choice_for", lambda *_: "tags"),
    "owns every tag with the prefix": patch.object(planning, "plan_tags", _claims_by_name),
    "retypes the user's tags": patch.object(api_writer.ApiWriter, "_item", _drops_types),
    "lets Date Modified move": patch.object(api_writer, "_nudged", lambda date: date),
    "never settles an unanswered step": patch("zotopics.service.writing.noticing.settle", lambda *_: None),
    "forgets a removal by the user": patch("zotopics.service.topics.corrections.bar_item", lambda *_: None),
    "plans again what was undone": patch.object(planning, "plan_tags", _ignores_holds),
    "undoes the tags of other runs too": patch("zotopics.service.writing.runs.undo_additions", _undoes_every_tag),
    "undoes the filings of other runs too": patch.object(journal, "done_steps", _undoes_every_filing),
    "cannot explain a duplicate's tags": patch("zotopics.writeback.changes._inherit", lambda *_: False),
    "misses a change of topics": patch.object(planning, "retagged_items", lambda *_: []),
}


def caught(name, fault):
    try:
        with fault:
            explore()
    except AssertionError as error:
        print(f"caught  {name}: {error}", flush=True)
        return True
    print(f"MISSED  {name}", flush=True)
    return False


if __name__ == "__main__":
    sys.exit(sum(not caught(name, fault) for name, fault in FAULTS.items()))
