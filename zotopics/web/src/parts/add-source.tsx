import { useState } from "preact/hooks";
import { call, Dialog, Empty, go, useAction, useActivity, useQuery, Working } from "../shell";

/** Reads a new source, and goes on to the preview if it can be tagged. */
async function add(source: string) {
  await call("sync", { sources: [source] });
  go(/^zotero(:|$)/.test(source) ? "preview" : "topics");
}

export function AddSource({ offerZotero, primary }: { offerZotero: boolean; primary?: boolean }) {
  const [path, setPath] = useState("");
  const [open, setOpen] = useState(false);
  const { busy, run } = useAction();
  // "Copy as path" on Windows puts quotes around it.
  const typed = path.trim().replace(/^(["'])(.*)\1$/, "$2");
  const whole = /^([/~\\]|[a-z]:)/i.test(typed);

  async function addFile() {
    setOpen(false);
    await run(() => add(typed));
  }
  return (
    <div class="actions">
      {offerZotero && (
        <button class={primary ? "primary" : ""} aria-disabled={busy} onClick={() => run(() => add("zotero"))}>
          Read my Zotero library
        </button>
      )}
      <button aria-disabled={busy} onClick={() => busy || setOpen(true)}>
        Add a .bib file…
      </button>
      {open && (
        <Dialog
          title="Add a .bib file"
          action="Add"
          disabled={!whole}
          onAccept={addFile}
          onClose={() => setOpen(false)}
        >
          <label class="field">
            The file’s full path
            <input type="text" value={path} spellcheck={false} onInput={(e) => setPath(e.currentTarget.value)} />
          </label>
          <p class="muted small">
            Such as ~/thesis/references.bib or C:\Thesis\references.bib. zotopics reads it whenever it changes, and
            never writes to it.
          </p>
        </Dialog>
      )}
    </div>
  );
}

/** In place of a page that needs topics, while there are none. */
export function NoTopicsYet() {
  const sources = useQuery("list_sources").data?.sources;
  const job = useActivity().jobs.find(({ name }) => name === "sync");
  if (!sources) return null;
  const hasItems = sources.some((source) => source.entries);
  const first =
    "zotopics sorts your papers into topics. It all happens on this computer, and nothing in your library changes until you have seen a preview and agreed.";
  const [title, text] = !sources.length
    ? ["Find the topics of your library", first]
    : hasItems
      ? ["No topics yet", "Topics appear once several papers share a subject. Keep saving papers, or add a source."]
      : ["Your library has no papers yet", "Save some papers, and their topics will appear here."];
  // The buttons stay mounted while the job runs, so that a mistyped path is still there to mend.
  return (
    <Empty title={job ? "Finding your topics" : title}>
      <p>{job ? "The first time, this takes a minute or two for a few thousand papers." : text}</p>
      {job && <Working job={job} />}
      <div hidden={!!job}>
        <AddSource primary offerZotero={!sources.some((source) => source.id === "zotero")} />
      </div>
    </Empty>
  );
}
