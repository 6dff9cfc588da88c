import { useState } from "preact/hooks";
import { CopyCite } from "../../parts/items";
import {
  arrowKeys,
  call,
  count,
  href,
  Loaded,
  Notice,
  showInZotero,
  toast,
  useAction,
  useQuery,
  useScope,
  useShortcuts,
  type Result,
} from "../../shell";
import { Merge, Rename } from "./dialogs";
import { NameProposal } from "./proposal";
import { showTopic, type Overview, type Topic } from "./topic";

const AT_FIRST = 50;

export function Detail({ topic, overview, inZotero }: { topic: Topic; overview: Overview; inZotero: boolean }) {
  const [dialog, setDialog] = useState<{ kind: "rename" | "merge"; topic: Topic; into?: number } | null>(null);
  const { run } = useAction();
  const collection = useScope();
  const items = useQuery("topic_items", { topic: topic.id, collection });
  const twin = overview.topics.find((other) => other.id === topic.twin);

  const rename = () => setDialog({ kind: "rename", topic });
  const merge = (into?: number) => setDialog({ kind: "merge", topic, into });
  const hide = () =>
    run(async () => {
      const { text } = await call("hide_topic", { topic: topic.id, hidden: !topic.hidden });
      toast(`${text}.`, { label: "Undo", run: () => call("hide_topic", { topic: topic.id, hidden: topic.hidden }) });
    });
  const separate = () => run(async () => toast(`${(await call("split_topic", { topic: topic.id }))[0]?.text}.`));
  useShortcuts({ r: rename, m: merge, h: hide, z: () => inZotero && showTopic(topic, collection) });

  return (
    <aside class="card detail" aria-label="Selected topic">
      <div class="summary">
        <h2>{topic.label}</h2>
        <p class="muted">
          {count(topic.size, "item")} · <TagNote topic={topic} />
        </p>
        <div class="actions">
          {inZotero && (
            <button class="primary" aria-keyshortcuts="Z" onClick={() => showTopic(topic, collection)}>
              Show in Zotero
            </button>
          )}
          <button aria-keyshortcuts="R" onClick={rename}>
            Rename…
          </button>
          <button aria-keyshortcuts="M" onClick={() => merge()}>
            Merge…
          </button>
          <button aria-keyshortcuts="H" onClick={hide}>
            {topic.hidden ? "Unhide" : "Hide"}
          </button>
        </div>
        <div class="actions">
          <a class="button" href={href("topic", { id: topic.id })}>
            Summary and trend
          </a>
          <CopyCite items={items.stale ? [] : (items.data?.items.map(({ item }) => item.id) ?? [])} />
        </div>
        <div class="terms">
          {topic.terms.slice(0, 8).map((term) => (
            <span key={term} class="chip clipped">
              {term}
            </span>
          ))}
        </div>
        <NameProposal key={topic.id} topic={topic} />
        {topic.merged.length > 0 && (
          <p class="muted">
            Includes {topic.merged.join(", ")}.{" "}
            <button class="link" onClick={separate}>
              Separate again
            </button>
          </p>
        )}
        {twin && (
          <Notice title={twin.label} actions={<button onClick={() => merge(twin.id)}>Merge them…</button>}>
            seems to be the same subject in another language.
          </Notice>
        )}
      </div>
      <div class={items.stale ? "items stale" : "items"} tabIndex={inZotero ? -1 : 0}>
        <Loaded query={items}>{(data) => <Items key={data.topic?.id} items={data.items} inZotero={inZotero} />}</Loaded>
      </div>
      <footer class="muted small">
        <kbd>↑</kbd> <kbd>↓</kbd> choose <kbd>R</kbd> rename <kbd>M</kbd> merge <kbd>H</kbd> hide{" "}
        {inZotero && (
          <>
            <kbd>Z</kbd> Zotero
          </>
        )}
      </footer>
      {dialog?.kind === "rename" && <Rename topic={dialog.topic} onClose={() => setDialog(null)} />}
      {dialog?.kind === "merge" && <Merge {...dialog} overview={overview} onClose={() => setDialog(null)} />}
    </aside>
  );
}

function TagNote({ topic }: { topic: Topic }) {
  if (topic.hidden) return <>hidden, so it gives no tag</>;
  if (!topic.tag) return <>no tag, since no name is true of enough of them. Rename it to give it one.</>;
  return (
    <>
      <span class="tag">{topic.tag}</span> fits {topic.tagged.toLocaleString("en")}
    </>
  );
}

function Items({ items, inZotero }: { items: Result<"topic_items">["items"]; inZotero: boolean }) {
  const [limit, setLimit] = useState(AT_FIRST);
  return (
    <ul class="rows" onKeyDown={arrowKeys}>
      {items.slice(0, limit).map(({ item, tagged }, index) => {
        const title = item.title || "Untitled";
        return (
          <li key={item.id}>
            <div class="grow">
              {inZotero ? (
                <button class="title" data-row tabIndex={index ? -1 : 0} onClick={() => showInZotero([item.id])}>
                  {title}
                </button>
              ) : (
                <span class="title">{title}</span>
              )}
              <p class="muted small clipped">
                {[item.author, item.year, tagged ? "" : "no tag"].filter(Boolean).join(" · ")}
              </p>
            </div>
          </li>
        );
      })}
      {items.length > limit && (
        <li>
          <button class="link" onClick={() => setLimit(limit * 4)}>
            Show more of the {count(items.length, "item")}
          </button>
        </li>
      )}
    </ul>
  );
}
