import "./topics.css";

import { useRef, useState } from "preact/hooks";
import { NoTopicsYet } from "../../parts/add-source";
import { useHasZotero } from "../../parts/items";
import { arrowKeys, call, count, go, Loaded, PageHeader, percent, themeColour, toast } from "../../shell";
import { useAction, useQuery, useScope, useShortcuts, type Page, type PageProps } from "../../shell";
import { Detail } from "./detail";
import { fold, showTopic, type Overview, type Topic } from "./topic";

export const page: Page = { title: "Topics", subtitle: "Tree", order: 10, View };

function View({ params }: PageProps) {
  return (
    <Loaded query={useQuery("list_topics", { collection: useScope() })}>
      {(overview) => (overview.topics.length ? <Topics overview={overview} params={params} /> : <NoTopicsYet />)}
    </Loaded>
  );
}

function Topics({ overview, params }: PageProps & { overview: Overview }) {
  const [filter, setFilter] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const inZotero = useHasZotero();
  useShortcuts({ "/": () => field.current?.focus() });

  const matching = overview.topics.filter((topic) =>
    fold([topic.label, ...topic.terms].join("\n")).includes(fold(filter.trim())),
  );
  const themes = [...overview.themes, { id: null, label: "Your own topics" }]
    .map((theme, place) => ({ ...theme, place, topics: matching.filter((topic) => topic.theme === theme.id) }))
    .filter((theme) => theme.topics.length);
  const selected = overview.topics.find((topic) => `${topic.id}` === params.get("topic")) ?? themes[0]?.topics[0];
  const largest = Math.max(1, ...overview.topics.map((topic) => topic.size));
  const about = [
    `${count(overview.topics.length, "topic")} in ${count(new Set(overview.topics.flatMap(({ theme }) => theme ?? [])).size, "theme")}`,
    count(overview.size, "item"),
    `${percent(overview.tagged / overview.size)} earn a tag`,
    count(overview.outliers, "outlier"),
  ];

  return (
    <>
      <PageHeader title="Topics" about={about.join(" · ")}>
        <input
          ref={field}
          type="search"
          placeholder="Filter topics"
          aria-label="Filter topics"
          onInput={(event) => setFilter(event.currentTarget.value)}
        />
        <Refresh />
      </PageHeader>
      <div class="topics">
        <div class="themes" onKeyDown={arrowKeys}>
          {themes.map((theme) => (
            <section key={theme.id} class="card" style={{ "--colour": themeColour(theme.place) }}>
              <header>
                <span class="dot" />
                <h2>{theme.label}</h2>
                <span class="muted small">
                  {count(
                    theme.topics.reduce((sum, { size }) => sum + size, 0),
                    "item",
                  )}
                </span>
              </header>
              <ul>
                {theme.topics.map((topic) => (
                  <Row key={topic.id} {...{ topic, largest, inZotero }} selected={topic === selected} />
                ))}
              </ul>
            </section>
          ))}
          {!themes.length && <p class="muted">No topic has that in its name or terms. Try a shorter word.</p>}
        </div>
        {selected && <Detail topic={selected} overview={overview} inZotero={inZotero} />}
      </div>
    </>
  );
}

interface RowProps {
  topic: Topic;
  largest: number;
  selected: boolean;
  inZotero: boolean;
}

function Row({ topic, largest, selected, inZotero }: RowProps) {
  const collection = useScope();
  const select = () => go("topics", { topic: topic.id }, { replace: true });
  return (
    <li class={topic.hidden ? "topic hidden" : "topic"} aria-current={selected}>
      <button class="name" data-row tabIndex={selected ? 0 : -1} onFocus={select} onClick={select}>
        <span class="grow">{topic.label}</span>
        {topic.hidden && <span class="chip">hidden</span>}
        <span class="size" aria-hidden>
          <span style={{ width: `${(100 * topic.size) / largest}%` }} />
        </span>
        <span class="number muted">{topic.size.toLocaleString("en")}</span>
      </button>
      {inZotero && (
        <button
          class="quiet show"
          tabIndex={-1}
          title="Show in Zotero"
          aria-label={`Show ${topic.label} in Zotero`}
          onClick={() => showTopic(topic, collection)}
        >
          <svg viewBox="0 0 12 12" width="11" height="11" fill="none" stroke="currentColor" stroke-width="1.4">
            <path d="M2.5 9.5l7-7M4 2.5h5.5V8" />
          </svg>
        </button>
      )}
    </li>
  );
}

function Refresh() {
  const { busy, run } = useAction();
  async function refresh() {
    const { topics } = await call("sync", { refit: true });
    const [first, ...others] = topics.events;
    toast(
      first
        ? `${first.text}${others.length ? `, and ${count(others.length, "other change")}` : ""}.`
        : "The topics are up to date.",
    );
  }
  return (
    <button aria-disabled={busy} title="Read the library again and refit the topics" onClick={() => run(refresh)}>
      Refresh topics
    </button>
  );
}
