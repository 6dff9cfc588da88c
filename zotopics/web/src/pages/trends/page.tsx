import "./trends.css";

import { useState } from "preact/hooks";
import { NoTopicsYet } from "../../parts/add-source";
import { TopicLink } from "../../parts/items";
import { Mark, share, Sparkline, TrendChart, when, Words, type Trend, type Trends } from "../../parts/trend";
import { arrowKeys, count, Empty, go, Loaded, PageHeader, useQuery, useScope } from "../../shell";
import type { Arguments, Page, PageProps } from "../../shell";

export const page: Page = { title: "Trends", under: "topics", order: 30, View };

const AT_FIRST = 8;
const GROUPS = [
  { mark: "emerging", title: "Emerging", about: "a clearly larger share than before" },
  { mark: "fading", title: "Fading", about: "a clearly smaller share than before" },
  { mark: "strong", title: "Strong", about: "a large share of recent items" },
  { mark: null, title: "No clear trend", about: "" },
] as const;

function View({ params }: PageProps) {
  const by = params.get("by") === "added" ? "added" : "published";
  const until = /^\d{4}$/.test(params.get("until") ?? "") ? Number(params.get("until")) : undefined;
  const asked = { by, until, collection: useScope() } as const;
  const query = useQuery("trends", asked);
  const change = (changes: object) => go("trends", { ...Object.fromEntries(params), ...changes }, { replace: true });
  const { data } = query;
  if (data && !data.dated && !data.undated) return <NoTopicsYet />;
  const about = data && [
    count(data.dated, "dated item"),
    data.undated && `${data.undated.toLocaleString("en")} without a date`,
    data.recent_from && `recent means since about ${when(data.recent_from, data.moments)}`,
  ];
  return (
    <>
      <PageHeader title="Trends" about={about?.filter(Boolean).join(" · ")}>
        <select aria-label="Date" value={by} onChange={(event) => change({ by: event.currentTarget.value })}>
          <option value="published">By date published</option>
          <option value="added">By date added</option>
        </select>
        <input
          class="until"
          type="number"
          min={1000}
          max={9999}
          placeholder="Up to year"
          aria-label="Up to year"
          defaultValue={`${until ?? ""}`}
          onChange={(event) => change({ until: event.currentTarget.value || undefined })}
        />
      </PageHeader>
      <Loaded query={query}>
        {(trends) =>
          trends.topics.length ? (
            <Board {...{ trends, asked }} chosen={params.get("topic")} onChoose={({ id }) => change({ topic: id })} />
          ) : (
            <Empty title="Too few dates to tell">
              <p>Trends need topics, and twenty items or more whose dates differ.</p>
            </Empty>
          )
        }
      </Loaded>
    </>
  );
}

interface BoardProps {
  trends: Trends;
  asked: Arguments<"trends">;
  chosen: string | null;
  onChoose: (trend: Trend) => void;
}

function Board({ trends, asked, chosen, onChoose }: BoardProps) {
  const [opened, setOpened] = useState<string[]>([]);
  const groups = GROUPS.map((group) => ({
    ...group,
    topics: trends.topics.filter((it) => it.course.mark === group.mark),
  }));
  const selected = trends.topics.find(({ id }) => `${id}` === chosen) ?? groups.flatMap(({ topics }) => topics)[0];
  if (!selected) return null;
  return (
    <div class="trends">
      <div class="groups" onKeyDown={arrowKeys}>
        {groups
          .filter(({ topics }) => topics.length)
          .map(({ title, about, topics }) => (
            <section key={title} class="card" aria-label={title}>
              <header>
                <h2>{title}</h2>
                <span class="muted small">{about}</span>
              </header>
              {topics.slice(0, opened.includes(title) ? undefined : AT_FIRST).map((trend) => (
                <button
                  key={trend.id}
                  class="trend"
                  data-row
                  aria-current={trend === selected}
                  onFocus={() => onChoose(trend)}
                  onClick={() => onChoose(trend)}
                >
                  <span class="grow clipped">{trend.label}</span>
                  <Sparkline {...{ trend, trends }} />
                  <span class="number muted small">
                    {share(trend.course.earlier)} → {share(trend.course.recent)}
                  </span>
                </button>
              ))}
              {topics.length > AT_FIRST && !opened.includes(title) && (
                <button class="link more" onClick={() => setOpened([...opened, title])}>
                  Show all {topics.length}
                </button>
              )}
            </section>
          ))}
      </div>
      <aside class="card" aria-label="Selected topic">
        <div class="actions">
          <h2>
            <TopicLink {...selected} />
          </h2>
          <Mark trend={selected} />
        </div>
        <p class="muted">
          {share(selected.course.recent)} of recent items, against {share(selected.course.earlier)} of earlier ones.
        </p>
        <TrendChart trend={selected} trends={trends} height={240} />
        <h3>Its words over time</h3>
        <Words {...asked} topic={selected.id} trends={trends} />
      </aside>
    </div>
  );
}
