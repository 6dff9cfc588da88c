import { useState } from "preact/hooks";
import { call, count, Dialog, go, toast } from "../../shell";
import { fold, type Overview, type Topic } from "./topic";

interface Props {
  topic: Topic;
  onClose: () => void;
}

export function Rename({ topic, onClose }: Props) {
  const [name, setName] = useState(topic.label);
  async function rename() {
    if (name !== topic.label) {
      const { text } = await call("rename_topic", { topic: topic.id, name });
      const before = topic.renamed ? topic.label : "";
      toast(`${text}.`, { label: "Undo", run: () => call("rename_topic", { topic: topic.id, name: before }) });
    }
    onClose();
  }
  return (
    <Dialog title="Rename topic" action="Rename" onAccept={rename} onClose={onClose}>
      <label class="field">
        Name
        <input type="text" value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      <p class="muted small">
        Its tag changes with it, and your name stays for good. Leave it empty for the name that was found.
      </p>
    </Dialog>
  );
}

export function Merge({ topic, into, overview, onClose }: Props & { into?: number; overview: Overview }) {
  const [filter, setFilter] = useState("");
  const [chosen, setChosen] = useState(into);
  const others = overview.topics
    .filter((other) => other.id !== topic.id && fold(other.label).includes(fold(filter.trim())))
    .toSorted((one, other) => Number(other.theme === topic.theme) - Number(one.theme === topic.theme));
  const target = others.find((other) => other.id === chosen) ?? (others.length === 1 ? others[0] : undefined);

  async function merge() {
    if (!target) return;
    const { text } = await call("merge_topics", { topic: topic.id, into: target.id });
    const undo = { label: "Undo", run: () => call("split_topic", { topic: target.id }) };
    toast(`${text}.`, target.merged.length ? undefined : undo); // splitting would take back the earlier merges too
    onClose();
    go("topics", { topic: target.id }, { replace: true });
  }
  return (
    <Dialog title={`Merge “${topic.label}” into…`} action="Merge" disabled={!target} onAccept={merge} onClose={onClose}>
      <input
        type="text"
        placeholder="Filter topics"
        aria-label="Filter topics"
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="choices" role="radiogroup" aria-label="Topic to merge into">
        {others.map((other) => (
          <label key={other.id}>
            <input type="radio" name="into" checked={other === target} onChange={() => setChosen(other.id)} />
            <span class="grow clipped">{other.label}</span>
            <span class="muted small number">{count(other.size, "item")}</span>
          </label>
        ))}
        {!others.length && <p class="muted">No other topic matches.</p>}
      </div>
      <p class="muted small">Its items take the other topic’s name and tag. You can separate them again.</p>
    </Dialog>
  );
}
