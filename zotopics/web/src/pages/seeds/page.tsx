import "./seeds.css";

import { useState } from "preact/hooks";
import { call, count, href, Loaded, Notice, PageHeader, useAction, useQuery } from "../../shell";
import type { Page, Schemas } from "../../shell";

export const page: Page = { title: "Seeds", order: 25, View };

type Seeds = Schemas["Seeds"];
type Collection = Schemas["SeedCollection"];
type Role = Collection["role"];

const ROLES: Record<Role, string> = { subject: "Subject", inbox: "Inbox", finished: "Finished" };
const FEWEST_TO_SPLIT = 15;

function View() {
  const query = useQuery("list_seeds");
  return (
    <>
      <PageHeader
        title="Seeds"
        about="What zotopics learns from. Seeds name topics and add tags; they never change how your items are grouped."
      />
      <Loaded query={query}>
        {(seeds) => (
          <>
            {seeds.offers.map((offer) => (
              <Offer key={offer.topic} offer={offer} />
            ))}
            <div class="seeds">
              <Collections seeds={seeds} />
              <div class="typed">
                <Typed kind="phrase" title="Phrases" rows={seeds.phrases}>
                  Each is a topic of its own, with a tag for the items that match it.
                </Typed>
                <Typed kind="tag" title="Your tags" rows={seeds.tags} choices={seeds.other_tags}>
                  zotopics learns from the items that have one, and suggests others. Your tag itself is never changed.
                </Typed>
              </div>
            </div>
          </>
        )}
      </Loaded>
    </>
  );
}

function Offer({ offer: { topic, label, name } }: { offer: Schemas["NameOffer"] }) {
  const { busy, run } = useAction();
  const answer = (chosen: string) => run(() => call("rename_topic", { topic, name: chosen }));
  const actions = (
    <>
      <button aria-disabled={busy} onClick={() => answer(name)}>
        Rename it and its tag
      </button>
      <button aria-disabled={busy} onClick={() => answer(label)}>
        Keep its name
      </button>
    </>
  );
  return <Notice title={`The topic “${label}” could be called “${name}”.`} actions={actions} />;
}

function Collections({ seeds }: { seeds: Seeds }) {
  const { busy, run } = useAction();
  const sources = [...new Set(seeds.collections.map((each) => each.source))];
  const unasked = seeds.collections.flatMap(({ source, key, guess }) =>
    guess ? [{ source, collection: key, role: guess }] : [],
  );
  return (
    <section class="card" aria-label="Collections">
      <header>
        <h2>Collections</h2>
        {seeds.ask_roles && (
          <button class="primary" aria-disabled={busy} onClick={() => run(() => call("set_roles", { roles: unasked }))}>
            These are right
          </button>
        )}
      </header>
      <p class="muted">
        {sources.length
          ? "An inbox is not learned from, and its items count as unfiled. A finished collection is learned from, but " +
            "nothing is suggested for it."
          : "You have none yet. Make one and put three or more items in it, or look under Review for new ones."}
      </p>
      {sources.map((source) => (
        <ul key={source} class="rows">
          {sources.length > 1 && <li class="muted small">{seeds.libraries[source]}</li>}
          {seeds.collections.map((each) => each.source === source && <Row key={each.key} collection={each} />)}
        </ul>
      ))}
    </section>
  );
}

function Row({ collection }: { collection: Collection }) {
  const { source, key, path, guess, role } = collection;
  const { run } = useAction();
  const guessed = guess !== null && guess !== "subject";
  const setRole = (chosen: Role) =>
    run(() => call("set_roles", { roles: [{ source, collection: key, role: chosen }] }));
  return (
    <li>
      <span class="grow clipped" title={path} style={{ paddingInlineStart: `${collection.depth * 16}px` }}>
        {collection.name} <span class="muted small">{collection.size.toLocaleString("en")}</span>
      </span>
      <span class="links small">
        {collection.size >= FEWEST_TO_SPLIT && <a href={href("review", { source, split: key })}>Subcollections</a>}
        <a href={href("review", { source, collection: key })}>Suggest items</a>
      </span>
      <label class="muted small" title="Give its items, and those that surely belong in it, a topic tag">
        <input
          type="checkbox"
          aria-label={`Tag for ${path}`}
          checked={collection.tagged}
          disabled={role === "inbox"}
          onChange={() => run(() => call("tag_collection", { source, collection: key, tagged: !collection.tagged }))}
        />
        Tag
      </label>
      <select
        aria-label={`Role of ${path}`}
        class={guessed || role !== "subject" ? "marked" : undefined}
        value={guessed ? "" : role}
        onChange={(event) => setRole(event.currentTarget.value as Role)}
      >
        {guessed && (
          <option value="" disabled>
            {ROLES[guess]}?
          </option>
        )}
        {Object.entries(ROLES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </li>
  );
}

interface TypedProps {
  kind: "phrase" | "tag";
  title: string;
  rows: Seeds["phrases"];
  choices?: Seeds["other_tags"];
  children: string;
}

function Typed({ kind, title, rows, choices, children }: TypedProps) {
  const [typed, setTyped] = useState("");
  const { busy, run } = useAction();
  async function add(text: string) {
    const names = text.split(/[\r\n]+/).filter((name) => name.trim());
    if (names.length && (await run(() => call("add_seeds", { names, kind })))) setTyped("");
  }
  function onPaste(event: ClipboardEvent) {
    const pasted = event.clipboardData?.getData("text").trim() ?? "";
    if (!pasted.includes("\n")) return;
    event.preventDefault();
    add(pasted); // a list, one on each line
  }
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {busy && <span class="spinner" />}
      </header>
      <p class="muted">{children}</p>
      <form class="actions" onSubmit={(event) => (event.preventDefault(), add(typed))}>
        <input
          type="text"
          class="grow"
          aria-label={`New ${kind}`}
          placeholder={choices ? "One of your tags" : "A phrase, or paste a list"}
          list={choices && "manual-tags"}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onPaste={onPaste}
        />
        <button aria-disabled={busy || !typed.trim()}>Add</button>
        {choices && (
          <datalist id="manual-tags">
            {choices.map(({ name }) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        )}
      </form>
      <ul class="rows">
        {rows.map(({ name, items }) => (
          <li key={name}>
            <span class="grow clipped">{name}</span>
            <span class="muted small">{items ? count(items, "item") : "matches nothing yet"}</span>
            <button
              class="quiet"
              aria-label={`Remove ${name}`}
              onClick={() => run(() => call("remove_seeds", { names: [name], kind }))}
            >
              ✕
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
