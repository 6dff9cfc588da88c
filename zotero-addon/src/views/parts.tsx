/** Pieces that several views share. */

import type { Desk } from "../desk";
import type { Progress } from "../engine/progress";
import { t } from "../text";
import type { Trouble } from "../trouble";
import { useStore } from "./hooks";

export function Bar({ progress: { text, done, total } }: { progress: Progress }) {
  const percent = total ? Math.round((100 * done) / total) : undefined;
  return (
    <div class="zt-progress">
      <div class="zt-bar" role="progressbar" aria-label={text} aria-valuenow={percent}>
        <div class={total ? "" : "zt-endless"} style={total ? { width: `${percent}%` } : {}} />
      </div>
      {text && <div class="zt-muted">{text}</div>}
    </div>
  );
}

export function Problem({ trouble }: { trouble: Trouble }) {
  return (
    <div class="zt-problem" role="alert">
      <strong>{trouble.problem}</strong>
      <p>{trouble.remedy}</p>
    </div>
  );
}

/** Stands in for a view while the engine is not ready, and leads to the tab, which tells more. */
export function NotReady({ desk }: { desk: Desk }) {
  const { phase } = useStore(desk.engine.state);
  if (phase === "ready") return null;
  return (
    <div class="zt-not-ready">
      <p class="zt-muted">{t(`engine-${phase}`)}</p>
      <button onClick={() => desk.openTab()}>{t(phase === "new" ? "go-to-set-up" : "go-to-tab")}</button>
    </div>
  );
}
