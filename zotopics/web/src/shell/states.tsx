import type { ComponentChildren } from "preact";
import { send, type Failure } from "./api";
import type { Job } from "./events";
import type { Query } from "./hooks";

interface Titled {
  title: string;
  children?: ComponentChildren;
}

/** The top of a page. Its children are the page's controls. */
export function PageHeader({ title, about, children }: Titled & { about?: ComponentChildren }) {
  return (
    <header class="page-header">
      <div>
        <h1>{title}</h1>
        {about && <p class="muted">{about}</p>}
      </div>
      <div class="actions">{children}</div>
    </header>
  );
}

/** Shows a query's data, or else that it is loading or why it failed. */
export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ComponentChildren }) {
  if (query.failure) return <Problem failure={query.failure} retry={query.reload} />;
  if (query.data !== undefined) return <>{children(query.data)}</>;
  return (
    <div class="state loading" role="status">
      <span class="spinner" /> Loading…
    </div>
  );
}

/** For when there is nothing to show. Its children should say what to do next. */
export function Empty({ title, children }: Titled) {
  return (
    <div class="state">
      <img src="icon.svg" alt="" width="44" height="44" />
      <h2>{title}</h2>
      {children}
    </div>
  );
}

export function Problem({ failure, retry }: { failure: Failure; retry: () => void }) {
  return (
    <div class="state" role="alert">
      <h2>{failure.problem}</h2>
      <p>{failure.remedy}</p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}

export function Notice({ title, tone, actions, children }: Titled & { tone?: "warning"; actions?: ComponentChildren }) {
  return (
    <section class={`notice ${tone ?? ""}`} aria-label={title}>
      <div>
        <strong>{title}</strong> {children}
      </div>
      {actions && <div class="actions">{actions}</div>}
    </section>
  );
}

/** A job's step and progress, and the way to cancel it. */
export function Working({ job }: { job: Job }) {
  const step = { waiting: "Waiting", cancelling: "Cancelling", running: job.step || "Working" }[job.state];
  const cancel = () => send("DELETE", `jobs/${job.id}`).catch(() => "it has finished meanwhile");
  return (
    <div class="working">
      <span class="muted">{step}…</span>
      {job.total ? <progress aria-label={step} max={job.total} value={job.done} /> : <span class="spinner" />}
      <button class="quiet" onClick={cancel}>
        Cancel
      </button>
    </div>
  );
}
