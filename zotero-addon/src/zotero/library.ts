/** Zotero's libraries, as the endpoint sees them. */

import { OWN_WRITE } from "../library/changes";
import { groupOf, sourceOf, type Item, type Library, type Part } from "../library/library";

interface UndoStep {
  changes: { objectType: string; id: number; fields: Record<string, unknown> }[];
}

interface Searches {
  getAll(libraryID: number): Promise<Zotero.Search[]>;
}

/** The ids of what is being written, so that its notifications are not taken for the user's edits. */
export const beingWritten = { item: new Set<number>(), collection: new Set<number>() };

export function libraryIdOf(source: string): number | null {
  const group = groupOf(source);
  if (group === null) return null;
  return group ? Zotero.Groups.getLibraryIDFromGroupID(group) || null : Zotero.Libraries.userLibraryID;
}

/** Null for a feed. */
export function sourceOfLibrary(libraryID: number): string | null {
  if (libraryID === Zotero.Libraries.userLibraryID) return sourceOf(0);
  const library = Zotero.Libraries.get(libraryID);
  return library && library.libraryType === "group" ? sourceOf(library.libraryTypeID) : null;
}

export function itemIds(source: string, keys: string[]): number[] {
  const libraryID = libraryIdOf(source);
  return libraryID ? keys.flatMap((key) => Zotero.Items.getIDFromLibraryAndKey(libraryID, key) || []) : [];
}

export async function openLibrary(group: number): Promise<Library | null> {
  const libraryID = libraryIdOf(sourceOf(group));
  const library = libraryID && Zotero.Libraries.get(libraryID);
  if (!library) return null;
  await library.waitForDataLoad("item");
  return new OpenLibrary(library.libraryID, library.editable);
}

class OpenLibrary implements Library {
  private readonly items = new Map<string, OpenItem | null>();
  private readonly touched = new Set<Zotero.Item>();
  private readonly collections = new Set<number>();

  constructor(
    private readonly id: number,
    readonly editable: boolean,
  ) {}

  async tagsInUse() {
    const searches = await (Zotero.Searches as unknown as Searches).getAll(this.id);
    const conditions = searches.filter((search) => !search.deleted).flatMap((s) => Object.values(s.getConditions()));
    return {
      coloured: [...Zotero.Tags.getColors(this.id).keys()],
      searched: conditions.filter(({ condition }) => condition === "tag").map(({ value }) => String(value)),
    };
  }

  item(key: string): Item | null {
    if (!this.items.has(key)) {
      const item = Zotero.Items.getByLibraryAndKey(this.id, key);
      this.items.set(key, item ? new OpenItem(item, this.touched) : null);
    }
    return this.items.get(key) ?? null;
  }

  collection(key: string) {
    const found = this.find(key);
    if (!found || found.deleted) return null;
    const empty = !found.getChildItems(true, true).length && !found.getChildCollections(true, true).length;
    return { name: found.name, parent: found.parentKey || null, empty };
  }

  hasCollection(key: string): boolean {
    return !!this.find(key);
  }

  async createCollection(key: string, name: string, parent: string): Promise<void> {
    const collection = Object.assign(new Zotero.Collection(), { libraryID: this.id, key });
    await collection.loadPrimaryData(false, false);
    Object.assign(collection, { name, parentKey: parent || false });
    await collection.save({ skipSelect: true });
    this.markCollection(collection.id);
  }

  async eraseCollection(key: string): Promise<void> {
    const collection = this.find(key);
    if (!collection) return;
    this.markCollection(collection.id);
    await collection.erase();
  }

  async transaction<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await Zotero.DB.executeTransaction(work);
    } catch (error) {
      // Else the objects in memory keep the changes, and the next save of each would store them.
      for (const item of this.touched) {
        await item.reload(["primaryData", "tags", "collections"], true);
        (item as unknown as { _clearChanged(): void })._clearChanged(); // of the items whose save was still to come
      }
      throw error;
    } finally {
      for (const item of this.touched) beingWritten.item.delete(item.id);
      for (const id of this.collections) beingWritten.collection.delete(id);
      this.touched.clear();
      this.collections.clear();
    }
  }

  private markCollection(id: number): void {
    this.collections.add(id);
    beingWritten.collection.add(id);
  }

  private find(key: string): Zotero.Collection | false {
    return Zotero.Collections.getByLibraryAndKey(this.id, key);
  }
}

class OpenItem implements Item {
  constructor(
    private readonly item: Zotero.Item,
    private readonly touched: Set<Zotero.Item>,
  ) {}

  state() {
    return {
      tags: this.item.getTags().map(({ tag, type }) => ({ tag, type: type ? (1 as const) : (0 as const) })),
      collections: Zotero.Collections.get(this.item.getCollections()).map(({ key }) => key),
      trashed: this.item.deleted,
    };
  }

  isBusy(part: Part): boolean {
    // Saving would also store an edit that is still under way, and without its Date Modified.
    if (!this.touched.has(this.item) && this.item.hasChanged()) return true;
    // Zotero 10 drops its whole Undo history on finding that a value in it has changed since.
    const history = (Zotero as { UndoHistory?: Record<string, UndoStep[] | undefined> }).UndoHistory;
    return [...(history?._undoStack ?? []), ...(history?._redoStack ?? [])].some(({ changes }) =>
      changes.some(({ objectType, id, fields }) => id === this.item.id && objectType === "item" && part in fields),
    );
  }

  addTag({ tag, type }: { tag: string; type: number }): void {
    this.touch().addTag(tag, type);
  }

  removeTag(name: string): void {
    this.touch().removeTag(name);
  }

  file(collection: string): void {
    this.touch().addToCollection(collection);
  }

  unfile(collection: string): void {
    this.touch().removeFromCollection(collection);
  }

  async save(): Promise<void> {
    await this.item.save({ skipDateModifiedUpdate: true, skipSelect: true, notifierData: { [OWN_WRITE]: true } });
  }

  private touch(): Zotero.Item {
    this.touched.add(this.item);
    beingWritten.item.add(this.item.id);
    return this.item;
  }
}
