/** What the menus do: each asks the daemon and tells the user what came of it. */

import type { Desk } from "./desk";
import type { Answer } from "./engine/daemon";
import type { Button, Notice } from "./notices";
import { t } from "./text";

const MOST_EVENTS = 4;

/** Reads everything, refits from the current topics, and writes the tags. */
export function refreshTopics(desk: Desk): Promise<void> {
  return desk.notices.during(t("refreshing"), async (report, signal) => {
    const answer = await desk.engine.daemon.work("sync", { refit: true }, report, signal);
    const events = answer.result.topics.events.map(({ text }) => text);
    const more = events.length > MOST_EVENTS ? [t("more-changes", { count: events.length - MOST_EVENTS })] : [];
    const lines = events.length ? [...events.slice(0, MOST_EVENTS), ...more] : [t("same-topics")];
    return afterSync(desk, t("refreshed"), lines, answer);
  });
}

/** Reads and places only these items again. `keys` are by source. */
export function refreshItems(desk: Desk, keys: Record<string, string[]>): Promise<void> {
  return desk.notices.during(t("refreshing"), async (report, signal) => {
    const only = { only: keys, again: true, defer_refit: true };
    const answer = await desk.engine.daemon.work("sync", only, report, signal);
    if (Object.keys(keys).length && !answer.result.sources.length) {
      return { kind: "warning", title: t("library-off"), lines: [t("library-off-remedy")] };
    }
    return afterSync(desk, t("refreshed"), [t("placed", { count: answer.result.topics.placed.length })], answer);
  });
}

/** Adds what happened to the tags, and what needs the user's eye. */
export function afterSync(desk: Desk, title: string, first: string[], { result, notes }: Answer<"sync">): Notice {
  const { libraries } = result.tags;
  const sum = (count: "added" | "removed" | "waiting") => libraries.reduce((all, each) => all + each[count], 0);
  const some = (state: string) => libraries.some((library) => library.state === state);
  const problems = [...result.sources, ...libraries].flatMap(({ problem, remedy }) =>
    problem ? [`${problem} ${remedy ?? ""}`.trim()] : [],
  );
  const missing = result.sources.reduce((all, { entries }) => all + entries.missing, 0);
  const warnings = [...problems, ...(missing ? [t("items-missing", { count: missing })] : [])];
  const lines = [...first];
  const buttons: Button[] = [];
  const offer = (label: string, page: string) => buttons.push({ label, press: () => desk.openTab(page) });

  if (sum("added")) lines.push(t("tags-added", { count: sum("added") }));
  if (sum("removed")) lines.push(t("tags-removed", { count: sum("removed") }));
  if (some("writing") && !sum("added") && !sum("removed")) lines.push(t("same-tags"));
  if (sum("waiting") && !problems.length) lines.push(t("tags-waiting", { count: sum("waiting") }));
  if (some("paused")) warnings.push(t("paused"));
  if (some("preview") || libraries.some(({ holding }) => holding)) {
    lines.push(t(some("preview") ? "not-agreed" : "undone-stay-off"));
    offer(t("see-preview"), "preview");
  }
  if (some("paused") || missing) offer(t("see-status"), "status");
  if (!buttons.length) offer(t("go-to-tab"), "topics");
  return { kind: warnings.length ? "warning" : "news", title, lines: [...lines, ...warnings, ...notes], buttons };
}

export async function showTopicTags({ engine, notices, filterTags }: Desk): Promise<void> {
  try {
    filterTags(String((await engine.daemon.call("show_settings", {})).values.tag_prefix));
  } catch (error) {
    notices.fail(error);
  }
}

/** Says which run that is before it does anything, since the last one may be weeks old or very large. */
export async function undoLastRun({ engine, notices }: Desk): Promise<void> {
  const undo = (run: number) =>
    notices.during(t("undoing"), async (report, signal) =>
      undone(t("undone"), await engine.daemon.work("undo_run", { run }, report, signal)),
    );
  try {
    const run = (await engine.daemon.call("list_runs", {})).find((each) => each.can_undo);
    if (!run) return notices.set({ kind: "news", title: t("no-run") });
    const when = new Date(run.started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    notices.set({
      kind: "question",
      title: t("undo-question"),
      lines: [t("undo-run", { summary: run.summary, library: run.name, when }), t("undo-spares")],
      buttons: [
        { label: t("undo"), primary: true, press: () => void undo(run.id) },
        { label: t("cancel"), press: () => {} },
      ],
    });
  } catch (error) {
    notices.fail(error);
  }
}

export function undone(title: string, { result, notes }: Answer<"undo_run">): Notice {
  const waiting = result.waiting ? [t("tags-waiting", { count: result.waiting })] : [];
  return { kind: "news", title, lines: [`${result.summary}.`, ...waiting, ...notes] };
}
