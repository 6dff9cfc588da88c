import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { confirm, count, PageHeader, showInZotero, useShortcuts, type Schemas } from "../../shell";
import { useCursor } from "./cursor";
import { useDeciding } from "./deciding";
import { FilingDetail, ProposalDetail } from "./detail";
import { Chooser, Editor } from "./dialogs";
import { isStrong, linesOf, type Entry, type Filing, type Review } from "./lines";
import { List, type Actions } from "./list";
import { ExportButton, KeyHints, RolesQuestion, TrackRecord, Unwritten } from "./notices";

const PAGE = 15;

interface Props {
  review: Review;
  library: Schemas["LibraryName"];
  entries: Entry[];
  title: string;
  about: ComponentChildren;
  controls?: ComponentChildren;
  empty: ComponentChildren;
}

export function Pane({ review, library, entries: listed, title, about, controls, empty }: Props) {
  const cursor = useCursor();
  const deciding = useDeciding(library.source, listed, review, cursor.select);
  const collections = useMemo(() => new Map(review.collections.map((each) => [each.key, each])), [review]);
  const places = useRef(new Map<string, number>()).current;
  const lines = useMemo(() => {
    // The line being read stays, even if what was just learned has made it less likely: a key is about to fall on it.
    const held = cursor.held();
    const kept = held?.kind === "filing" && !listed.some((entry) => entry.id === held.id) ? [held] : [];
    const open = [...listed, ...kept].filter((entry) => !deciding.isGone(entry.id));
    return linesOf(open, collections, places);
  }, [listed, collections, deciding.version]);
  const { entries, current, group, move, moveGroup } = cursor.on(lines);
  const [editing, setEditing] = useState<Entry | null>(null);
  const strong = entries.filter(isStrong);

  async function acceptMany(filings: Filing[], question: string) {
    const into = count(new Set(filings.map((filing) => filing.collection)).size, "collection");
    const further = new Set(filings.filter((filing) => filing.further).map((filing) => filing.item.id)).size;
    const also = further ? ` That includes ${count(further, "item")} already filed elsewhere, marked “also”.` : "";
    const text = `The items are added to ${into}, and leave none.${also} One Undo takes it all back.`;
    if (!filings.length || !(await confirm({ title: question, text, action: "Accept" }))) return;
    if (filings === strong) places.clear(); // what is left is a new list, so its surest come first again
    deciding.accept(filings);
  }
  const acceptStrong = () => acceptMany(strong, `Accept ${count(strong.length, "strong suggestion")}?`);
  const actions: Actions = {
    select: (entry) => cursor.select(entry.id),
    accept: (entry) => (entry.kind === "filing" ? deciding.accept([entry]) : setEditing(entry)),
    reject: (entry) => (entry.kind === "filing" ? deciding.reject(entry) : deciding.dismiss(entry)),
    open: (entry) => showInZotero((entry.kind === "filing" ? [entry.item] : entry.items).map((item) => item.id)),
    acceptGroup: ({ entries: members, title: path }) => {
      const filings = members.filter((entry) => entry.kind === "filing");
      acceptMany(filings, `Accept ${count(filings.length, "suggestion")} for ${path}?`);
    },
  };
  const onCurrent = (action: (entry: Entry) => void) => () => current && action(current);
  const letters = {
    j: () => move(1),
    k: () => move(-1),
    a: onCurrent(actions.accept),
    r: onCurrent(actions.reject),
    c: onCurrent(setEditing),
    o: onCurrent(actions.open),
    g: () => group && actions.acceptGroup(group),
    s: acceptStrong,
    n: () => cursor.select(entries.find((entry) => entry.kind === "proposal")?.id),
    u: () => deciding.undo(),
  };
  useShortcuts({
    ...letters,
    ...Object.fromEntries(Object.entries(letters).map(([letter, action]) => [letter.toUpperCase(), action])),
    ArrowDown: () => move(1),
    ArrowUp: () => move(-1),
    ArrowRight: () => moveGroup(1),
    ArrowLeft: () => moveGroup(-1),
    PageDown: () => move(PAGE),
    PageUp: () => move(-PAGE),
    Home: () => move(-Infinity),
    End: () => move(Infinity),
  });

  const close = () => setEditing(null);
  return (
    <div class="review">
      <div class="top">
        <PageHeader title={title} about={about}>
          {controls}
          {!library.in_zotero && review.kept > 0 && <ExportButton kept={review.kept} />}
          <button aria-disabled={!review.last_step} title={review.last_step?.summary} onClick={() => deciding.undo()}>
            Undo
          </button>
          {strong.length > 0 && (
            <button class="primary" onClick={acceptStrong}>
              Accept {strong.length.toLocaleString("en")} strong
            </button>
          )}
        </PageHeader>
        <RolesQuestion review={review} />
        <Unwritten review={review} deciding={deciding} />
      </div>
      {current ? (
        <div class="split">
          <List lines={lines} current={current} actions={actions} />
          {current.kind === "filing" ? (
            <FilingDetail
              filing={current}
              collection={collections.get(current.collection)}
              library={library}
              actions={actions}
              choose={() => setEditing(current)}
            />
          ) : (
            <ProposalDetail proposal={current} library={library} actions={actions} />
          )}
        </div>
      ) : (
        <div class="grow">{empty}</div>
      )}
      <footer class="small muted">
        <KeyHints inZotero={library.in_zotero} />
        <TrackRecord trials={review.trials} />
      </footer>
      {editing?.kind === "filing" && (
        <Chooser
          source={library.source}
          filing={editing}
          collections={review.collections}
          onChoose={(key) => (close(), deciding.fileElsewhere(editing, key))}
          onClose={close}
        />
      )}
      {editing?.kind === "proposal" && (
        <Editor
          proposal={editing}
          collections={review.collections}
          onCreate={(...chosen) => (close(), deciding.create(editing, ...chosen))}
          onClose={close}
        />
      )}
    </div>
  );
}
