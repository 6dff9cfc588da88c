import "./map.css";

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { NoTopicsYet } from "../../parts/add-source";
import { ItemsById, ListActions } from "../../parts/items";
import { Chosen, Legend } from "../../parts/plot";
import { call, count, Empty, Failure, href, Loaded, Problem, toastFailure, useAction, useActivity } from "../../shell";
import { useQuery, useScope, useShortcuts, Working, type Page, type PageProps, type Query } from "../../shell";
import { marker } from "./painting";
import { Plane } from "./plane";
import { sceneOf, type Dot, type MapData, type Region } from "./scene";

export const page: Page = { title: "Map", under: "topics", order: 10, View, fills: true };

const FOUND = 300;
const LEAST_SCORE = 0.45;

interface Selection {
  title: string;
  items: number[];
  topic?: number;
  from?: number;
}

function View({ params }: PageProps) {
  const query = useQuery("library_map", { collection: useScope() });
  const [failure, setFailure] = useState<Failure>();
  const job = useActivity().jobs.find(({ name }) => name === "draw_map");
  const waiting = query.data?.waiting;
  function draw() {
    setFailure(undefined);
    call("draw_map").then(query.reload, (error) => setFailure(Failure.from(error)));
  }
  useEffect(() => void (waiting && draw()), [query.data]);

  return (
    <Loaded query={query}>
      {(data) =>
        (data.points.length && data.topics.length) || data.backdrop.length ? (
          <Atlas data={data} query={query} params={params} />
        ) : failure ? (
          <Problem failure={failure} retry={draw} />
        ) : waiting ? (
          <Empty title="Drawing the map">
            <p>This is done once. From then on every item keeps its place.</p>
            {job && <Working job={job} />}
          </Empty>
        ) : (
          <NoTopicsYet />
        )
      }
    </Loaded>
  );
}

function Atlas({ data, query, params }: PageProps & { data: MapData; query: Query<MapData> }) {
  const collection = useScope();
  const scene = useMemo(() => sceneOf(data), [data]);
  const [selection, setSelection] = useState<Selection>();
  const field = useRef<HTMLInputElement>(null);
  const turn = useRef(0);
  const emphasis = useMemo(() => selection && { items: new Set(selection.items), from: selection.from }, [selection]);

  /** Of several answers on their way, only the latest counts. */
  function choose(wanted?: Selection | Promise<Selection>) {
    const mine = ++turn.current;
    Promise.resolve(wanted).then((found) => mine === turn.current && setSelection(found), toastFailure);
  }
  function chooseRegion(region?: Region) {
    const topic = region?.kind === "topic" ? region.id : undefined;
    choose(region && { title: region.label, items: region.dots.map(({ item }) => item), topic });
  }
  async function alike({ item }: Dot): Promise<Selection> {
    const { items } = await call("find_like", { item, collection, limit: 8 });
    return {
      title: "This item, and those most like it",
      items: [item, ...items.map((hit) => hit.item.id)],
      from: item,
    };
  }
  async function search(phrase: string): Promise<Selection> {
    const { items } = await call("find", { phrase, collection, limit: FOUND });
    return { title: `“${phrase}”`, items: items.filter((hit) => hit.score >= LEAST_SCORE).map((hit) => hit.item.id) };
  }
  function submit(event: Event) {
    event.preventDefault();
    const phrase = field.current?.value.trim();
    choose(phrase ? search(phrase) : undefined);
  }
  const asked = params.get("topic");
  useEffect(() => chooseRegion(scene.topics.find(({ id }) => `${id}` === asked)), [asked, collection]);
  useShortcuts({ "/": () => field.current?.focus(), Escape: () => choose() });

  return (
    <div class="plot-page map">
      <Plane
        {...{ scene, emphasis }}
        onLasso={(items) => choose(items.length ? { title: "Inside the lasso", items } : undefined)}
        onRegion={chooseRegion}
        onDot={(dot) => choose(dot && alike(dot))}
      />
      <aside aria-label="Selection">
        <form class="field" onSubmit={submit}>
          <input ref={field} type="search" placeholder="Search the map" aria-label="Search the map" />
        </form>
        {selection ? (
          <Chosen title={selection.title} onClose={() => choose()}>
            <p class="muted">
              {count(selection.items.length, "item")}
              {selection.topic && (
                <>
                  {" "}
                  · <a href={href("topic", { id: selection.topic })}>Open the topic</a>
                </>
              )}
            </p>
            <ListActions items={selection.items} />
            <ItemsById items={selection.items} />
          </Chosen>
        ) : (
          <>
            <p class="muted">
              {count(scene.dots.size, "item")} in {count(scene.topics.length, "topic")}
            </p>
            <Legend
              themes={data.themes}
              topics={data.topics}
              onChoose={(it) => chooseRegion(scene.themes.find(({ id }) => id === it.id))}
            />
            <Key data={data} reload={query.reload} />
          </>
        )}
      </aside>
    </div>
  );
}

function Key({ data, reload }: { data: MapData; reload: () => void }) {
  const { busy, run } = useAction();
  const shape = (source: number, hollow = false) => (
    <svg viewBox="-7 -7 14 14" width="14" height="14" aria-hidden>
      <path d={marker(source, 4)} {...(hollow && { fill: "none", stroke: "currentColor", "stroke-width": 1.4 })} />
    </svg>
  );
  return (
    <div class="key">
      {data.sources.length > 1 && data.sources.map((name, source) => [shape(source), <span key={source}>{name}</span>])}
      {data.points.some((point) => point[5]) && [shape(0, true), <span key="title">Only its title could be read</span>]}
      {data.points.some((point) => point[3] === null) && [
        <span key="dot" class="dot" />,
        <span key="out">Outlier</span>,
      ]}
      {data.related.length > 0 && [<span key="line">―</span>, <span key="related">Related in Zotero</span>]}
      <p>
        Near dots are alike; long distances mean little. Scroll to zoom, and drag with <kbd>Shift</kbd> to select.
      </p>
      {data.added * 10 > data.points.length + data.backdrop.length && (
        <p>
          {count(data.added, "item")} came after the map was drawn.{" "}
          <button
            class="link"
            aria-disabled={busy}
            onClick={() => run(() => call("draw_map", { anew: true }).then(reload))}
          >
            Draw it again
          </button>
        </p>
      )}
    </div>
  );
}
