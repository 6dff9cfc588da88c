/** The Topic column of the item list. */

import type { Desk } from "../desk";
import { Column } from "../library/column";
import { t } from "../text";
import type { Addon, Undo } from "./addon";
import { itemIds, sourceOfLibrary } from "./library";

/** The column comes with the first topics, and not empty before Set up. */
export function addColumn(addon: Addon, { engine, revision }: Desk): Undo {
  const column = new Column(
    async (source) => (await engine.daemon.call("topic_column", { source })).labels,
    (source, keys) => redraw(itemIds(source, keys)),
  );
  const options = {
    pluginID: addon.id,
    dataKey: "topic",
    label: t("column"),
    enabledTreeIDs: ["main"],
    width: "180",
    hidden: false, // until the user hides it
    zoteroPersist: ["width", "hidden", "sortDirection"],
    dataProvider(item: Zotero.Item) {
      const source = item instanceof Zotero.Item && sourceOfLibrary(item.libraryID);
      return source ? column.cell(source, item.key) : "";
    },
  };
  let id: string | false = false;

  function update(): void {
    if (engine.memory.finished) id ||= Zotero.ItemTreeManager.registerColumn(options);
    else if (id && Zotero.ItemTreeManager.unregisterColumn(id)) id = false;
    if (id) void column.refresh();
  }

  /** Only the item list is told, since a notification would also redraw the item pane under the user's hands. */
  function redraw(ids: number[]): void {
    for (const { ZoteroPane } of Zotero.getMainWindows()) {
      const list = ZoteroPane.itemsView as unknown as ItemList | false;
      if (!list) continue;
      void list.notify("refresh", "item", ids, {}).then(() => (list.getSortField() === id ? list.sort() : undefined));
    }
  }

  update();
  return revision.watch(update);
}

interface ItemList {
  notify(action: string, type: string, ids: number[], extra: object): Promise<void>;
  getSortField(): string;
  sort(): Promise<void>;
}
