import "./items.css";

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { arrowKeys, call, count, href, Loaded, showInZotero, toast, useAction, useQuery, type Result } from "../shell";

export type Item = Result<"identify_item">;
const AT_FIRST = 30;

export function useHasZotero(): boolean {
  return useQuery("list_sources").data?.sources.some(({ id }) => /^zotero(:|$)/.test(id)) ?? false;
}

/** "Thomas 2005". */
export function byline({ author, year }: Item): string {
  return [author.split(",")[0], year].filter(Boolean).join(" ");
}

export function CopyCite({ items }: { items: readonly number[] }) {
  const { run } = useAction();
  async function copy() {
    const { latex, cited, left_out } = await call("cite_items", { items: [...items] });
    if (!cited) return toast("None of these has a citekey that LaTeX can use. zotopics never makes one up.");
    const rest = left_out ? ` Left out: ${count(left_out, "item")} with no citekey, or one that is not unique.` : "";
    const write = () =>
      navigator.clipboard.writeText(latex).then(() => toast(`Copied ${count(cited, "citekey")}.${rest}`));
    // Safari allows it only at once after a click.
    await write().catch(() => toast(`${count(cited, "citekey")} ready.`, { label: "Copy", run: write }));
  }
  return (
    <button disabled={!items.length} onClick={() => run(copy)}>
      {"Copy \\cite{…}"}
    </button>
  );
}

/** What any list of items offers. */
export function ListActions({ items }: { items: readonly number[] }) {
  return (
    <div class="actions">
      {useHasZotero() && (
        <button disabled={!items.length} onClick={() => showInZotero(items)}>
          Show in Zotero
        </button>
      )}
      <CopyCite items={items} />
    </div>
  );
}

interface ListProps<Row> {
  rows: readonly Row[];
  /** More for the line under the title. */
  note?: (row: Row) => ComponentChildren;
  below?: (row: Row) => ComponentChildren;
  beside?: (row: Row) => ComponentChildren;
  atFirst?: number;
}

export function ItemList<Row extends { item: Item }>({ rows, note, below, beside, atFirst }: ListProps<Row>) {
  const [limit, setLimit] = useState(atFirst ?? AT_FIRST);
  const inZotero = useHasZotero();
  return (
    <ul class="rows item-list" onKeyDown={arrowKeys}>
      {rows.slice(0, limit).map((row) => {
        const { item } = row;
        const title = item.title || "Untitled";
        return (
          <li key={item.id}>
            <div class="grow">
              {inZotero ? (
                <button class="heading" data-row title="Show in Zotero" onClick={() => showInZotero([item.id])}>
                  {title}
                </button>
              ) : (
                <span class="heading">{title}</span>
              )}
              {below?.(row)}
              <p class="facts muted small">
                {byline(item) && <span>{byline(item)}</span>}
                {item.citekey && <code>{item.citekey}</code>}
                {note?.(row)}
                <a class="like" href={href("find", { like: item.id })} aria-label={`Items like ${title}`}>
                  More like this
                </a>
              </p>
            </div>
            {beside?.(row)}
          </li>
        );
      })}
      {rows.length > limit && (
        <li>
          <button class="link" onClick={() => setLimit(Math.max(limit * 4, AT_FIRST))}>
            Show more of the {count(rows.length, "item")}
          </button>
        </li>
      )}
    </ul>
  );
}

/** For items of which only the ids are known. */
export function ItemsById({ items }: { items: readonly number[] }) {
  const MOST = 500;
  return (
    <Loaded query={useQuery("describe_items", { items: items.slice(0, MOST) })}>
      {(found) => <ItemList rows={found.items.map((item) => ({ item }))} />}
    </Loaded>
  );
}

export function TopicLink({ id, label }: { id: number | null; label: string | null }) {
  return id === null ? <span>outlier</span> : <a href={href("topic", { id })}>{label}</a>;
}

export function Pin({ item, topic, label = "this topic" }: { item: Item; topic: number; label?: string }) {
  const { run } = useAction();
  const which = { item: item.id, topic };
  async function pin() {
    await call("pin_item", which);
    toast(`It is now in ${label}.`, { label: "Undo", run: () => call("release_item", which) });
  }
  return (
    <button aria-label={`Pin ${item.title}`} title={`Keep it in ${label}, with the tag`} onClick={() => run(pin)}>
      Pin
    </button>
  );
}
