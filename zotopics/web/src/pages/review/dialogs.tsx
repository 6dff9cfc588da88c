import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { count, Dialog, useQuery } from "../../shell";
import { byline, chance, titleOf, type Brief, type Collection, type Filing, type Proposal } from "./lines";

const MOST_MATCHES = 100;

function plain(text: string): string {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

interface ChooserProps {
  source: string;
  filing: Filing;
  collections: Collection[];
  onChoose: (key: string) => void;
  onClose: () => void;
}

/** Type a part of a name. The item's other likely collections come first. */
export function Chooser({ source, filing, collections, onChoose, onClose }: ChooserProps) {
  const detail = useQuery("filing_detail", { source, item: filing.item.id, collection: filing.collection }, false);
  const [typed, setTyped] = useState("");
  const [place, setPlace] = useState(0);
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.children[place]?.scrollIntoView({ block: "nearest" }), [place]);

  const likely = new Map(detail.data?.others.map((other) => [other.collection_key, other.probability]));
  const words = plain(typed).split(/[\s/]+/);
  const start = plain(typed).trim();
  const rank = ({ key, name }: Collection) => {
    const fit = start ? +plain(name).includes(start) + +` ${plain(name)}`.includes(` ${start}`) : 0;
    return 2 * fit + (likely.get(key) ?? 0); // the start of a word counts most
  };
  const matches = collections
    .filter((each) => each.key !== filing.collection && !detail.data?.filed_in.includes(each.path))
    .filter((each) => words.every((word) => plain(each.path).includes(word)))
    .sort((one, other) => rank(other) - rank(one))
    .slice(0, MOST_MATCHES);
  const chosen = matches[place];

  function onKeyDown(event: KeyboardEvent) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    setPlace(Math.max(0, Math.min(matches.length - 1, place + step)));
  }
  return (
    <Dialog
      title="Choose another collection"
      action="File it there"
      disabled={!chosen}
      onAccept={() => chosen && onChoose(chosen.key)}
      onClose={onClose}
    >
      <p class="muted clipped">{titleOf(filing.item)}</p>
      <input
        type="text"
        role="combobox"
        aria-label="Collection"
        aria-expanded="true"
        aria-controls="matches"
        aria-activedescendant={chosen && `match-${place}`}
        placeholder="Type a part of its name"
        value={typed}
        onInput={(event) => (setTyped(event.currentTarget.value), setPlace(0))}
        onKeyDown={onKeyDown}
      />
      <ul ref={list} id="matches" class="review-choices" role="listbox" aria-label="Collections" tabIndex={-1}>
        {matches.map((each, at) => (
          <li
            key={each.key}
            id={`match-${at}`}
            role="option"
            aria-selected={at === place}
            onClick={() => setPlace(at)}
            onDblClick={() => onChoose(each.key)}
          >
            <span class="grow clipped">{each.path.replaceAll("/", " › ")}</span>
            {likely.has(each.key) && <span class="muted small">{chance(likely.get(each.key) ?? 0)}</span>}
          </li>
        ))}
        {!matches.length && <li class="muted">No other collection has that in its name.</li>}
      </ul>
    </Dialog>
  );
}

interface EditorProps {
  proposal: Proposal;
  collections: Collection[];
  onCreate: (name: string, parent: string | null, items: number[]) => void;
  onClose: () => void;
}

export function Editor({ proposal, collections, onCreate, onClose }: EditorProps) {
  const [name, setName] = useState(proposal.name);
  const [parent, setParent] = useState(proposal.parent_key ?? "");
  const [ticked, setTicked] = useState(new Set(proposal.items.map((item) => item.id)));
  const parents = collections.filter((each) => !each.is_tag);
  const above = parents.find((each) => each.key === parent)?.path;
  const path = `${above ? `${above}/` : ""}${name.trim()}`.toLowerCase();
  const taken = parents.some((each) => each.path.toLowerCase() === path);

  function toggle(id: number) {
    const next = new Set(ticked);
    if (!next.delete(id)) next.add(id);
    setTicked(next);
  }
  const tickable = (item: Brief) => (
    <label key={item.id}>
      <input type="checkbox" checked={ticked.has(item.id)} onChange={() => toggle(item.id)} />
      <span class="grow clipped" title={item.title}>
        {titleOf(item)}
      </span>
      <span class="muted small clipped by">{byline(item)}</span>
    </label>
  );
  return (
    <Dialog
      title="New collection"
      action={`Create with ${count(ticked.size, "item")}`}
      disabled={!name.trim() || taken || !ticked.size}
      onAccept={() => onCreate(name, parent || null, [...ticked])}
      onClose={onClose}
    >
      <label class="field">
        Name
        <input type="text" maxLength={255} value={name} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      {taken && <p role="alert">There is a collection of that name there already. Choose another name.</p>}
      <label class="field">
        Inside
        <select value={parent} onChange={(event) => setParent(event.currentTarget.value)}>
          <option value="">(top level)</option>
          {parents.map((each) => (
            <option key={each.key} value={each.key}>
              {each.path}
            </option>
          ))}
        </select>
      </label>
      <div class="review-choices wide" role="group" aria-label="Items" onKeyDown={moveAmongBoxes}>
        {proposal.items.map(tickable)}
        {proposal.others.length > 0 && <p class="muted small">On the same topic, but the name may not fit:</p>}
        {proposal.others.map(tickable)}
      </div>
    </Dialog>
  );
}

function moveAmongBoxes(event: KeyboardEvent) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const boxes = [...(event.currentTarget as HTMLElement).querySelectorAll("input")];
  boxes[boxes.indexOf(event.target as HTMLInputElement) + step]?.focus();
}
