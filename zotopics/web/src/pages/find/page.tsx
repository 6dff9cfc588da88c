import "./find.css";

import { useEffect, useRef, useState } from "preact/hooks";
import { ItemList, ListActions, TopicLink } from "../../parts/items";
import { call, count, Empty, go, href, Loaded, percent, ScopePicker, toast, useAction, useQuery } from "../../shell";
import { useScope, useShortcuts, type Page, type PageProps, type Query, type Result } from "../../shell";

export const page: Page = { title: "Find", order: 15, View, narrow: true };

const PAUSE = 180; // milliseconds after a key
const AT_FIRST = 20;

function View({ params }: PageProps) {
  const [phrase, like] = [params.get("q") ?? "", Number(params.get("like"))];
  const field = useRef<HTMLInputElement>(null);
  const timer = useRef<number>(undefined);
  useQuery("prepare_search", {}, false);
  useShortcuts({ "/": () => field.current?.focus() });
  useEffect(() => {
    field.current?.focus();
    return () => clearTimeout(timer.current);
  }, []);
  useEffect(() => {
    if (field.current && (like || document.activeElement !== field.current || !field.current.value))
      field.current.value = phrase;
  }, [phrase, like]);
  function type(text: string) {
    clearTimeout(timer.current);
    timer.current = setTimeout(() => go("find", { q: text || undefined }, { replace: !like }), PAUSE);
  }
  return (
    <>
      <div class="find-bar">
        <input
          ref={field}
          type="search"
          class="grow"
          aria-label="Find"
          placeholder="A few words, or a sentence"
          onInput={(event) => type(event.currentTarget.value)}
        />
        <ScopePicker />
      </div>
      {like ? (
        <Like item={like} />
      ) : /[\p{L}\p{N}]/u.test(phrase) ? (
        <Search phrase={phrase.trim()} />
      ) : (
        <Empty title="Find by words and by meaning">
          <p>
            Describe what you remember of a paper. Titles, abstracts, authors, and your notes and annotations are
            searched. Put words in quotes if they must occur.
          </p>
        </Empty>
      )}
    </>
  );
}

function Search({ phrase }: { phrase: string }) {
  const [limit, setLimit] = useState(AT_FIRST);
  const { busy, run } = useAction();
  async function save() {
    await call("add_seeds", { names: [phrase] });
    toast(`“${phrase}” is now a seed.`, { label: "See seeds", run: () => go("seeds") });
  }
  return (
    <Results query={useQuery("find", { phrase, limit, collection: useScope() })} {...{ limit, setLimit }}>
      <button aria-disabled={busy} title="Make this phrase a topic of its own, with a tag" onClick={() => run(save)}>
        Save as seed phrase
      </button>
    </Results>
  );
}

function Like({ item }: { item: number }) {
  const [limit, setLimit] = useState(AT_FIRST);
  return <Results query={useQuery("find_like", { item, limit, collection: useScope() })} {...{ limit, setLimit }} />;
}

interface ResultsProps {
  query: Query<Result<"find">>;
  limit: number;
  setLimit: (limit: number) => void;
  children?: preact.ComponentChildren;
}

function Results({ query, limit, setLimit, children }: ResultsProps) {
  return (
    <Loaded query={query}>
      {({ topics, items, like }) => (
        <div class={query.stale ? "found fading-out" : "found"}>
          {like && <h2>Items like “{like.title}”</h2>}
          {topics.length > 0 && (
            <nav class="actions" aria-label="Nearest topics">
              <span class="muted">Topics</span>
              {topics.map(({ id, label, share }) => (
                <a
                  key={id}
                  class="chip accent"
                  href={href("topic", { id })}
                  title={`${percent(share)} of the best results`}
                >
                  {label}
                </a>
              ))}
            </nav>
          )}
          <section class="card listing" aria-label="Results">
            <header>
              <h2>
                {items.length
                  ? `${items.length < limit ? "" : "The best "}${count(items.length, "item")}`
                  : "Nothing found"}
              </h2>
              {children}
              <ListActions items={items.map(({ item }) => item.id)} />
            </header>
            <ItemList
              rows={items}
              atFirst={Infinity}
              below={({ passage, in_notes }) =>
                passage && (
                  <p class="passage muted">
                    {in_notes && <span class="chip">your note</span>} {passage}
                  </p>
                )
              }
              note={(hit) => (
                <>
                  <TopicLink id={hit.topic} label={hit.label} />
                  {!like && !hit.by_words && <span>by meaning only</span>}
                </>
              )}
            />
            {!items.length && <p class="none">No item has these words or comes near their meaning.</p>}
          </section>
          {items.length >= limit && limit < 500 && (
            <button class="link" onClick={() => setLimit(limit * 5)}>
              Show more
            </button>
          )}
        </div>
      )}
    </Loaded>
  );
}
