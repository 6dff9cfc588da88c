/** What the endpoint needs from one of Zotero's libraries. Zotero provides it in zotero/library.ts. */

export interface Tag {
  tag: string;
  type: 0 | 1; // 1 is automatic
}

export interface ItemState {
  tags: Tag[];
  collections: string[];
  trashed: boolean;
}

export interface CollectionState {
  name: string;
  parent: string | null;
  empty: boolean; // no items and no subcollections, trashed ones included
}

export type Part = "tags" | "collections";

export interface Item {
  state(): ItemState;
  /** Whether a write to that part would spoil an edit of the user's, or their undoing of it. */
  isBusy(part: Part): boolean;
  addTag(tag: Tag): void;
  removeTag(name: string): void;
  file(collection: string): void;
  unfile(collection: string): void;
  save(): Promise<void>;
}

export interface Library {
  editable: boolean;
  tagsInUse(): Promise<{ coloured: string[]; searched: string[] }>;
  /** Null if it is erased or unknown. */
  item(key: string): Item | null;
  /** Null if it is trashed or unknown. */
  collection(key: string): CollectionState | null;
  /** Trashed ones count. */
  hasCollection(key: string): boolean;
  createCollection(key: string, name: string, parent: string): Promise<void>;
  eraseCollection(key: string): Promise<void>;
  /** All of the work is stored, or none of it. */
  transaction<T>(work: () => Promise<T>): Promise<T>;
}

/** The ledger's name for a library. Group 0 is the user's own. */
export function sourceOf(group: number): string {
  return group ? `zotero:${group}` : "zotero";
}

/** Null for a source that is not a Zotero library. */
export function groupOf(source: string): number | null {
  const match = /^zotero(?::(\d+))?$/.exec(source);
  return match && Number(match[1] ?? 0);
}
