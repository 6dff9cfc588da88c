import { useEffect, useRef, useState } from "preact/hooks";
import { call, confirm, Failure, toast, toastFailure, type Schemas } from "../../shell";
import type { Entry, Filing, Proposal, Review } from "./lines";

type Decided = Schemas["Decided"];
export type Deciding = ReturnType<typeof useDeciding>;

/** A decided line leaves the list at once. The daemon hears of the decisions one by one, in the order they were made. */
export function useDeciding(source: string, entries: Entry[], review: Review, onRestored: (id: string) => void) {
  const gone = useRef(new Map<string, "sent" | "recorded">()).current;
  const steps = useRef<{ step: number; ids: string[] }[]>([]).current;
  const queue = useRef<Promise<unknown>>(Promise.resolve());
  const writing = useRef({ busy: false, again: false }).current;
  const [version, setVersion] = useState(0);
  const [trouble, setTrouble] = useState<Failure | null>(null);
  const redraw = () => setVersion((count) => count + 1);

  useEffect(() => {
    // Once the daemon's list is without a line, it may bring it back: a run can be undone elsewhere.
    const listed = new Set(entries.map((entry) => entry.id));
    for (const [id, state] of gone) if (state === "recorded" && !listed.has(id)) gone.delete(id);
  }, [entries]);

  function inTurn(work: () => Promise<void>) {
    queue.current = queue.current.then(work).catch(toastFailure);
  }

  function restore(ids: string[]) {
    for (const id of ids) gone.delete(id);
    if (ids[0]) onRestored(ids[0]);
    redraw();
  }

  function decide(decided: Entry[], send: () => Promise<Decided>) {
    const ids = decided.map((entry) => entry.id);
    for (const id of ids) gone.set(id, "sent");
    redraw();
    inTurn(async () => {
      const result = await send().catch((error) => {
        restore(ids);
        throw error;
      });
      for (const id of ids) gone.set(id, "recorded");
      const { step } = result;
      if (step === null) return toast(`${result.summary}.`);
      steps.push({ step, ids });
      toast(`${result.summary}.`, { label: "Undo", run: () => undo(step) });
      if (result.to_write) write();
    });
  }

  async function write() {
    writing.again = true;
    if (writing.busy) return;
    writing.busy = true;
    redraw();
    while (writing.again) {
      writing.again = false;
      setTrouble(await call("write_filings").then(() => null, Failure.from));
    }
    writing.busy = false;
    redraw();
  }

  function undo(step?: number) {
    inTurn(async () => {
      const own = step ? steps.find((each) => each.step === step) : steps.at(-1);
      const earlier = review.last_step;
      if (!own && !earlier) return toast("There is nothing to undo.");
      const question = { title: "Undo an earlier decision?", text: `${earlier?.summary}.`, action: "Undo" };
      if (!own && !(await confirm(question))) return;
      toast(`${(await call("undo_review", { step: own?.step ?? earlier?.id })).summary}.`);
      if (own) restore(steps.splice(steps.indexOf(own), 1).flatMap((each) => each.ids));
    });
  }

  const choice = (filing: Filing) => ({ item: filing.item.id, source, collection: filing.collection });
  return {
    version,
    isGone: (id: string) => gone.has(id),
    isWriting: writing.busy,
    trouble,
    write,
    undo,
    accept: (filings: Filing[]) => decide(filings, () => call("accept_filings", { choices: filings.map(choice) })),
    reject: (filing: Filing) => decide([filing], () => call("reject_filings", { choices: [choice(filing)] })),
    fileElsewhere: (filing: Filing, collection: string) =>
      decide([filing], () =>
        call("accept_filings", { choices: [{ ...choice(filing), collection }], instead_of: [choice(filing)] }),
      ),
    create: (proposal: Proposal, name: string, parent: string | null, items: number[]) =>
      decide([proposal], () => call("create_collection", { source, name, parent, items, proposed_as: proposal.name })),
    dismiss: (proposal: Proposal) =>
      decide([proposal], () =>
        call("dismiss_collection", { source, name: proposal.name, items: proposal.items.map((item) => item.id) }),
      ),
  };
}
