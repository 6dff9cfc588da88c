import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { count, href } from "../../shell";
import { byline, chance, titleOf, type Entry, type Heading, type Line } from "./lines";

const HEIGHT = 32; // of every line, so that only those in view need to exist
const SPARE = 8;
const LARGE = 40; // items from which a collection is worth dividing

export interface Actions {
  select: (entry: Entry) => void;
  accept: (entry: Entry) => void;
  reject: (entry: Entry) => void;
  open: (entry: Entry) => void;
  acceptGroup: (group: Heading) => void;
}

export function List({ lines, current, actions }: { lines: Line[]; current?: Entry; actions: Actions }) {
  const box = useRef<HTMLDivElement>(null);
  const [top, setTop] = useState(0);
  const at = current ? lines.indexOf(current) : -1;
  const before = useRef({ at, id: current?.id });

  useLayoutEffect(() => box.current?.focus(), []);
  useEffect(() => {
    // A button that had the focus may have gone, such as the answer to a question.
    if (document.hasFocus() && document.activeElement === document.body) box.current?.focus();
  });
  useLayoutEffect(() => {
    const element = box.current;
    if (!element || at < 0) return;
    if (before.current.id === current?.id) {
      element.scrollTop += (at - before.current.at) * HEIGHT; // lines came or went above it: it stays where it is
    } else {
      const [lowest, highest] = [(at + 3) * HEIGHT - element.clientHeight, (at - 2) * HEIGHT];
      element.scrollTop = Math.min(Math.max(element.scrollTop, lowest), highest);
    }
    before.current = { at, id: current?.id };
    setTop(element.scrollTop);
  }, [at, current?.id]);

  const first = Math.max(0, Math.floor(top / HEIGHT) - SPARE);
  const shown = lines.slice(first, first + Math.ceil(screen.height / HEIGHT) + 2 * SPARE);
  const pinned = lines.findLast((line, place) => line.kind === "heading" && place * HEIGHT < top);
  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.target !== box.current || !current) return;
    event.preventDefault();
    actions.accept(current);
  }
  return (
    <div
      ref={box}
      class="review-list"
      role="grid"
      aria-label="Suggestions"
      aria-rowcount={lines.length}
      aria-activedescendant={at < 0 ? undefined : `line-${at}`}
      tabIndex={0}
      onScroll={(event) => setTop(event.currentTarget.scrollTop)}
      onKeyDown={onKeyDown}
    >
      {pinned?.kind === "heading" && (
        <div class="pinned" aria-hidden="true">
          <div class="line heading">
            <GroupCells group={pinned} actions={actions} />
          </div>
        </div>
      )}
      <div role="rowgroup" style={{ height: `${lines.length * HEIGHT}px`, paddingTop: `${first * HEIGHT}px` }}>
        {shown.map((line, place) => (
          <div
            key={line.id}
            id={`line-${first + place}`}
            class={`line ${line.kind}`}
            role="row"
            aria-rowindex={first + place + 1}
            aria-selected={line.kind === "heading" ? undefined : line === current}
            onClick={() => line.kind !== "heading" && actions.select(line)}
          >
            {line.kind === "heading" ? (
              <GroupCells group={line} actions={actions} />
            ) : (
              <EntryCells entry={line} actions={actions} />
            )}
          </div>
        ))}
      </div>
    </div>
  );
}

function GroupCells({ group, actions }: { group: Heading; actions: Actions }) {
  const { collection, entries, title } = group;
  const above = collection ? title.slice(0, -collection.name.length) : "";
  return (
    <>
      <span role="rowheader" class="clipped" title={title}>
        <span class="muted">{above.replaceAll("/", " › ")}</span>
        <strong>{collection?.name ?? title}</strong>
      </span>
      <span role="gridcell" class="grow muted small">
        {collection?.is_tag && "tag · "}
        {entries.length.toLocaleString("en")}
      </span>
      {collection && (
        <span role="gridcell" class="tools">
          {collection.own >= LARGE && !collection.is_tag && (
            <a tabIndex={-1} href={href("review", { source: collection.source, split: collection.key })}>
              Subcollections
            </a>
          )}
          <Tool label={`Accept all ${entries.length}`} run={() => actions.acceptGroup(group)} />
        </span>
      )}
    </>
  );
}

function EntryCells({ entry, actions }: { entry: Entry; actions: Actions }) {
  const isFiling = entry.kind === "filing";
  return (
    <>
      <span role="gridcell" class={`level ${isFiling ? entry.level : "new"}`} title={isFiling ? entry.level : ""}>
        {isFiling ? chance(entry.probability) : "new"}
      </span>
      <span role="gridcell" class="grow clipped title" onDblClick={() => actions.open(entry)}>
        {isFiling ? titleOf(entry.item) : entry.name}
        {!isFiling && entry.parent && <span class="muted"> in {entry.parent.replaceAll("/", " › ")}</span>}
      </span>
      {isFiling && entry.further && (
        <span role="gridcell" class="chip" title="It is in another collection already, and stays there">
          also
        </span>
      )}
      <span role="gridcell" class="muted small clipped by">
        {isFiling ? byline(entry.item) : count(entry.items.length, "item")}
      </span>
      <span role="gridcell" class="tools">
        <Tool label={isFiling ? "Accept" : "Create…"} sign="✓" run={() => actions.accept(entry)} />
        <Tool label={isFiling ? "Reject" : "Turn down"} sign="✕" run={() => actions.reject(entry)} />
      </span>
    </>
  );
}

/** For the mouse. It takes no focus, so the keys go on working in the list. */
function Tool({ label, sign, run }: { label: string; sign?: string; run: () => void }) {
  function onClick(event: MouseEvent) {
    event.stopPropagation();
    if (event.detail < 2) run(); // the second click of a double one would land on the line that moved up
  }
  return (
    <button
      class="link"
      tabIndex={-1}
      aria-label={label}
      title={sign && label}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      {sign ?? label}
    </button>
  );
}
