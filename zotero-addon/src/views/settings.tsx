/** The pane in Zotero's settings. The values are the daemon's own, so the command line sees the same. */

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { afterSync } from "../commands";
import type { Desk } from "../desk";
import type { Arguments } from "../engine/api";
import type { Daemon } from "../engine/daemon";
import { groupOf } from "../library/library";
import { Notices } from "../notices";
import { t } from "../text";
import { useAnswer, useStore } from "./hooks";
import { NoticeCorner } from "./notice";
import { NotReady, Problem } from "./parts";
import { Removal } from "./settings-removal";

const MODELS = {
  english: "sentence-transformers/all-MiniLM-L6-v2",
  multilingual: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
  none: "none",
};

interface Values {
  automatic_tagging: boolean;
  tag_prefix: string;
  leave_out: string[];
  full_text: boolean;
  model: string;
}

interface Form {
  desk: Desk;
  values: Values;
  sources: string[];
  change(changes: Partial<Values>): void;
  choose(source: string, chosen: boolean): void;
}

export function SettingsPane(props: { desk: Desk }) {
  const desk = useMemo(() => ({ ...props.desk, notices: new Notices() }), []); // messages show in this window
  const { phase } = useStore(desk.engine.state);
  return (
    <div class="zt-settings">
      {phase === "ready" ? <Choices desk={desk} /> : <NotReady desk={desk} />}
      <Removal desk={desk} />
      <NoticeCorner notices={desk.notices} />
    </div>
  );
}

function Choices({ desk }: { desk: Desk }) {
  const { answer, trouble } = useAnswer(desk, async (daemon) => ({
    values: (await daemon.call("show_settings", {})).values as unknown as Values,
    sources: (await daemon.call("list_sources", {})).sources.map(({ id }) => id),
  }));
  if (!answer) return trouble ? <Problem trouble={trouble} /> : null;

  // Whatever the outcome, the controls are drawn anew from what the daemon holds.
  const redraw = () => desk.revision.set(desk.revision.value + 1);
  const act = (work: (daemon: Daemon) => Promise<unknown>) =>
    void (async () => work(desk.engine.daemon))().catch(desk.notices.fail).finally(redraw);
  const read = (args: Arguments<"sync">) =>
    desk.notices.during(t("reading"), async (report, signal) => {
      const synced = await desk.engine.daemon.work("sync", args, report, signal);
      return afterSync(desk, t("read"), [t("items-in-all", { count: synced.result.items })], synced);
    });
  const stopReading = (source: string) => {
    const name = desk.libraries().find((library) => library.source === source)?.name ?? source;
    const buttons = [
      { label: t("cancel"), press: () => {} },
      { label: t("forget-file"), press: () => act((daemon) => daemon.call("forget_source", { source })) },
    ];
    desk.notices.set({ kind: "question", title: t("forget-question", { name }), lines: [t("forget-more")], buttons });
    redraw(); // its box stays ticked until the answer
  };
  const form: Form = {
    desk,
    ...answer,
    change: (changes) => act((daemon) => daemon.call("change_settings", { changes })),
    choose: (source, chosen) =>
      chosen ? act(() => read({ sources: [source], dry_run: !answer.values.automatic_tagging })) : stopReading(source),
  };
  return (
    <>
      <Tags {...form} />
      <Libraries {...form} />
      <LeftOut {...form} />
      <BibFiles {...form} />
      <Group title={t("attachments")}>
        <Tick label={t("full-text")} on={answer.values.full_text} set={(on) => form.change({ full_text: on })} />
      </Group>
      <Model {...form} />
      <Decisions desk={desk} />
    </>
  );
}

function Group({ title, hint, children }: { title: string; hint?: string; children: ComponentChildren }) {
  return (
    <fieldset>
      <legend>{title}</legend>
      {hint && <p class="zt-muted">{hint}</p>}
      {children}
    </fieldset>
  );
}

function Tick(props: { label: string; on: boolean; set(on: boolean): void; radio?: string; fixed?: boolean }) {
  return (
    <label class="zt-tick">
      <input
        type={props.radio ? "radio" : "checkbox"}
        name={props.radio}
        checked={props.on}
        disabled={props.fixed}
        onChange={(event) => props.set(event.currentTarget.checked)}
      />
      {props.label}
    </label>
  );
}

