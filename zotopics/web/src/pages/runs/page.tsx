import { useState } from "preact/hooks";
import {
  ago,
  arrowKeys,
  call,
  confirm,
  count,
  Empty,
  href,
  Loaded,
  PageHeader,
  toast,
  useAction,
  useQuery,
  type Page,
  type Schemas,
} from "../../shell";

export const page: Page = { title: "Runs", order: 85, View, narrow: true };

type Run = Schemas["RunReport"];
const AT_FIRST = 100;

function tell({ summary, waiting, held_back }: Schemas["Undone"]) {
  const left = waiting + held_back.length;
  toast(`${summary}.${left ? ` ${count(left, "item")} could not be changed yet: see Status.` : ""}`);
}

function View() {
  const [limit, setLimit] = useState(AT_FIRST);
  const { busy, run } = useAction();

  async function undo({ id, summary, name }: Run) {
    const text = `${summary} in ${name}. Whatever you have changed since stays as it is.`;
    if (await confirm({ title: "Undo this run?", text, action: "Undo" })) {
      await run(async () => tell(await call("undo_run", { run: id })));
    }
  }
  async function removeAll() {
    const text =
      "Every tag that zotopics added is removed from every library, and no more are written until you agree again. Your own tags, your collections and the topics stay.";
    if (await confirm({ title: "Remove all topic tags?", text, action: "Remove them", danger: true })) {
      await run(async () => tell(await call("undo_all")));
    }
  }

  return (
    <Loaded query={useQuery("list_runs", { limit })}>
      {(runs) =>
        runs.length ? (
          <>
            <PageHeader title="Runs" about="Everything that zotopics has changed in Zotero, the newest first.">
              <button class="danger" aria-disabled={busy} onClick={() => busy || removeAll()}>
                Remove all topic tags…
              </button>
            </PageHeader>
            <ol class="card rows" onKeyDown={arrowKeys}>
              {runs.map((each) => (
                <Row key={each.id} run={each} busy={busy} onUndo={() => busy || undo(each)} />
              ))}
            </ol>
            {runs.length === limit && (
              <button class="link" onClick={() => setLimit(limit * 4)}>
                Show earlier runs
              </button>
            )}
          </>
        ) : (
          <Empty title="Nothing has been written to Zotero">
            <p>
              Each batch of changes will be listed here, where you can undo it. Start with the{" "}
              <a href={href("preview")}>preview of the tags</a>.
            </p>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Row({ run, busy, onUndo }: { run: Run; busy: boolean; onUndo: () => void }) {
  const undoing = run.undoes ? `undoes run ${run.undoes}` : run.kind === "undo all" && "removes all topic tags";
  return (
    <li>
      <div class="grow">
        <p class={run.state === "undone" ? "muted" : ""}>{run.summary}</p>
        <p class="muted small">{[`Run ${run.id}`, ago(run.started), run.name, undoing].filter(Boolean).join(" · ")}</p>
      </div>
      {run.state !== "finished" && <span class="chip">{run.state}</span>}
      {run.can_undo && (
        <button data-row aria-label={`Undo run ${run.id}`} aria-disabled={busy} onClick={onUndo}>
          Undo…
        </button>
      )}
    </li>
  );
}
