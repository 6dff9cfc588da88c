/** Zotero's library tab and dialogs, as far as the add-on steers them. */

import type { Desk, LibraryName } from "../desk";
import { t } from "../text";
import { mainWindow } from "./addon";
import { itemIds, libraryIdOf, sourceOfLibrary } from "./library";

interface Pane {
  tagSelectorShown(): boolean;
  toggleTagSelector(): Promise<void>;
  tagSelector: {
    handleSearch(text: string): void;
    handleTagSelected(name: string): void;
    clearTagSelection(): void;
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

/** Narrows the list to a tag, since a topic's items would lie scattered over a whole library if they were selected. */
export async function showTopic(source: string, keys: string[], tag: string): Promise<void> {
  const items = await Zotero.Items.getAsync(itemIds(source, keys));
  await Zotero.Items.loadDataTypes(items, ["tags"]);
  if (items.filter((item) => item.hasTag(tag)).length <= items.length / 2) return showItems(source, keys);
  const pane = await libraryTab();
  await pane.clearQuicksearch();
  if (pane.collectionsView) await pane.collectionsView.selectLibrary(items[0]!.libraryID);
  const selector = await filterTags("");
  selector.clearTagSelection();
  selector.handleTagSelected(tag);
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
  if (what === "decisions") picker.appendFilter("JSON", "*.json");
  picker.appendFilters(picker.filterAll);
  return (await picker.show()) === picker.returnOK ? picker.file : null;
};
