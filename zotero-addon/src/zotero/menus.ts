/** The entries in Tools, and in the menus of items and collections. */

import { refreshItems, refreshTopics, showTopicTags, undoLastRun } from "../commands";
import type { Desk } from "../desk";
import type { MessageId } from "../../build/messages";
import type { Addon } from "./addon";
import { sourceOfLibrary } from "./library";

type Row = { isCollection(): boolean; ref: unknown };

/** Zotero 10 can select several rows, and throws if asked for the one. */
interface Context {
  items?: Zotero.Item[];
  collectionTreeRows?: Row[];
  collectionTreeRow?: Row;
  setVisible(visible: boolean): void;
}

export function addMenus(addon: Addon, desk: Desk): void {
  const isSetUp = () => desk.engine.memory.finished;
  const entry = (id: MessageId, shown: (context: Context) => boolean, run: (context: Context) => void) => ({
    menuType: "menuitem",
    l10nID: `zotopics-${id}`,
    onShowing: (_: Event, context: Context) => context.setVisible(shown(context)),
    onCommand: (_: Event, context: Context) => run(context),
  });
  // Without a running engine, each command leads to the tab, which says what is going on.
  const command = (id: MessageId, applies: (context: Context) => boolean, run: (context: Context) => unknown) =>
    entry(
      id,
      (context) => isSetUp() && applies(context),
      (context) => void (desk.engine.state.value.phase === "ready" ? run(context) : desk.openTab()),
    );
  const icon = `${addon.rootURI}icons/topics-16.svg`; // entries have one in Zotero's context menus, and none in Tools
  const register = (target: string, menus: object[]) =>
    Zotero.MenuManager.registerMenu({
      menuID: target.replaceAll("/", "-"),
      pluginID: addon.id,
      target,
      menus: target.startsWith("main/library") ? menus.map((menu) => ({ ...menu, icon })) : menus,
    } as never);

  const always = () => true;
  const oneCollection = (context: Context) => collectionsIn(context).length === 1;
  const review = (context: Context, parameter: string) => {
    const [{ libraryID, key }] = collectionsIn(context) as [Zotero.Collection];
    desk.openTab(`review?${new URLSearchParams({ source: sourceOfLibrary(libraryID) ?? "", [parameter]: key })}`);
  };

  register("main/menubar/tools", [
    { menuType: "separator" },
    entry(
      "menu-set-up",
      () => !isSetUp(),
      () => desk.openTab(),
    ),
    command("menu-refresh", always, () => refreshTopics(desk)),
    command("menu-open", always, () => desk.openTab()),
    command("menu-show-tags", always, () => showTopicTags(desk)),
    command("menu-undo", always, () => undoLastRun(desk)),
  ]);
  register("main/library/item", [
    command(
      "menu-refresh",
      ({ items = [] }) => Object.keys(papersAmong(items)).length > 0,
      ({ items = [] }) => refreshItems(desk, papersAmong(items)),
    ),
  ]);
  register("main/library/collection", [
    command(
      "menu-refresh",
      (context) => collectionsIn(context).length > 0,
      (context) => refreshItems(desk, papersAmong(collectionsIn(context).flatMap(itemsUnder))),
    ),
    command("menu-suggest-items", oneCollection, (context) => review(context, "collection")),
    command("menu-suggest-subcollections", oneCollection, (context) => review(context, "split")),
  ]);
}

function collectionsIn(context: Context): Zotero.Collection[] {
  const rows = context.collectionTreeRows ?? (context.collectionTreeRow ? [context.collectionTreeRow] : []);
  return rows.filter((row) => row.isCollection()).map((row) => row.ref as Zotero.Collection);
}

function itemsUnder(collection: Zotero.Collection): Zotero.Item[] {
  return [...collection.getChildItems(), ...collection.getChildCollections().flatMap(itemsUnder)];
}

/** The source and key of the paper that an item is, or belongs to. Null for a note on its own, a feed or the trash. */
export function paperOf(item: Zotero.Item): { source: string; key: string } | null {
  const paper = item instanceof Zotero.Item ? item.topLevelItem : null; // the trash also lists collections
  const source = paper && !paper.deleted && !paper.isNote() && sourceOfLibrary(paper.libraryID);
  return paper && source ? { source, key: paper.key } : null;
}

function papersAmong(items: Zotero.Item[]): Record<string, string[]> {
  const keys: Record<string, Set<string>> = {};
  for (const { source, key } of items.flatMap((item) => paperOf(item) ?? [])) (keys[source] ??= new Set()).add(key);
  return Object.fromEntries(Object.entries(keys).map(([source, set]) => [source, [...set]]));
}