function Tags({ values, change }: Form) {
  const [typed, setTyped] = useState<string | null>(null);
  const prefix = typed ?? values.tag_prefix;
  const apply = () => change({ tag_prefix: prefix });
  return (
    <Group title={t("tags")}>
      <Tick label={t("automatic")} on={values.automatic_tagging} set={(on) => change({ automatic_tagging: on })} />
      <div class="zt-row">
        <label for="zotopics-prefix">{t("prefix")}</label>
        <input
          id="zotopics-prefix"
          type="text"
          value={prefix}
          onInput={(event) => setTyped(event.currentTarget.value)}
          onKeyDown={(event) => event.key === "Enter" && apply()}
        />
        <button disabled={prefix === values.tag_prefix} onClick={apply}>
          {t("change-prefix")}
        </button>
      </div>
      <p class="zt-muted">{t("prefix-hint", { prefix })}</p>
    </Group>
  );
}

function Libraries({ desk, sources, choose }: Form) {
  return (
    <Group title={t("libraries")} hint={t("libraries-hint")}>
      {desk.libraries().map(({ source, name }) => (
        <Tick key={source} label={name} on={sources.includes(source)} set={(on) => choose(source, on)} />
      ))}
    </Group>
  );
}

function LeftOut({ desk, sources, values: { leave_out: out }, change }: Form) {
  const inZotero = sources.flatMap((source) => desk.collections(source));
  const paths = new Map(inZotero.map((names) => [names.join("/"), names]));
  for (const path of out) if (!paths.has(path)) paths.set(path, [path]); // renamed since, or in a .bib file
  const set = (path: string, on: boolean) => change({ leave_out: on ? [...out, path] : out.filter((p) => p !== path) });
  return (
    <Group title={t("leave-out")} hint={t(paths.size ? "leave-out-hint" : "no-collections")}>
      {paths.size > 0 && (
        <div class="zt-list">
          {[...paths].map(([path, names]) => {
            const inherited = names.some((_, depth) => depth && out.includes(names.slice(0, depth).join("/")));
            return (
              <div key={path} style={{ paddingInlineStart: `${1.5 * (names.length - 1)}em` }}>
                <Tick
                  label={names.at(-1)!}
                  on={inherited || out.includes(path)}
                  fixed={inherited}
                  set={(on) => set(path, on)}
                />
              </div>
            );
          })}
        </div>
      )}
    </Group>
  );
}

function BibFiles({ desk, sources, choose }: Form) {
  const add = async (near: Element) => {
    const path = await desk.pick("bib", near);
    if (path) choose(path, true);
  };
  return (
    <Group title={t("bib-files")} hint={t("bib-files-hint")}>
      {sources
        .filter((source) => groupOf(source) === null)
        .map((path) => (
          <div key={path} class="zt-row">
            <span class="zt-grow">{path}</span>
            <button aria-label={t("forget-file-named", { path })} onClick={() => choose(path, false)}>
              {t("forget-file")}
            </button>
          </div>
        ))}
      <div class="zt-row">
        <button onClick={(event) => add(event.currentTarget)}>{t("add-file")}</button>
      </div>
    </Group>
  );
}

function Model({ values, change }: Form) {
  const labels = new Map([
    ["", t("model-automatic")],
    [MODELS.english, t("model-english")],
    [MODELS.multilingual, t("model-multilingual")],
    [MODELS.none, t("model-none")],
  ]);
  if (!labels.has(values.model)) labels.set(values.model, values.model);
  return (
    <Group title={t("model")} hint={t("model-hint")}>
      {[...labels].map(([model, label]) => (
        <Tick
          key={model}
          radio="zotopics-model"
          label={label}
          on={model === values.model}
          set={() => change({ model })}
        />
      ))}
    </Group>
  );
}

function Decisions({ desk }: { desk: Desk }) {
  const bringIn = async (near: Element) => {
    const path = await desk.pick("decisions", near);
    if (!path) return;
    await desk.notices.during(t("importing"), async (report, signal) => {
      const { result, notes } = await desk.engine.daemon.work("import_decisions", { path }, report, signal);
      const lacking = result.missing.length ? [t("import-lacking", { count: result.missing.length })] : [];
      return { kind: "result", title: t("imported"), lines: [...lacking, ...notes] };
    });
  };
  return (
    <Group title={t("decisions")} hint={t("decisions-hint")}>
      <div class="zt-row">
        <button onClick={(event) => bringIn(event.currentTarget)}>{t("import-decisions")}</button>
      </div>
    </Group>
  );
}
