"""The user's corrections, laid over what was found. Importing this loads no numeric library.

A correction never edits a fit. So it can be taken back, and one made while a refit runs still holds afterwards.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from zotopics.topics.records import MOST_TAGS, Limits, Topic
from zotopics.writeback.tag_names import tag_name


@dataclass(frozen=True, slots=True)
class TopicDecision:
    name: str = ""  # given by the user
    hidden: bool = False
    merged_into: int | None = None
    apart: bool = False  # the user split it from another
    kept_name: str = ""  # its label when its tag was first seen coloured, or in a saved search
    kept_by: tuple[str, ...] = ()  # the sources where it is
    gloss: str = ""  # a language model's, which the user accepted


@dataclass(frozen=True)
class Decisions:
    topics: Mapping[int, TopicDecision] = field(default_factory=dict)
    items: Mapping[int, Mapping[int, bool]] = field(default_factory=dict)  # item, topic, pinned or barred; oldest first


@lru_cache(4096)  # every look at the topics asks about every label
def same_name(label: str) -> str:
    """Labels that agree in this would pass for one tag."""
    return tag_name("", label).casefold()


@dataclass(frozen=True)
class Corrected:
    """Topics as the user has them."""

    found: Mapping[int, Topic]
    decisions: Decisions
    seed_labels: Mapping[int, str] = field(default_factory=dict)

    def decision(self, topic: int) -> TopicDecision:
        return self.decisions.topics.get(topic, TopicDecision())

    @cached_property
    def shown_as(self) -> dict[int, int]:
        """Every topic, and the one that it counts as after merges."""
        shown = {}
        for topic in self.found:
            line = [topic]
            while (into := self._joins(line[-1])) is not None and into not in line:
                line.append(into)
            shown[topic] = line[-1]
        return shown

    @cached_property
    def labels(self) -> dict[int, str]:
        """Of the topics that are shown. No two are alike: the user's own names come first."""
        shown = [topic for topic in self.found.values() if self.shown_as[topic.id] == topic.id]
        found = {same_name(topic.label) for topic in shown}
        labels: dict[int, str] = {}
        taken: set[str] = set()
        for topic in sorted(shown, key=lambda topic: (not self._given(topic.id), topic.id)):
            seed_label = self.seed_labels.get(topic.id, "")
            if same_name(seed_label) in found - {same_name(topic.label)}:
                seed_label = ""
            label = self._given(topic.id) or seed_label or topic.label
            labels[topic.id] = label if same_name(label) not in taken else f"{label[:80]} ({topic.id})"
            taken.add(same_name(labels[topic.id]))
        return dict(sorted(labels.items()))

    @cached_property
    def hidden(self) -> frozenset[int]:
        return frozenset(topic for topic in self.labels if self.decision(topic).hidden)

    def gives_tag(self, topic: int) -> bool:
        return topic not in self.hidden and (self.found[topic].gives_tag or bool(self.decision(topic).name))

    def choices(self, item: int) -> dict[int, bool]:
        """The shown topics that an item is pinned to (True) or barred from, the latest choice first."""
        choices: dict[int, bool] = {}
        for topic, pinned in reversed(list(self.decisions.items.get(item, {}).items())):
            if topic in self.shown_as:
                choices.setdefault(self.shown_as[topic], pinned)
        return choices

    def topic_of(self, item: int, found: int | None) -> int | None:
        topic = None if found is None else self.shown_as.get(found)
        if item not in self.decisions.items:
            return topic
        choices = self.choices(item)
        pins = [pin for pin, pinned in choices.items() if pinned and not self.found[pin].seed]
        if pins and topic not in pins:
            return pins[0]
        return topic if topic is not None and choices.get(topic, True) else None

    def tags_of(self, item: int, found: int | None, earned: Iterable[int]) -> list[int]:
        """The topics whose tags an item gets, its pins first."""
        choices = self.choices(item) if item in self.decisions.items else {}
        claims = list(earned)
        if found in self._vouched_for:
            claims.append(found)
        shown = [self.shown_as[topic] for topic in claims if topic in self.shown_as]
        tags = dict.fromkeys([*reversed(choices), *shown])
        return [topic for topic in tags if choices.get(topic, True) and topic not in self.hidden][:MOST_TAGS]

    @cached_property
    def limits(self) -> Limits:
        decided = {topic: decision for topic, decision in self.decisions.topics.items() if topic in self.found}
        merges = [(topic, decision.merged_into) for topic, decision in decided.items() if decision.merged_into]
        merged = {end for merge in merges for end in merge}
        chosen = {topic for choices in self.decisions.items.values() for topic in choices if topic in self.found}
        given = {topic: name for topic in decided if (name := self._given(topic))}
        return Limits(
            lasting=frozenset({*decided, *merged, *chosen}),
            whole=frozenset({*merged, *self.hidden}),
            named=frozenset({*given, *merged, *chosen, *self.hidden}),  # a pin or a bar is about the name
            given=given,
        )

    @cached_property
    def _vouched_for(self) -> frozenset[int]:
        """Topics for which no true name was found, until the user gave one: it is then true of all their items."""
        return frozenset(t.id for t in self.found.values() if not t.gives_tag and self.decision(t.id).name)

    @cached_property
    def _namesakes(self) -> dict[str, int]:
        found = [topic for topic in self.found.values() if not topic.seed]
        labels = [(topic.label, topic.id) for topic in found]
        labels += [(self.seed_labels.get(topic.id, ""), topic.id) for topic in found]
        labels += [(self._given(topic.id), topic.id) for topic in found]
        return {same_name(label): topic for label, topic in labels if label}

    def _joins(self, topic: int) -> int | None:
        """The topic that the user merged it into. A seed's topic also joins a found one of the same name."""
        if (into := self.decision(topic).merged_into) in self.found:
            return into
        own = self.found[topic]
        return self._namesakes.get(same_name(self._given(topic) or own.label)) if own.seed else None

    def _given(self, topic: int) -> str:
        return self.decision(topic).name or self.decision(topic).kept_name
