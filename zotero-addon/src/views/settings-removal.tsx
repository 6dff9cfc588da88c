/** The two ways out: Remove All Topic Tags, and Remove Engine and Data. Each asks first. */

import { undone } from "../commands";
import type { Desk } from "../desk";
import type { Removed } from "../engine/removal";
import type { Notice } from "../notices";
import { t } from "../text";
import { useStore } from "./hooks";

export function Removal({ desk }: { desk: Desk }) {
  const { engine, notices } = desk;
  const { phase } = useStore(engine.state);
  const ask = (title: string, lines: string[], press: () => void) => {
    const buttons = [
      { label: t("cancel"), press: () => {} },
      { label: t("remove"), press },
    ];
    notices.set({ kind: "question", title, lines, buttons });
  };
  const removeTags = () =>
    ask(t("remove-tags-question"), [t("remove-tags-hint")], () =>
      notices.during(t("removing"), async (report, signal) =>
        undone(t("tags-gone"), await engine.daemon.work("undo_all", {}, report, signal)),
      ),
    );
  const removeEngine = () =>
    ask(t("remove-engine-question"), [t(engine.connection ? "remove-engine-more" : "remove-engine-only")], () => {
      notices.set({ kind: "work", title: t("removing") });
      desk.removeEngine().then((removed) => notices.set(told(desk, removed)), notices.fail);
    });
  return (
    <fieldset>
      <legend>{t("removal")}</legend>
      <div class="zt-removal">
        <button disabled={phase !== "ready"} onClick={removeTags}>
          {t("remove-tags")}
        </button>
        <p class="zt-muted">{t("remove-tags-hint")}</p>
        <button onClick={removeEngine}>{t("remove-engine")}</button>
        <p class="zt-muted">{t("remove-engine-hint")}</p>
      </div>
    </fieldset>
  );
}

function told(desk: Desk, { decisions, dataRemoved }: Removed): Notice {
  return {
    kind: "result",
    title: t(dataRemoved ? "engine-and-data-gone" : "engine-gone"),
    lines: decisions ? [t("decisions-saved", { path: decisions })] : [],
    buttons: decisions ? [{ label: t("show-file"), press: () => desk.reveal(decisions) }] : [],
  };
}
