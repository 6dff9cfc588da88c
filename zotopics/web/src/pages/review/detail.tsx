import type { ComponentChildren } from "preact";
import { count, showInZotero, useQuery, type Schemas } from "../../shell";
import { byline, chance, titleOf, type Brief, type Collection, type Filing, type Proposal } from "./lines";
import type { Actions } from "./list";

const MOST_LISTED = 60;

interface Props {
  library: Schemas["LibraryName"];
  actions: Actions;
}

export function FilingDetail(props: Props & { filing: Filing; collection?: Collection; choose: () => void }) {
  const { filing, collection, library, actions, choose } = props;
  const asked = { source: library.source, item: filing.item.id, collection: filing.collection };
  const query = useQuery("filing_detail", asked);
  const detail = query.stale ? null : query.data;
  const where = [detail?.venue, filing.item.year].filter(Boolean).join(", ");
  return (
    <aside class="review-detail" aria-label="The suggestion">
      <div class="verdict">
        <p>
          <span class={`level ${filing.level}`}>{chance(filing.probability)}</span>{" "}
          <span class="muted">
            {filing.level} for {collection?.is_tag && "the tag "}
          </span>
          <strong>{collection?.name}</strong>
        </p>
        <div class="actions">
          <Keyed primary letter="a" label="Accept" run={() => actions.accept(filing)} />
          <Keyed letter="r" label="Reject" run={() => actions.reject(filing)} />
          <Keyed letter="c" label="Choose another…" run={choose} />
        </div>
      </div>
      <header>
        <h2>
          <ItemLink item={filing.item} library={library} />
        </h2>
        <p class="muted small">{[authors(detail?.authors ?? []), where].filter(Boolean).join(" · ")}</p>
      </header>
      {query.failure && <p role="alert">{query.failure.message}</p>}
      {detail && <Reasons detail={detail} library={library} />}
    </aside>
  );
}

function Reasons({ detail, library }: { detail: Schemas["FilingDetail"]; library: Props["library"] }) {
  const { phrases, authors: shared, by_name } = detail.reasons;
  return (
    <>
      {by_name && <p class="muted">The collection has too few items to learn from, so its name counts most.</p>}
      <Part title="Most like these, already there" shown={detail.like.length}>
        <Items items={detail.like} library={library} />
      </Part>
      <Part title="Shared phrases" shown={phrases?.length}>
        <p class="chips">
          {phrases?.map((phrase) => (
            <span key={phrase} class="chip accent">
              {phrase}
            </span>
          ))}
        </p>
      </Part>
      <Part title="Shared authors" shown={shared?.length}>
        <p>{shared?.join(", ")}</p>
      </Part>
      <Part title="Now in" shown={detail.filed_in.length}>
        <p>{detail.filed_in.join(", ")}</p>
      </Part>
      <Part title="Might also fit" shown={detail.others.length}>
        {detail.others.map((other) => (
          <p key={other.collection_key}>
            {other.collection} <span class="muted small">{chance(other.probability)}</span>
          </p>
        ))}
      </Part>
      <Part title="Abstract" shown={detail.abstract.length}>
        <p>{detail.abstract}</p>
      </Part>
    </>
  );
}

export function ProposalDetail({ proposal, library, actions }: Props & { proposal: Proposal }) {
  return (
    <aside class="review-detail" aria-label="The suggestion">
      <div class="verdict">
        <p class="muted">These items share a topic that no collection of yours is about.</p>
        <div class="actions">
          <Keyed primary letter="a" label="Create…" run={() => actions.accept(proposal)} />
          <Keyed letter="r" label="Turn down" run={() => actions.reject(proposal)} />
          {library.in_zotero && <Keyed letter="o" label="Show in Zotero" run={() => actions.open(proposal)} />}
        </div>
      </div>
      <header>
        <h2>{proposal.name}</h2>
        <p class="muted small">
          {count(proposal.items.length, "item")}, {proposal.unfiled || "none"} of them unfiled ·{" "}
          {proposal.parent ? `in ${proposal.parent}` : "at the top level"}
        </p>
      </header>
      <Items items={proposal.items.slice(0, MOST_LISTED)} library={library} />
      {proposal.items.length > MOST_LISTED && <p class="muted">and {proposal.items.length - MOST_LISTED} more</p>}
    </aside>
  );
}

function Part({ title, shown, children }: { title: string; shown?: number; children: ComponentChildren }) {
  return shown ? (
    <section>
      <h3>{title}</h3>
      {children}
    </section>
  ) : null;
}

function Items({ items, library }: { items: Brief[]; library: Props["library"] }) {
  return (
    <ul>
      {items.map((item) => (
        <li key={item.id}>
          <ItemLink item={item} library={library} /> <span class="muted small">{byline(item)}</span>
        </li>
      ))}
    </ul>
  );
}

function ItemLink({ item, library }: { item: Brief; library: Props["library"] }) {
  if (!library.in_zotero) return <>{titleOf(item)}</>;
  function onClick(event: Event) {
    event.preventDefault();
    showInZotero([item.id]);
  }
  return (
    <a href="#/review" title="Show in Zotero" onClick={onClick}>
      {titleOf(item)}
    </a>
  );
}

function Keyed({ letter, label, run, primary }: { letter: string; label: string; run: () => void; primary?: boolean }) {
  return (
    <button class={primary ? "primary" : undefined} aria-keyshortcuts={letter} onClick={run}>
      {label} <kbd aria-hidden="true">{letter.toUpperCase()}</kbd>
    </button>
  );
}

function authors(names: string[]): string {
  const surnames = names.map((name) => name.split(",")[0]);
  return surnames.length > 4 ? `${surnames.slice(0, 3).join(", ")} et al.` : surnames.join(", ");
}
