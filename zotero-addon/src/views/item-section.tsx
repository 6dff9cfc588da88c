/** The item pane's section: an item's topics, where to file it, the items most like it, and what was read of it. */

import { useRef, useState } from "preact/hooks";
import type { Desk } from "../desk";
import type { Result } from "../engine/api";
import type { Daemon } from "../engine/daemon";
import { t } from "../text";
import { useAnswer, useStore } from "./hooks";
import { NotReady, Problem } from "./parts";

interface Paper {
  source: string;
  key: string;
}

type Topic = Result<"item_topics">["topics"][number];
type Filing = Result<"item_filings">["filings"][number];
type Act = (work: (daemon: Daemon) => Promise<unknown>) => void;

const NEAR = 0.15;

export function ItemSection({ desk, paper }: { desk: Desk; paper: Paper }) {
  const { phase } = useStore(desk.engine.state);
  return (
    <div class="zotopics zt-section">
      {phase === "ready" ? <About {...{ desk, paper }} /> : <NotReady desk={desk} />}
    </div>
  );
}

function About({ desk, paper }: { desk: Desk; paper: Paper }) {
  const root = useRef<HTMLDivElement>(null);
  const [decided, setDecided] = useState<Result<"accept_filings"> | null>(null);
  const { answer, trouble } = useAnswer(desk, async (daemon) => {
    const [topics, { filings }, { status }, { sources }] = await Promise.all([
      daemon.call("item_topics", paper),
      daemon.call("item_filings", paper),
      daemon.call("item_text", paper),
      daemon.call("list_sources", {}),
    ]);
    return { ...topics, filings, status, isRead: sources.some(({ id }) => id === paper.source) };
  });
  if (trouble) return <Problem trouble={trouble} />;
  if (!answer) return null;
  const { item, why, topics, filings, similar, status, isRead } = answer;
  if (!isRead) return <p class="zt-muted">{`${t("library-off")} ${t("library-off-remedy")}`}</p>;

  // An item that has its topic needs no list of far-fetched others. One without needs something to pin.
  const isSettled = topics.some(({ member, tag }) => member || tag);
  const worthARow = ({ member, tag, pinned, barred, strength }: Topic) =>
    !isSettled || member || !!tag || pinned || barred || strength >= NEAR;

  const act: Act = (work) => void (async () => work(desk.engine.daemon))().catch(desk.notices.fail);
  const decide = (name: "accept_filings" | "reject_filings", { item, source, collection_key }: Filing) =>
    act(async (daemon) => {
      root.current?.focus(); // the pressed button is about to go
      const result = await daemon.call(name, { choices: [{ item, source, collection: collection_key }] });
      setDecided(result);
      if (result.to_write) await daemon.call("write_filings", {});
    });
  const takeBack = (step: number) =>
    act(async (daemon) => {
      root.current?.focus();
      setDecided(null);
      await daemon.call("undo_review", { step });
    });
  return (
    <div ref={root} tabIndex={-1}>
      {why && <p class="zt-muted">{item === null ? why : t("no-topic", { why })}</p>}
      <ul>
        {item !== null &&
          topics.filter(worthARow).map((topic) => <TopicRow key={topic.id} {...{ desk, item, topic, act }} />)}
      </ul>
      {topics.some(({ member }) => member) && !topics.some(({ tag }) => tag) && <p class="zt-muted">{t("no-tag")}</p>}

      {(filings.length > 0 || decided) && <h3>{t("suggested-collections")}</h3>}
      {decided && (
        <p class="zt-row zt-decided" role="status">
          <span class="zt-grow">{decided.summary}</span>
          {decided.step !== null && <button onClick={() => takeBack(decided.step!)}>{t("undo")}</button>}
        </p>
      )}
      <ul>
        {filings.map((filing) => (
          <FilingRow key={filing.collection_key} filing={filing} decide={(name) => decide(name, filing)} />
        ))}
      </ul>

      {similar.length > 0 && <h3>{t("similar-items")}</h3>}
      <ul>
        {similar.map(({ item: { id, title, author, year }, key }) => (
          <li key={id}>
            <button
              class="zt-similar"
              title={title}
              disabled={!key}
              onClick={() => desk.showItems(paper.source, [key!])}
            >
              <span class="zt-clipped">{title}</span>
              <span class="zt-muted">{[author.split(",")[0], year].filter(Boolean).join(" ")}</span>
            </button>
          </li>
        ))}
      </ul>
      {similar.length > 0 && (
        <button class="zt-link zt-muted" onClick={() => desk.openTab(`find?like=${item}`)}>
          {t("more-like-this")}
        </button>
      )}
      {status && <p class="zt-muted zt-text-status">{t("text-status", { status: status.replace(" ", "-") })}</p>}
    </div>
  );
}

function TopicRow({ desk, item, topic, act }: { desk: Desk; item: number; topic: Topic; act: Act }) {
  const { id, label, strength, member, tag, pinned, barred } = topic;
  const has = member || !!tag;
  const percent = Math.round(100 * strength);
  const choose = (name: "pin_item" | "bar_item" | "release_item") =>
    act((daemon) => daemon.call(name, { item, topic: id }));
  const named = (text: string) => ({ title: text, "aria-label": text });
  return (
    <li class={`zt-topic ${has ? "zt-has" : ""} ${barred ? "zt-barred" : ""}`}>
      <span
        class={`zt-mark ${tag ? "zt-tagged" : ""}`}
        role="img"
        {...named(tag ? t("gets-tag", { tag }) : t(barred ? "is-barred" : member ? "gets-no-tag" : "is-near"))}
      />
      <button
        class="zt-link zt-clipped zt-grow"
        title={t("open-topic", { topic: label })}
        onClick={() => desk.openTab(`topic?id=${id}`)}
      >
        {label}
      </button>
      <span class="zt-bar" role="img" {...named(t("strength", { percent }))}>
        <span style={{ width: `${percent}%` }} />
      </span>
      <button
        class="zt-icon zt-pin"
        aria-pressed={pinned}
        {...named(t(pinned ? "unpin" : "pin", { topic: label }))}
        onClick={() => choose(pinned ? "release_item" : "pin_item")}
      />
      <button
        class={`zt-icon ${barred ? "zt-restore" : "zt-remove"}`}
        disabled={!has && !barred}
        {...named(t(barred ? "unbar" : "bar", { topic: label }))}
        onClick={() => choose(barred ? "release_item" : "bar_item")}
      />
    </li>
  );
}

function FilingRow({ filing, decide }: { filing: Filing; decide(name: "accept_filings" | "reject_filings"): void }) {
  const { collection, level, because } = filing;
  return (
    <li class="zt-filing" role="group" aria-label={collection}>
      <div class="zt-row">
        <span class="zt-collection zt-grow">{collection}</span>
        <span class={`zt-level zt-${level}`}>{t("level", { level })}</span>
      </div>
      {because.map((reason) => (
        <p class="zt-muted zt-reason" title={reason}>
          {reason}
        </p>
      ))}
      <div class="zt-buttons">
        <button onClick={() => decide("accept_filings")}>{t("accept")}</button>
        <button onClick={() => decide("reject_filings")}>{t("reject")}</button>
      </div>
    </li>
  );
}
