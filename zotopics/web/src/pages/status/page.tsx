import { Pause } from "../../parts/pause";
import {
  call,
  confirm,
  count,
  href,
  Loaded,
  Notice,
  PageHeader,
  toast,
  useAction,
  useActivity,
  useQuery,
  Working,
  type Page,
  type Schemas,
} from "../../shell";
import { Sources } from "./sources";

export const page: Page = { title: "Status", order: 90, View, Banner, narrow: true };

function Banner() {
  const paused = useQuery("library_states").data?.find(({ pause }) => pause);
  const shrunk = useQuery("list_sources").data?.sources.find(({ missing }) => missing);
  const { trouble } = useActivity();
  const title = paused
    ? `Tagging is paused in ${paused.name}.`
    : shrunk
      ? `${count(shrunk.missing, "entry is", "entries are")} gone from ${shrunk.name}.`
      : trouble?.problem;
  if (!title) return null;
  const link = (
    <a class="button" href={href("status")}>
      See what to do
    </a>
  );
  return <Notice tone="warning" title={title} actions={link} />;
}

function View() {
  const libraries = useQuery("library_states").data ?? [];
  const { trouble } = useActivity();
  const { busy, run } = useAction();
  async function sync() {
    const { sources, changed } = await call("sync");
    const failed = sources.find(({ problem }) => problem);
    toast(
      failed ? `${failed.problem} ${failed.remedy}` : changed ? "The changes have been read." : "Nothing had changed.",
    );
  }
  return (
    <Loaded query={useQuery("list_sources")}>
      {({ sources }) => (
        <>
          <PageHeader title="Status" about="What zotopics reads, what it is doing, and what it needs from you.">
            {sources.length > 0 && (
              <button aria-disabled={busy} onClick={() => run(sync)}>
                Sync now
              </button>
            )}
          </PageHeader>
          {trouble && (
            <Notice tone="warning" title={trouble.problem}>
              {trouble.remedy}
            </Notice>
          )}
          {libraries.map(({ source, pause, read_only }) => {
            const asked = pause ?? read_only;
            return asked && <Pause key={source} pause={asked} answered={!pause} />;
          })}
          {sources.map((source) => source.missing > 0 && <Shrunk key={source.id} source={source} />)}
          <Sources sources={sources} libraries={libraries} />
          <Activity />
        </>
      )}
    </Loaded>
  );
}

function Shrunk({ source }: { source: Schemas["SourceRow"] }) {
  const { busy, run } = useAction();
  const entries = count(source.missing, "entry", "entries");
  async function drop() {
    const text = "They leave their topics. Your decisions about them are kept, in case they return.";
    if (await confirm({ title: `Drop ${entries}?`, text, action: "Drop them" })) {
      await run(() => call("sync", { only: { [source.id]: null }, confirm_removals: true }));
    }
  }
  const button = (
    <button aria-disabled={busy} onClick={drop}>
      I removed them…
    </button>
  );
  return (
    <Notice tone="warning" title={`Did you remove ${entries} from ${source.name}?`} actions={button}>
      That is over a fifth of it, so they are kept for now. If it was an accident, put them back and this question goes.
    </Notice>
  );
}

function Activity() {
  const { jobs } = useActivity();
  const settings = useQuery("show_settings");
  const { run } = useAction();
  const change = (on: boolean) => run(() => call("change_settings", { changes: { automatic_tagging: on } }));
  return (
    <section class="card">
      <header>
        <h2>Activity</h2>
      </header>
      <ul class="rows">
        {jobs.map((job) => (
          <li key={job.id}>
            <Working job={job} />
          </li>
        ))}
        {!jobs.length && (
          <li class="muted">Nothing is running. Changes to your sources are picked up by themselves.</li>
        )}
        {settings.data && (
          <li>
            <label class="grow">
              <input
                type="checkbox"
                checked={settings.data.values.automatic_tagging === true}
                onChange={(event) => change(event.currentTarget.checked)}
              />{" "}
              Tag papers as they are saved
              <p class="muted small">The other settings are in the add-on’s settings, and in {settings.data.path}</p>
            </label>
          </li>
        )}
      </ul>
    </section>
  );
}
