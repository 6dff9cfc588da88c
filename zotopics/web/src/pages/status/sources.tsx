import { AddSource } from "../../parts/add-source";
import { ago, call, confirm, count, href, useAction, type Schemas } from "../../shell";

type Source = Schemas["SourceRow"];
type Library = Schemas["LibraryState"];

export function Sources({ sources, libraries }: { sources: Source[]; libraries: Library[] }) {
  return (
    <section class="card" aria-label="Sources">
      <header>
        <h2>Sources</h2>
      </header>
      <ul class="rows">
        {sources.map((source) => (
          <Row key={source.id} source={source} library={libraries.find((library) => library.source === source.id)} />
        ))}
        <li>
          <AddSource primary={!sources.length} offerZotero={!sources.some(({ id }) => id === "zotero")} />
        </li>
      </ul>
    </section>
  );
}

function Row({ source, library }: { source: Source; library: Library | undefined }) {
  const { busy, run } = useAction();
  async function forget() {
    const text = `Its papers leave the topics. ${library ? "The library and its tags stay as they are." : "The file stays as it is."}`;
    if (await confirm({ title: `Stop reading ${source.name}?`, text, action: "Stop reading it", danger: true })) {
      await run(() => call("forget_source", { source: source.id }));
    }
  }
  const facts = [
    count(source.entries, "entry", "entries"),
    source.read_at && `read ${ago(source.read_at)}`,
    source.problems > 0 && `${count(source.problems, "problem")} (“zotopics ledger” lists them)`,
    !library && source.id,
  ];
  return (
    <li>
      <div class="grow">
        <strong>{source.name}</strong>
        <p class="muted small">{facts.filter(Boolean).join(" · ")}</p>
        {library && <Unwritten library={library} />}
      </div>
      {library && (
        <span class={library.choice === "tags" && !library.pause ? "chip accent" : "chip"}>{stateOf(library)}</span>
      )}
      <button class="quiet" aria-label={`Stop reading ${source.name}`} aria-disabled={busy} onClick={forget}>
        Stop reading…
      </button>
    </li>
  );
}

function stateOf({ pause, choice }: Library): string {
  return pause ? "paused" : ({ tags: "tagged", undecided: "not tagged yet" }[choice] ?? choice);
}

function Unwritten({ library: { source, holding, waiting, held_back } }: { library: Library }) {
  return (
    <div class="small">
      {holding && (
        <p>
          What you undid is not written again until you{" "}
          <a href={href("preview", { source })}>add it from the preview</a>.
        </p>
      )}
      {waiting > 0 && <p>Changes to {count(waiting, "item")} are waiting, and will be tried again.</p>}
      {held_back > 0 && (
        <p>
          {count(held_back, "item is", "items are")} left alone, since Zotero’s API would rewrite the Extra field. The
          add-on can tag such items.
        </p>
      )}
    </div>
  );
}
