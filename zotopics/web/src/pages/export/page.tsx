import { useState } from "preact/hooks";
import { call, count, Notice, PageHeader, useAction, useScope, type Page, type Result } from "../../shell";

export const page: Page = { title: "Export", under: "topics", order: 60, View, narrow: true };

const FILES = {
  "report.html": "The map, trends and every topic’s summary, in one file that opens anywhere",
  "clusters.md": "Themes, topics and summaries, with citekeys for Pandoc",
  "items.csv, topics.csv": "For a spreadsheet",
  "clusters.json, affinities.json": "For your own scripts",
  "bib/": "A .bib file for each topic",
};

function View() {
  const collection = useScope();
  const [folder, setFolder] = useState("~/zotopics-export");
  const [done, setDone] = useState<Result<"export">>();
  const { busy, run } = useAction();
  function submit(event: Event) {
    event.preventDefault();
    setDone(undefined);
    // "Copy as path" on Windows puts quotes around it.
    run(() => call("export", { folder: folder.trim().replace(/^"(.*)"$/, "$1"), collection }).then(setDone));
  }
  return (
    <>
      <PageHeader title="Export" about="Files to share or to build on. No file of yours is ever overwritten." />
      <form class="actions" onSubmit={submit}>
        <label for="folder">Folder</label>
        <input
          id="folder"
          class="grow"
          type="text"
          value={folder}
          spellcheck={false}
          onInput={(e) => setFolder(e.currentTarget.value)}
        />
        <button class="primary" aria-disabled={busy}>
          {collection ? "Export this collection" : "Export"}
        </button>
      </form>
      {done && (
        <Notice title={`Wrote ${count(done.files.length, "file")}.`}>
          Open <code>{done.report}</code> to read the report.
        </Notice>
      )}
      <ul class="card rows">
        {Object.entries(FILES).map(([name, about]) => (
          <li key={name}>
            <div>
              <code>{name}</code>
              <p class="muted">{about}</p>
            </div>
          </li>
        ))}
      </ul>
    </>
  );
}
