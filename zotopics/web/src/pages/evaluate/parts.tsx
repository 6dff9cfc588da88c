import type { ComponentChildren } from "preact";
import { showInZotero, type Result } from "../../shell";

export type Evaluation = Result<"evaluate">;
export type Findings = Evaluation["findings"];
export type Paper = Findings["examples"][number];

export function Card({ title, about, children }: { title: string; about: string; children: ComponentChildren }) {
  return (
    <section class="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        <span class="muted small">{about}</span>
      </header>
      {children}
    </section>
  );
}

/** A figure from 0 to 1, over a bar of that length. */
export function Meter({ value, best }: { value: number | null; best?: boolean }) {
  if (value === null) return <span class="muted">–</span>;
  return (
    <span class={best ? "meter best" : "meter"} style={{ "--share": Math.max(0, value) }}>
      {decimal(value)}
    </span>
  );
}

export function decimal(value: number | null): string {
  return value === null ? "–" : value.toFixed(2).replace("-", "−");
}

export function Title({ paper }: { paper: Paper }) {
  return (
    <button class="paper clipped" title={paper.title} onClick={() => showInZotero([paper.id])}>
      {paper.title}
    </button>
  );
}
