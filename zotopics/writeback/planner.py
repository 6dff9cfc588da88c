"""Which steps bring an entry's tags to what is wanted, and what undoing a run means. Pure."""

from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from zotopics.writeback.records import Action, Hold, Known, Mark, Step, Tags

MOST_TAGS = 3


def plan_tags(key: str, known: Known, wanted: Mapping[str, int] | None) -> list[Step]:
    """`wanted` gives each tag's topic, best first. With None, only what the user has undone is carried out."""
    target = _target(known, wanted)
    removals = [_removal(key, known, name) for name in known.ours if name not in target]
    return removals + [_addition(key, known, name, wanted or {}) for name in target if name not in known.tags]


def _target(known: Known, wanted: Mapping[str, int] | None) -> list[str]:
    """The tags that zotopics should own afterwards. A name that the user has on the entry stays the user's."""
    held_on = [name for name, hold in known.holds.items() if hold.on and (known.owns(name) or name not in known.tags)]
    if wanted is None:
        staying = [name for name in known.ours if name not in known.holds or name in held_on]
        return staying + [name for name in held_on if name not in staying][: max(0, MOST_TAGS - len(staying))]
    undone = {hold.topic for hold in known.holds.values()}  # so that an undone tag does not return under a new name
    free = [
        name
        for name, topic in wanted.items()
        if name not in known.holds and (known.owns(name) or (name not in known.tags and topic not in undone))
    ]
    return (held_on + free)[:MOST_TAGS]


def _removal(key: str, known: Known, name: str) -> Step:
    mark, hold = known.marks[name], known.holds.get(name)
    run = hold.run if hold else 0
    return Step(Action.REMOVE_TAG, key, name, known.tags[name], topic=mark.topic, run=run, origin=mark.run)


def _addition(key: str, known: Known, name: str, wanted: Mapping[str, int]) -> Step:
    if hold := known.holds.get(name):
        return Step(Action.ADD_TAG, key, name, hold.automatic, topic=hold.topic, run=hold.run, origin=hold.origin)
    return Step(Action.ADD_TAG, key, name, automatic=True, topic=wanted[name])


def still_holds(known: Known, steps: Iterable[Step], tags: Tags) -> bool:
    """False if the user has touched a tag that matters since the plan was made. That edit must be read first."""
    return all(known.tags.get(name) == tags.get(name) for name in {*known.marks, *(step.target for step in steps)})


def took_effect(step: Step, tags: Tags) -> bool:
    """For a tag step whose answer never came."""
    return tags.get(step.target) == step.automatic if step.action == Action.ADD_TAG else step.target not in tags


def after_step(known: Known, step: Step, moment: float) -> Known:
    if step.action == Action.ADD_TAG:
        tags = known.tags | {step.target: step.automatic}
        mark = Mark("ours", step.topic, step.origin or step.run, moment)
    else:
        tags = {name: automatic for name, automatic in known.tags.items() if name != step.target}
        mark = Mark("removed", step.topic, step.origin, moment)
    return replace(known, tags=tags, marks=known.marks | {step.target: mark}, unread=True)


def undo_additions(known: Known, run: int | None, undoing: int) -> Known:
    """Holds off the tags that a run wrote (None: that any did), wherever they are still zotopics' own."""
    written = {name: known.marks[name].topic for name in known.ours if run in (None, known.marks[name].run)}
    written |= {name: hold.topic for name, hold in known.holds.items() if hold.on and run in (None, hold.origin)}
    return _holding(known, {name: Hold(False, undoing, topic) for name, topic in written.items()})


def undo_removals(known: Known, removals: Iterable[Step], undone: Collection[int], undoing: int) -> Known:
    """Holds on the tags that these steps removed, unless the user has since refused them or undone their writing."""
    refused = {name: mark.topic for name, mark in known.marks.items() if mark.state == "lost"}
    back = [
        step
        for step in removals
        if step.target not in known.tags and step.target not in refused and step.origin not in undone
        if step.topic is None or step.topic not in refused.values()
    ]
    return call_off(known, back, undoing)


def call_off(known: Known, steps: Iterable[Step], undoing: int) -> Known:
    """Holds each tag as it was before these steps."""
    holds = {s.target: Hold(s.action == Action.REMOVE_TAG, undoing, s.topic, s.automatic, s.origin) for s in steps}
    return _holding(known, holds)


def _holding(known: Known, holds: dict[str, Hold]) -> Known:
    return replace(known, holds=known.holds | holds) if holds else known
