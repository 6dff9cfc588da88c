"""What a fit did, in plain words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping

from zotopics.topics.records import Event, Topics


def events_between(before: Topics, after: Topics, labels: Mapping[int, str]) -> tuple[Event, ...]:
    """`labels` has the names by which the user knows topics, where these are not the ones found."""
    label = {topic.id: topic.label for topic in (*before.topics.values(), *after.topics.values())} | dict(labels)
    came_from: defaultdict[int | None, Counter[int | None]] = defaultdict(Counter)
    went_to: defaultdict[int | None, Counter[int | None]] = defaultdict(Counter)
    fitted_in: defaultdict[int | None, Counter[int | None]] = defaultdict(Counter)
    for item, now in after.placements.items():
        was = before.placements.get(item)
        came_from[now.topic][was.topic if was else None] += 1
        if was:
            went_to[was.topic][now.topic] += 1
        if was and was.vector is None:
            fitted_in[now.topic][was.topic] += 1
    born, ended = (
        [t for t in one.topics if t not in other.topics] for one, other in ((after, before), (before, after))
    )
    same = {label[topic] for topic in born} & {label[topic] for topic in ended}  # to the user, it carries on
    events = [_birth(topic, came_from[topic], fitted_in[topic], label) for topic in born if label[topic] not in same]
    events += [_end(topic, went_to[topic], label) for topic in ended if label[topic] not in same]
    return (*events, *_renames(before, after, labels))


def count_moved(before: Topics, after: Topics) -> int:
    pairs = ((was, after.placements.get(item)) for item, was in before.placements.items())
    return sum(was.topic not in (None, now.topic) for was, now in pairs if now)


def count_retagged(before: Topics, after: Topics) -> int:
    renamed = {topic for topic, was in before.topics.items() if after.topics.get(topic, was).label != was.label}
    pairs = ((was, after.placements.get(item)) for item, was in before.placements.items())
    return sum(set(was.earned) != set(now.earned) or not renamed.isdisjoint(was.earned) for was, now in pairs if now)


def _birth(topic: int, origins: Counter[int | None], fitted: Counter[int | None], label: Mapping[int, str]) -> Event:
    parent, _ = fitted.most_common(1)[0] if fitted else (None, 0)
    if parent is not None and origins[parent] * 2 >= origins.total() and fitted[parent] * 4 >= origins.total():
        return Event("split", f"{label[parent]} split: {_items(origins[parent])} to {label[topic]}", topic, parent)
    return Event("born", f"{label[topic]} is new, with {_items(origins.total())}", topic)


def _end(topic: int, fates: Counter[int | None], label: Mapping[int, str]) -> Event:
    heir, moved = fates.most_common(1)[0] if fates else (None, 0)
    if heir is not None and moved * 2 > fates.total():
        return Event("merged", f"{label[topic]} merged into {label[heir]}: {_items(moved)}", topic, heir)
    fate = f"{_items(fates.total())} placed anew" if fates else "it has no items left"
    return Event("ended", f"{label[topic]} ended: {fate}", topic)


def _renames(before: Topics, after: Topics, given: Mapping[int, str]) -> Iterator[Event]:
    for topic, was in before.topics.items():
        if topic not in given and (now := after.topics.get(topic, was)).label != was.label:
            yield Event("renamed", f"{was.label} is now called {now.label}", topic)


def _items(number: int) -> str:
    return f"{number:,} item{'' if number == 1 else 's'}"
