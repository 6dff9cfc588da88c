"""Shows what would be written to Zotero, and what was."""

import shutil
from collections.abc import Sequence

from zotopics.cli.output import count, say, show_table
from zotopics.service.writing.pauses import PauseReport
from zotopics.service.writing.preview import EXPORT_NOTE, LibraryPreview, TagChange
from zotopics.service.writing.tagging import HeldBack, LibraryOutcome, TagsOutcome

MOST_LISTED = 10


def show_outcome(outcome: TagsOutcome) -> None:
    for library in outcome.libraries:
        if library.pause:
            show_pause(library.pause)
        elif library.preview:
            show_preview(library.preview)
        elif library.state == "no tags":
            say(f"{library.name} gets no tags, as you chose. `zotopics apply{_argument(library.source)}` changes that.")
        else:
            _show_written(library)
    if undecided := [
        it.preview for it in outcome.libraries if it.state == "preview" and it.preview and it.preview.tags
    ]:
        say(f"\n{EXPORT_NOTE}\n")
        for preview in undecided:
            say(f"Nothing is written to {preview.name} until you run `zotopics apply{_argument(preview.source)}`.")
        say("Add --without TOPIC to leave a topic out, or --no-tags to have topics without tags.")


def _argument(source: str) -> str:
    return "" if source == "zotero" else f" {source}"


def show_preview(preview: LibraryPreview) -> None:
    if not preview.tags:
        say(f"{preview.name}: no tag would change.")
        return
    say(f"\n{preview.name}: tags would change on {count(preview.items, 'item')}.")
    room = max(20, shutil.get_terminal_size().columns - max(len(tag.tag) for tag in preview.tags) - 16)
    rows = ((tag.tag, _numbers(tag), _clipped("".join(tag.examples[:1]), room)) for tag in preview.tags)
    show_table(("Tag", "Items", "For example"), rows)


def _numbers(tag: TagChange) -> str:
    return " ".join(f"{number:+,}" for number in (tag.added, -tag.removed) if number)


def _clipped(title: str, width: int) -> str:
    return title if len(title) <= width else f"{title[: width - 1]}…"


def _show_written(library: LibraryOutcome) -> None:
    changes = [f"{count(n, 'tag')} {verb}" for n, verb in ((library.added, "added"), (library.removed, "removed")) if n]
    if changes:
        undo = f" `zotopics undo {library.run}` takes that back." if library.run else ""
        say(f"{library.name}: {', '.join(changes)}.{undo}")
    elif not library.waiting:
        say(f"{library.name}: no tag needed changing.")
    if library.problem:
        say(f"{library.name}: {library.problem} {library.remedy}")
    if library.holding:
        say("What you undid stays undone until you run `zotopics apply`.")
    show_left(library.waiting, library.held_back, listed=bool(changes))


def show_left(waiting: int, held_back: Sequence[HeldBack], listed: bool = True) -> None:
    if waiting:
        say(f"The next sync tries again for {count(waiting, 'item')}.")
    if held_back:
        say(
            f"Held back, because Zotero's local API would rewrite the Extra field: {count(len(held_back), 'item')}. "
            "The zotopics add-on has no such limit."
        )
    if listed:
        for item in held_back[:MOST_LISTED]:
            say(f"  {item.key}  {_clipped(item.title, 60)}")
        if len(held_back) > MOST_LISTED:
            say(f"  and {len(held_back) - MOST_LISTED:,} more, which --json lists")


def show_pause(pause: PauseReport) -> None:
    say(f"Tagging is paused. {pause.message}")
    for option in pause.options:
        say(f"  zotopics resume{_argument(pause.source)} --{option.choice.replace(' ', '-'):<11} {option.effect}")
