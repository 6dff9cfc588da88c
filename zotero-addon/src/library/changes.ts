/** Turns Zotero's notifications into short messages that tell the daemon what to read again. */

export interface Notification {
  action: string;
  type: string;
  ids: (string | number)[];
  extra: Record<string, { libraryID?: number; [mark: string]: unknown } | undefined>;
}

/** Where an item is, and the key of the top-level item that it belongs to. */
export interface Place {
  source: string;
  key: string;
  kind: "paper" | "file" | "note";
}

export interface Lookup {
  /** Null for what is erased, or in a feed. */
  item(id: number): Place | null;
  /** The library of a collection, a saved search or a setting; every library if that cannot be told. */
  sources(type: string, id: string | number, libraryID: number | undefined): string[];
  /** Whether the endpoint is writing this object just now. */
  isBeingWritten(type: "item" | "collection", id: number): boolean;
}

export interface Change {
  source: string;
  key: string | null; // null: anything in the library
  urgent: boolean;
}

export const WATCHED = ["item", "item-tag", "collection", "search", "setting"];
/** What the endpoint's saves carry in their notifications. */
export const OWN_WRITE = "zotopics";
const STORED = ["add", "modify", "trash", "delete", "remove"]; // the other actions only concern the display

export function changesIn({ action, type, ids, extra }: Notification, lookup: Lookup): Change[] {
  if (!STORED.includes(action)) return [];
  return ids.flatMap((id): Change[] => {
    const whole = (urgent: boolean) =>
      lookup.sources(type, id, extra[id]?.libraryID).map((source) => ({ source, key: null, urgent }));
    const number = parseInt(String(id)); // the id of an item's tag is "<item>-<tag>"
    if (type === "setting") return String(id).endsWith("/tagColors") ? whole(true) : [];
    if (type === "collection" && lookup.isBeingWritten("collection", number)) return [];
    if (type === "collection" || type === "search") return whole(true);
    if (type === "item" ? extra[id]?.[OWN_WRITE] : lookup.isBeingWritten("item", number)) return [];
    if (type === "item" && action === "delete") return whole(false);

    const place = lookup.item(number);
    if (!place) return [];
    const renamed = type === "item-tag" && action === "modify";
    // Typing a note or turning the pages of a PDF saves every few seconds, and none of that is worth a hurry.
    const urgent = place.kind === "paper" || (place.kind === "file" && action !== "modify");
    return [{ source: place.source, key: renamed ? null : place.key, urgent: urgent || renamed }];
  });
}

export const URGENT_MS = 30;
export const UNHURRIED_MS = 60_000;
const MOST_KEYS = 1000; // beyond this, reading everything is quicker

/** Gathers changes for a moment, so that one action of the user's is one message for each library. */
export class Forwarder {
  private readonly waiting = new Map<string, Set<string | null>>();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly delayMs: number,
    private readonly send: (source: string, keys: string[] | null) => void,
  ) {}

  add({ source, key }: Change): void {
    this.waiting.set(source, (this.waiting.get(source) ?? new Set()).add(key));
    this.timer ??= setTimeout(() => this.flush(), this.delayMs);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.waiting.clear();
  }

  private flush(): void {
    for (const [source, keys] of this.waiting) {
      this.send(source, keys.has(null) || keys.size > MOST_KEYS ? null : ([...keys] as string[]));
    }
    this.stop();
  }
}
