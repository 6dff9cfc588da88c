import type { Schemas } from "../../shell";

export type Review = Schemas["Review"];
export type Collection = Schemas["SeedCollection"];
export type Brief = Schemas["ItemBrief"];

/** What the cursor can stand on. */
export type Filing = Schemas["ReviewRow"] & { kind: "filing"; id: string };
export type Proposal = Schemas["ProposedCollection"] & { kind: "proposal"; id: string };
export type Entry = Filing | Proposal;

export interface Heading {
  kind: "heading";
  id: string;
  title: string;
  collection?: Collection;
  entries: Entry[];
}
export type Line = Heading | Entry;

export function entriesOf(rows: Review["rows"], proposals: Review["proposals"]): Entry[] {
  return [
    ...proposals.map((proposal): Entry => ({ ...proposal, kind: "proposal", id: `new ${proposal.name}` })),
    ...rows.map((row): Entry => ({ ...row, kind: "filing", id: `${row.item.id} ${row.collection}` })),
  ];
}

/**
 * Grouped by collection, surest first. `places` remembers where each line first stood: every decision changes the
 * probabilities a little, and the list must not shuffle under the user's hands.
 */
export function linesOf(entries: Entry[], collections: Map<string, Collection>, places: Map<string, number>): Line[] {
  const fresh: Heading = { kind: "heading", id: "new", title: "New collections", entries: [] };
  const groups = new Map<string, Heading>();
  for (const entry of entries) {
    if (entry.kind === "proposal") {
      fresh.entries.push(entry);
      continue;
    }
    const collection = collections.get(entry.collection);
    if (!collection) continue;
    const id = `in ${collection.key}`;
    const group = groups.get(id) ?? { kind: "heading", id, title: collection.path, collection, entries: [] };
    groups.set(id, group);
    group.entries.push(entry);
    for (const line of [id, entry.id]) if (!places.has(line)) places.set(line, -entry.probability);
  }
  const byPlace = (one: Line, other: Line) => (places.get(one.id) ?? 0) - (places.get(other.id) ?? 0);
  return [fresh, ...[...groups.values()].sort(byPlace)].flatMap((group) =>
    group.entries.length ? [group, ...group.entries.sort(byPlace)] : [],
  );
}

export function isStrong(entry: Line): entry is Filing {
  return entry.kind === "filing" && entry.level === "strong";
}

export function byline({ author, year }: Brief): string {
  return [author.split(",")[0], year].filter(Boolean).join(" ");
}

export function titleOf(item: Brief): string {
  return item.title || item.citekey || "Untitled";
}

/** Never "100%": no suggestion is certain. */
export function chance(probability: number): string {
  return `${Math.min(99, Math.round(probability * 100))}%`;
}
