import "./topic.css";

import { byline, CopyCite, ItemList, ListActions, Pin, TopicLink, useHasZotero } from "../../parts/items";
import { Mark, TrendChart, Words } from "../../parts/trend";
import { count, Empty, href, limitTo, Loaded, PageHeader, showInZotero, useQuery, useScope } from "../../shell";
import type { Page, PageProps, Result } from "../../shell";

export const page: Page = { title: "Topic", under: "topics", View };

type Summary = Result<"topic_summary">;
type Asked = { topic: number; collection: string | null };

function View({ params }: PageProps) {
  const collection = useScope();
  const id = params.get("id") ?? "";
  return (
    <Loaded query={useQuery("topic_summary", { topic: /^\d+$/.test(id) ? Number(id) : id, collection })}>
      {(summary) => <Topic key={summary.topic.id} summary={summary} asked={{ topic: summary.topic.id, collection }} />}
    </Loaded>
  );
}

function Topic({ summary, asked }: { summary: Summary; asked: Asked }) {
  const { topic } = summary;
  if (asked.collection && !topic.size && !topic.tagged) {
    return (
      <Empty title={`No item of this collection is in ${topic.label}`}>
        <button onClick={() => limitTo(null)}>Show the whole library</button>
      </Empty>
    );
  }
  return (
    <>
      <PageHeader title={topic.label} about={summary.gloss}>
        <a class="button" href={href("map", { topic: topic.id })}>
          On the map
        </a>
        <a class="button" href={href("graph", { topic: topic.id })}>
          In the graph
        </a>
        <a class="button" href={href("topics", { topic: topic.id })}>
          Rename or merge…
        </a>
      </PageHeader>
      <div class="topic-page">
        <div>
          <Quotes quotes={summary.sentences} />
          <Members asked={asked} />
          <Mentions asked={asked} hidden={topic.hidden} />
        </div>
        <div>
          <section class="card padded" aria-label="Terms">
            <h2>Terms</h2>
            <div class="chips">
              {topic.terms.map((term) => (
                <a key={term} class="chip clipped" href={href("find", { q: term })}>
                  {term}
                </a>
              ))}
            </div>
          </section>
          <OverTime asked={asked} />
          <Portions title="Collections" portions={summary.collections} size={topic.size} />
          <Portions title="Sources" portions={summary.sources} size={topic.size} />
        </div>
      </div>
    </>
  );
}

function Quotes({ quotes }: { quotes: Summary["sentences"] }) {
  const inZotero = useHasZotero();
  return (
    <section class="card listing" aria-label="Summary">
      <header>
        <h2>In its papers’ own words</h2>
        <CopyCite items={quotes.map(({ item }) => item.id)} />
      </header>
      {quotes.map(({ text, item }) => {
        const source = (
          <>
            {byline(item) || item.title} {item.citekey && <code>{item.citekey}</code>}
          </>
        );
        return (
          <blockquote key={item.id}>
            <q>{text}</q>{" "}
            <cite class="small" title={item.title}>
              {inZotero ? (
                <button class="link" onClick={() => showInZotero([item.id])}>
                  {source}
                </button>
              ) : (
                source
              )}
            </cite>
          </blockquote>
        );
      })}
      {!quotes.length && <p class="none">Its items have no abstract or full text with a sentence that stands alone.</p>}
    </section>
  );
}

function Members({ asked }: { asked: Asked }) {
  return (
    <Loaded query={useQuery("topic_items", asked)}>
      {({ items }) => (
        <section class="card listing" aria-label="Items">
          <header>
            <h2>Items, the most typical first</h2>
            <ListActions items={items.map(({ item }) => item.id)} />
          </header>
          <ItemList
            rows={items}
            atFirst={8}
            note={({ member, tagged }) => !(member && tagged) && <span>{member ? "no tag" : "has only its tag"}</span>}
          />
        </section>
      )}
    </Loaded>
  );
}

function Mentions({ asked, hidden }: { asked: Asked; hidden: boolean }) {
  const { data } = useQuery("topic_mentions", asked);
  if (!data?.total || hidden) return null;
  return (
    <section class="card listing" aria-label="Mentioned but not tagged">
      <header>
        <h2>{count(data.total, "item mentions", "items mention")} its name without its tag</h2>
        <ListActions items={data.items.map(({ item }) => item.id)} />
      </header>
      <ItemList
        rows={data.items}
        atFirst={5}
        note={(row) =>
          row.topic === asked.topic ? <span>in this topic</span> : <TopicLink id={row.topic} label={row.label} />
        }
        beside={({ item }) => <Pin item={item} topic={asked.topic} />}
      />
    </section>
  );
}

function OverTime({ asked }: { asked: Asked }) {
  const trends = useQuery("trends", { collection: asked.collection }).data;
  const trend = trends?.topics.find(({ id }) => id === asked.topic);
  if (!trends || !trend) return null;
  return (
    <section class="card padded" aria-label="Over time">
      <div class="actions">
        <h2 class="grow">Share over time</h2>
        <Mark trend={trend} />
      </div>
      <TrendChart {...{ trend, trends }} height={150} />
      <Words {...asked} trends={trends} />
    </section>
  );
}

function Portions({ title, portions, size }: { title: string; portions: Summary["sources"]; size: number }) {
  const MOST = 8;
  if (!portions.length) return null;
  return (
    <section class="card padded" aria-label={title}>
      <h2>{title}</h2>
      {portions.slice(0, MOST).map(({ name, items }) => (
        <div key={name} class="portion" style={{ "--part": `${(100 * items) / size}%` }}>
          <span class="grow">{name}</span>
          <span class="number muted">{items.toLocaleString("en")}</span>
        </div>
      ))}
      {portions.length > MOST && <p class="muted small">and {portions.length - MOST} more</p>}
    </section>
  );
}
