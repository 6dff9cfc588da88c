import { call, count, href, Notice, percent, toast, useAction, type Schemas } from "../../shell";
import type { Deciding } from "./deciding";
import type { Review } from "./lines";

/** The question of first use. Until it is answered, the guesses have no effect. */
export function RolesQuestion({ review }: { review: Review }) {
  const { busy, run } = useAction();
  if (!review.ask_roles) return null;
  const unasked = review.collections.filter((each) => !each.is_tag && each.guess);
  const guessed = unasked.filter((each) => each.guess !== "subject");
  const roles = unasked.map(({ source, key, guess }) => ({ source, collection: key, role: guess ?? "subject" }));
  const guesses = guessed.map((each) => `${each.path} (${each.guess})`).join(", ");
  const actions = (
    <>
      <button aria-disabled={busy} onClick={() => run(() => call("set_roles", { roles }))}>
        {guesses ? "That is right" : "None is"}
      </button>
      <a class="button" href={href("seeds")}>
        Choose…
      </a>
    </>
  );
  return (
    <Notice title="Is any collection an inbox, or finished?" actions={actions}>
      Items in an inbox count as unfiled. Nothing is suggested for a finished collection.
      {guesses && <> Going by the names: {guesses}.</>}
    </Notice>
  );
}

export function Unwritten({ review, deciding }: { review: Review; deciding: Deciding }) {
  const { trouble, isWriting, write, version } = deciding;
  if (!review.waiting || (!trouble && (isWriting || version > 0))) return null;
  const actions = (
    <button aria-disabled={isWriting} onClick={write}>
      Send now
    </button>
  );
  return (
    <Notice tone="warning" title={`${count(review.waiting, "accepted filing")} not in Zotero yet.`} actions={actions}>
      {trouble?.message} Nothing is lost: the next sync tries again.
    </Notice>
  );
}

export function TrackRecord({ trials }: { trials: Schemas["Trial"][] }) {
  const tried = trials.filter((trial) => trial.made);
  if (!tried.length) return null;
  return (
    <p class="record" title="Each item that you filed was left out in turn, and its first suggestion checked.">
      Right on your own filing:
      {tried.map(({ level, made, right }) => (
        <span key={level} title={`${right.toLocaleString("en")} of ${count(made, "item")}`}>
          {" "}
          <span class={`level ${level}`}>
            {level} {percent(right / made)}
          </span>
        </span>
      ))}
    </p>
  );
}

/** For a .bib file, which zotopics never changes. */
export function ExportButton({ kept }: { kept: number }) {
  const { busy, run } = useAction();
  // The daemon writes the file, since Zotero's tab cannot download one.
  const save = async () => toast(`Wrote ${await call("export_filings", {})}`);
  return (
    <button aria-disabled={busy} title="Your .bib file is never changed" onClick={() => run(save)}>
      Export {kept.toLocaleString("en")} accepted
    </button>
  );
}

const KEYS = [
  ["↑ ↓", "move"],
  ["← →", "collection"],
  ["A", "accept"],
  ["R", "reject"],
  ["C", "choose"],
  ["G", "accept group"],
  ["S", "all strong"],
  ["N", "new"],
  ["O", "show in Zotero"],
  ["U", "undo"],
];

export function KeyHints({ inZotero }: { inZotero: boolean }) {
  return (
    <p class="hints">
      {KEYS.filter(([key]) => inZotero || key !== "O").map(([key, does]) => (
        <span key={key}>
          <kbd>{key}</kbd> {does}
        </span>
      ))}
    </p>
  );
}
