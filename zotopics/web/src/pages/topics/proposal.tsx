import { call, confirm, Notice, toast, useAction, useQuery } from "../../shell";
import type { Topic } from "./topic";

/** A language model's name for the topic. It shows only once a model is set up. */
export function NameProposal({ topic }: { topic: Topic }) {
  const { data, reload } = useQuery("name_proposals");
  const { busy, run } = useAction();
  if (!data?.model) return null;
  const { host, warning } = data;
  const proposal = data.proposals.find((one) => one.topic === topic.id);
  const which = { topic: topic.id };

  async function ask() {
    if (warning && !(await confirm({ title: `Send titles to ${host}?`, text: warning, action: "Send" }))) return;
    await call("ask_for_names", { topics: [topic.id], send_to: host ?? "" });
    reload();
  }
  async function accept() {
    const { text } = await call("accept_name", which);
    toast(`${text}.`, { label: "Undo", run: () => call("reject_name", which) });
  }

  if (proposal?.state === "open") {
    const actions = (
      <>
        <button onClick={() => run(accept)}>Use this name</button>
        <button onClick={() => run(() => call("reject_name", which))}>Reject</button>
      </>
    );
    return (
      <Notice title={proposal.name} actions={actions}>
        <p>{proposal.gloss}</p>
        <p class="muted small">Proposed by {proposal.model}, which may be wrong.</p>
      </Notice>
    );
  }
  return (
    <p class="muted">
      {proposal?.state === "accepted" && `${proposal.gloss} `}
      {proposal?.state === "refused" && `The last reply was refused. ${proposal.why} `}
      <button class="link" aria-disabled={busy} onClick={() => run(ask)}>
        {busy ? "Asking…" : `Ask ${data.model} for a name`}
      </button>
    </p>
  );
}
