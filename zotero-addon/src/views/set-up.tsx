/** What the tab shows until the engine is ready: the offer, the progress, or why it failed. */

import { useRef, useState } from "preact/hooks";
import type { Desk } from "../desk";
import type { Choice, Step } from "../engine/engine";
import type { Progress } from "../engine/progress";
import { t } from "../text";
import type { Trouble } from "../trouble";
import { useStore } from "./hooks";
import { Bar, Problem } from "./parts";

const STEPS: Step[] = ["installer", "engine", "check", "start", "library"];

export function SetUp({ desk }: { desk: Desk }) {
  const state = useStore(desk.engine.state);
  return (
    <main class="zt-set-up">
      <div class="zt-logo" />
      {state.phase === "new" && <Offer desk={desk} />}
      {state.phase === "working" && <Working desk={desk} step={state.step} progress={state.progress} />}
      {state.phase === "failed" && <Failed desk={desk} trouble={state.trouble} />}
    </main>
  );
}

function Offer({ desk }: { desk: Desk }) {
  const folder = desk.packages();
  return (
    <>
      <h1>{t("offer-title")}</h1>
      <p class="zt-lead">{t("offer-lead")}</p>
      <dl class="zt-facts">
        <dt>{t(folder ? "offer-folder" : "offer-download")}</dt>
        <dd>{folder ? t("offer-folder-more", { folder }) : t("offer-download-more")}</dd>
        <dt>{t("offer-api")}</dt>
        <dd>{t("offer-api-more")}</dd>
        <dt>{t("offer-private")}</dt>
        <dd>{t("offer-private-more")}</dd>
        <dt>{t("offer-safe")}</dt>
        <dd>{t("offer-safe-more")}</dd>
      </dl>
      <div class="zt-buttons">
        <button class="zt-primary zt-large" onClick={() => desk.engine.setUp({ kind: "own", path: "" })}>
          {t("set-up")}
        </button>
        <span class="zt-muted">{t("offer-time")}</span>
      </div>
      <OtherEngines desk={desk} />
    </>
  );
}

function OtherEngines({ desk }: { desk: Desk }) {
  return (
    <details class="zt-other">
      <summary>{t("other-engines")}</summary>
      <OtherEngine desk={desk} kind="program" usual="" />
      <OtherEngine desk={desk} kind="running" usual={desk.usualHome} />
    </details>
  );
}

function OtherEngine({ desk, kind, usual }: { desk: Desk; kind: Exclude<Choice["kind"], "own">; usual: string }) {
  const [typed, setTyped] = useState(usual);
  const field = useRef<HTMLInputElement>(null);
  const path = typed.trim().replace(/^"(.*)"$/, "$1"); // Windows' "Copy as path" adds the quotes
  const isWhole = /^(\/|[a-z]:\\|\\\\)/i.test(path);
  const use = () => isWhole && desk.engine.setUp({ kind, path });
  const browse = async () =>
    setTyped((field.current && (await desk.pick(kind === "program" ? "program" : "folder", field.current))) ?? typed);
  return (
    <div class="zt-field">
      <label for={`zotopics-${kind}`}>{t(`other-${kind}`)}</label>
      <div class="zt-row">
        <input
          id={`zotopics-${kind}`}
          type="text"
          ref={field}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && use()}
        />
        <button onClick={browse}>{t("browse")}</button>
        <button disabled={!isWhole} onClick={use}>
          {t(`other-${kind}-use`)}
        </button>
      </div>
      {path && !isWhole && <p class="zt-muted">{t("whole-path")}</p>}
    </div>
  );
}

function Working({ desk: { engine }, step, progress }: { desk: Desk; step: Step; progress: Progress }) {
  const { choice, finished } = engine.memory;
  if (finished) {
    return (
      <>
        <h1>{t(step === "start" ? "starting" : "updating")}</h1>
        <Bar progress={progress} />
      </>
    );
  }
  const steps = choice?.kind === "own" ? STEPS : STEPS.slice(STEPS.indexOf("start"));
  return (
    <>
      <h1>{t("setting-up")}</h1>
      <p class="zt-lead">{t("setting-up-lead")}</p>
      <ol class="zt-steps" aria-live="polite">
        {steps.map((each, at) => (
          <li class={each === step ? "zt-now" : at < steps.indexOf(step) ? "zt-done" : ""}>
            {t(`step-${each}`)}
            {each === step && <Bar progress={progress} />}
          </li>
        ))}
      </ol>
      <div class="zt-buttons">
        <button onClick={() => engine.forget()}>{t("cancel")}</button>
      </div>
    </>
  );
}

function Failed({ desk, trouble }: { desk: Desk; trouble: Trouble }) {
  return (
    <>
      <h1>{t(desk.engine.memory.finished ? "stopped" : "set-up-failed")}</h1>
      <Problem trouble={trouble} />
      <p class="zt-muted">{t("library-unharmed")}</p>
      <div class="zt-buttons">
        <button class="zt-primary zt-large" onClick={() => desk.engine.retry()}>
          {t("retry")}
        </button>
        <button class="zt-large" onClick={() => desk.engine.forget()}>
          {t("start-over")}
        </button>
      </div>
      {trouble.details && (
        <details class="zt-other">
          <summary>{t("details")}</summary>
          <pre>{trouble.details}</pre>
          <button onClick={() => desk.copy(`${trouble.message}\n\n${trouble.details}`)}>{t("copy-details")}</button>
        </details>
      )}
    </>
  );
}
