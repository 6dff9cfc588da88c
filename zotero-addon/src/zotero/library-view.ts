/** Zotero's library tab and dialogs, as far as the add-on steers them. */

import type { Desk, LibraryName } from "../desk";
import { t } from "../text";
import { mainWindow } from "./addon";
import { itemIds, libraryIdOf, sourceOfLibrary } from "./library";

interface Pane {
  tagSelectorShown(): boolean;
  toggleTagSelector(): Promise<void>;
  tagSelector: {
    selectedTags: Set<string>;
    handleSearch(text: string): void;
    handleTagSelected(name: string): void;
    deselectAll(): void;
  };
}

async function libraryTab() {
  const window = await mainWindow();
  window.Zotero_Tabs.select("zotero-pane");
  return window.ZoteroPane;
}

export async function showItems(source: string, keys: string[]): Promise<void> {
  const ids = itemIds(source, keys);
  if (ids.length) await (await libraryTab()).selectItems(ids);
}

export async function filterTags(text: string): Promise<Pane["tagSelector"]> {
  const pane = (await libraryTab()) as unknown as Pane;
  if (!pane.tagSelectorShown()) await pane.toggleTagSelector();
  Zotero.Prefs.set("tagSelector.showAutomatic", true); // topic tags are automatic ones
  pane.tagSelector.handleSearch(text);
  return pane.tagSelector;
}

export function libraries(): LibraryName[] {
  return Zotero.Libraries.getAll().flatMap(({ libraryID, name }) => {
    const source = sourceOfLibrary(libraryID);
    return source ? { source, name } : [];
  });
}

export function collections(source: string): string[][] {
  const paths = (collection: Zotero.Collection, above: string[]): string[][] => {
    const path = [...above, collection.name];
    return [path, ...collection.getChildCollections().flatMap((child) => paths(child, path))];
  };
  const libraryID = libraryIdOf(source);
  return libraryID ? Zotero.Collections.getByLibrary(libraryID).flatMap((top) => paths(top, [])) : [];
}

export const pick: Desk["pick"] = async (what, near) => {
  const { FilePicker } = ChromeUtils.importESModule("chrome://zotero/content/modules/filePicker.mjs");
  const picker = new FilePicker();
  picker.init(
    near.ownerDocument.defaultView,
    t(`pick-${what}`),
    what === "folder" ? picker.modeGetFolder : picker.modeOpen,
  );
  if (what === "bib") picker.appendFilter("BibTeX", "*.bib; *.bibtex");
  picker.appendFilters(picker.filterAll);
  return (await picker.show()) === picker.returnOK ? picker.file : null;
};
