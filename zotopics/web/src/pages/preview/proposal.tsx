import { useState } from "preact/hooks";
import {
  arrowKeys,
  call,
  count,
  Empty,
  Failure,
  href,
  PageHeader,
  themeColour,
  toast,
  useAction,
  type Result,
  type Schemas,
} from "../../shell";

type Library = Schemas["LibraryPreview"];
type Change = Schemas["TagChange"];

interface Props {
  library: Library;
  overview: Result<"list_topics">;
  note: string;
}

export function Proposal({ library, overview, note }: Props) {
  const [unticked, setUnticked] = useState<ReadonlySet<number>>(new Set());
  const { busy, run } = useAction();
  // The preview shrinks while the tags are written. Until that is done, show what was agreed to.
  const [agreed, setAgreed] = useState(library);
  const shown = busy ? agreed : library;
  const isOn = (change: Change) => change.topic === null || !change.added || !unticked.has(change.topic);
  const sum = (side: "added" | "removed") => shown.tags.filter(isOn).reduce((total, change) => total + change[side], 0);

  function apply(noTags: boolean) {
    if (!busy) setAgreed(library);
    return run(async () => {
      const hide = noTags ? [] : [...unticked];
      const { libraries } = await call("apply_tags", { sources: [library.source], unticked: hide, no_tags: noTags });
      setUnticked(new Set());
      if (noTags || !libraries[0]) return toast(`No tags will be written to ${library.name}.`);
      const { added, run: number, waiting, problem, remedy } = libraries[0];
      if (problem) throw new Failure(problem, remedy ?? "");
      const undo = number
        ? { label: "Undo", run: async () => toast(`${(await call("undo_run", { run: number })).summary}.`) }
        : undefined;
      toast(
        `${count(added, "tag")} added to ${library.name}.${waiting ? ` ${count(waiting, "item")} will follow.` : ""}`,
        undo,
      );
    });
  }
  function tick(changes: Change[], on: boolean) {
    const topics = new Set(changes.flatMap(({ topic }) => (topic === null ? [] : [topic])));
    setUnticked(new Set(on ? [...unticked].filter((topic) => !topics.has(topic)) : [...unticked, ...topics]));
  }

  if (!shown.tags.length && shown.choice === "tags") return <UpToDate library={library} onStop={() => apply(true)} />;
  const themeOf = new Map(overview.topics.map((topic) => [topic.id, topic.theme]));
  const themes = [...overview.themes, { id: null, label: "Other tags" }].map((theme, place) => ({
    ...theme,
    place,
    changes: shown.tags.filter((change) => (themeOf.get(change.topic ?? -1) ?? null) === theme.id),
  }));
  const about = {
    "no tags": "You chose to have no tags here. You can change your mind at any time.",
    tags: "These changes have not been written yet.",
  }[shown.choice];

  return (
    <div class="proposal">
      <PageHeader
        title={`Tags for ${shown.name}`}
        about={
          about ?? "Untick any that you don’t want. Your own tags stay as they are, and all of this can be undone."
        }
      />
      <footer class="card">
        <div class="grow">
          <strong>
            {count(sum("added"), "tag")} to add
            {sum("removed") > 0 && `, ${sum("removed").toLocaleString("en")} to remove`}.
          </strong>{" "}
          From then on, papers that you save are tagged too.
          {shown.source !== "zotero" && " Everyone in this group will see the tags."}
          <p class="muted small">{note}</p>
        </div>
        <div class="actions">
          {shown.choice !== "no tags" && (
            <button
              aria-disabled={busy}
              title="Keep the topics, the column and the panes, and write no tags"
              onClick={() => apply(true)}
            >
              No tags, thanks
            </button>
          )}
          <button class="primary" aria-disabled={busy} onClick={() => apply(false)}>
            {busy ? "Working…" : "Add these tags"}
          </button>
        </div>
      </footer>
      <div class="groups" onKeyDown={arrowKeys}>
        {themes
          .filter(({ changes }) => changes.length)
          .map(({ id, label, place, changes }) => (
            <section key={id} class="card" style={{ "--colour": themeColour(place) }}>
              <header>
                <span class="dot" />
                <h2>{label}</h2>
                <button class="quiet small" onClick={() => tick(changes, !changes.every(isOn))}>
                  {changes.every(isOn) ? "Untick all" : "Tick all"}
                </button>
              </header>
              {changes.map((change) => (
                <Row key={change.tag} change={change} on={isOn(change)} onTick={(on) => tick([change], on)} />
              ))}
            </section>
          ))}
      </div>
    </div>
  );
}

function Row({ change, on, onTick }: { change: Change; on: boolean; onTick: (on: boolean) => void }) {
  const amounts = [
    change.added > 0 && count(change.added, "item"),
    change.removed > 0 && `off ${count(change.removed, "item")}`,
  ];
  return (
    <label class={on ? "change" : "change off"} title={change.examples.join("\n")}>
      <input
        type="checkbox"
        data-row
        aria-label={change.tag}
        checked={on}
        disabled={change.topic === null || !change.added}
        onChange={(event) => onTick(event.currentTarget.checked)}
      />
      <span class="tag">{change.tag}</span>
      <span class="muted small number">{amounts.filter(Boolean).join(", ")}</span>
      <span class="examples muted small clipped">{change.examples.join("  ·  ")}</span>
    </label>
  );
}

function UpToDate({ library, onStop }: { library: Library; onStop: () => void }) {
  return (
    <Empty title={`The tags in ${library.name} are up to date`}>
      <p>
        You will find them in Zotero’s tag selector. Remove one from a paper and it stays off; rename it and the topic
        follows. Every change is listed under <a href={href("runs")}>Runs</a>, where it can be undone.
      </p>
      <div class="actions">
        <a class="button primary" href={href("topics")}>
          See the topics
        </a>
        <button onClick={onStop}>Stop tagging</button>
      </div>
    </Empty>
  );
}
