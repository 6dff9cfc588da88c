import "./review.css";

import { useEffect, useMemo, useState } from "preact/hooks";
import {
  call,
  count,
  Empty,
  Failure,
  go,
  href,
  Loaded,
  Problem,
  useQuery,
  type Page,
  type PageProps,
  type Schemas,
} from "../../shell";
import { NoTopicsYet } from "../../parts/add-source";
import { entriesOf, type Collection, type Review } from "./lines";
import { Pane } from "./pane";

export const page: Page = { title: "Review", order: 20, View, fills: true };

interface Shown {
  review: Review;
  library: Schemas["LibraryName"];
}

function View({ params }: PageProps) {
  return <Library key={params.toString()} params={params} />;
}

function Library({ params }: PageProps) {
  const [low, setLow] = useState(false);
  const [collection, split] = [params.get("collection"), params.get("split")];
  const query = useQuery("review", { source: params.get("source"), low, collection: collection ?? split });
  const [failure, setFailure] = useState<Failure | null>(null);
  function refresh() {
    setFailure(null);
    call("refresh_suggestions").then(query.reload, (error) => setFailure(Failure.from(error)));
  }
  useEffect(refresh, []);

  return (
    <Loaded query={query}>
      {(review) => {
        const { library } = review;
        const chosen = review.collections.find((each) => each.key === (collection ?? split));
        if (!library) return review.libraries.length ? <NoLibrary /> : <NoTopicsYet />;
        if ((collection ?? split) !== null && !chosen) return <NoCollection />;
        if (chosen && split) return <Subcollections review={review} library={library} parent={chosen} />;
        if (!review.ready && failure) return <Problem failure={failure} retry={refresh} />;
        if (!review.ready) return <Busy title="Learning from your collections" />;
        if (chosen) return <ForCollection review={review} library={library} collection={chosen} />;
        return <Everything review={review} library={library} low={low} setLow={setLow} />;
      }}
    </Loaded>
  );
}

function Everything({ review, library, low, setLow }: Shown & { low: boolean; setLow: (low: boolean) => void }) {
  const entries = useMemo(() => entriesOf(review.rows, review.proposals), [review]);
  const controls = (
    <>
      {review.libraries.length > 1 && (
        <select
          aria-label="Library"
          value={library.source}
          onChange={(event) => go("review", { source: event.currentTarget.value })}
        >
          {review.libraries.map(({ source, name }) => (
            <option key={source} value={source}>
              {name}
            </option>
          ))}
        </select>
      )}
      {(low || review.weak) && (
        <label class="tick">
          <input type="checkbox" checked={low} onChange={() => setLow(!low)} /> Weak ones too
        </label>
      )}
    </>
  );
  const empty = review.collections.length ? (
    <Empty title="Nothing to review">
      <p>
        {review.unfiled
          ? `None of your collections is a likely place for the ${count(review.unfiled, "item")} still unfiled. ` +
            "File a few by hand, and zotopics learns from them."
          : "Every item is filed. Suggestions appear here as you save new ones."}
      </p>
      {review.weak && <button onClick={() => setLow(true)}>Show weak suggestions</button>}
    </Empty>
  ) : (
    <Empty title="There are no collections to learn from">
      <p>Make a collection and put three or more items in it. zotopics then suggests what else belongs there.</p>
    </Empty>
  );
  const about = `${howMany(review)} · ${count(review.unfiled, "item")} unfiled in ${library.name}`;
  return <Pane {...{ review, library, entries, controls, empty, about }} title="Where items belong" />;
}

function ForCollection({ review, library, collection }: Shown & { collection: Collection }) {
  const entries = useMemo(() => entriesOf(review.rows, []), [review]);
  const empty = (
    <Empty title={`Nothing else seems to belong in ${collection.name}`}>
      <p>
        {collection.role === "inbox"
          ? "It is marked as an inbox, so it is not learned from. You can change that under Seeds."
          : "The more items it holds, the better zotopics can tell. File a few by hand and look again."}
      </p>
    </Empty>
  );
  const about = <Back text={`${howMany(review)}, weak ones too`} source={library.source} />;
  return <Pane {...{ review, library, entries, empty, about }} title={`Items for ${collection.name}`} />;
}

function Subcollections({ review, library, parent }: Shown & { parent: Collection }) {
  const [subtree, setSubtree] = useState(parent.own < parent.size / 2);
  const query = useQuery("suggest_subcollections", { source: library.source, collection: parent.key, subtree }, false);
  const found = query.stale ? undefined : query.data;
  const entries = useMemo(() => entriesOf([], found ?? []), [found]);
  const controls = parent.size > parent.own && (
    <label class="tick">
      <input type="checkbox" checked={subtree} onChange={() => setSubtree(!subtree)} /> With the items of its
      subcollections
    </label>
  );
  let empty = <Busy title={`Finding topics in ${parent.name}`} />;
  if (query.failure && !query.stale) empty = <Problem failure={query.failure} retry={query.reload} />;
  else if (found)
    empty = (
      <Empty title="No subcollection to suggest">
        <p>Its items form no further group with a name that is true of them. Look again when it has grown.</p>
      </Empty>
    );
  const among = count(subtree ? parent.size : parent.own, "item");
  const about = <Back text={`From the topics of its ${among}`} source={library.source} />;
  return <Pane {...{ review, library, entries, controls, empty, about }} title={`Subcollections for ${parent.name}`} />;
}

function howMany({ rows, more }: Review): string {
  return more
    ? `The surest ${count(rows.length, "suggestion")}; more follow as you decide`
    : count(rows.length, "suggestion");
}

function Back({ text, source }: { text: string; source: string }) {
  return (
    <>
      {text} · <a href={href("review", { source })}>All suggestions</a>
    </>
  );
}

function Busy({ title }: { title: string }) {
  return (
    <div class="state" role="status">
      <span class="spinner" />
      <h2>{title}…</h2>
      <p>This takes a few seconds, or up to a minute in a very large library. You can go on working meanwhile.</p>
    </div>
  );
}

function NoLibrary() {
  return (
    <Empty title="zotopics does not read this library">
      <p>Tick it in zotopics' settings in Zotero, then choose Tools → Refresh Topics.</p>
    </Empty>
  );
}

function NoCollection() {
  return (
    <Empty title="zotopics does not know this collection">
      <p>If it is new, it appears here in a moment. Otherwise it has been deleted, or is left out in the settings.</p>
      <a href={href("review")}>All suggestions</a>
    </Empty>
  );
}
