/** What the user is told without having asked. Each returns the function that ends the watching. */

import type { Desk } from "./desk";
import type { Result } from "./engine/api";
import type { Notice } from "./notices";
import { t } from "./text";
import { coalesced } from "./waiting";

/** Tells how Set up ended, and that the engine has stopped, unless the tab is showing it already. */
export function watchEngine(desk: Desk): () => void {
  const { engine, notices } = desk;
  let before = engine.state.value;
  let warning: Notice | null = null;
  return engine.state.watch((state) => {
    const wasSettingUp = before.phase === "working" && before.step === "library";
    if (state.phase !== "failed" && warning && notices.value === warning) notices.set(null);
    if (state.phase === "failed" && before.phase !== "failed" && !desk.isTabInFront()) {
      const title = t(engine.memory.finished ? "stopped" : "set-up-failed");
      const buttons = [{ label: t("go-to-tab"), press: () => desk.openTab() }];
      notices.set((warning = { kind: "warning", title, lines: [state.trouble.problem], buttons }));
    }
    if (state.phase === "ready" && wasSettingUp && (engine.notes.length || !desk.isTabInFront())) {
      const buttons = [{ label: t("see-preview"), press: () => desk.openTab("preview") }];
      notices.set({ kind: "result", title: t("topics-ready"), lines: engine.notes, buttons });
    }
    before = state;
  });
}

/** Tagging that has stopped by itself would go unnoticed, so each pause is told, once. */
export function watchPauses(desk: Desk): () => void {
  const told = new Set<string>();
  const look = coalesced(async () => {
    const none: Result<"pauses"> = [];
    const pauses = (await desk.engine.connection?.daemon.call("pauses", {}).catch(() => none)) ?? none;
    const pause = pauses.find(({ source, since }) => !told.has(source + since));
    if (!pause) return;
    told.add(pause.source + pause.since);
    const buttons = [{ label: t("choose-how"), press: () => desk.openTab("status") }];
    desk.notices.set({ kind: "warning", title: t("paused"), lines: [pause.message], buttons });
  });
  return desk.revision.watch(() => void look());
}
