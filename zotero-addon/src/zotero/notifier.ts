/** Tells the daemon what the user changes. */

import type { Engine } from "../engine/engine";
import { changesIn, Forwarder, UNHURRIED_MS, URGENT_MS, WATCHED, type Lookup } from "../library/changes";
import type { Undo } from "./addon";
import { beingWritten, sourceOfLibrary } from "./library";

const lookup: Lookup = {
  item(id) {
    const item = Zotero.Items.exists(id) && Zotero.Items.get(id);
    const source = item && sourceOfLibrary(item.libraryID);
    if (!item || !source) return null;
    const kind = item.isRegularItem() ? "paper" : item.isFileAttachment() ? "file" : "note";
    return { source, key: item.topLevelItem.key, kind };
  },
  sources(type, id, libraryID) {
    const objects = type === "collection" ? Zotero.Collections : type === "search" ? Zotero.Searches : null;
    const place = objects?.getLibraryAndKeyFromID(Number(id));
    const known = libraryID ?? (place ? place.libraryID : undefined);
    const libraries = known ? [known] : Zotero.Libraries.getAll().map((library) => library.libraryID);
    return libraries.flatMap((library) => sourceOfLibrary(library) ?? []);
  },
  isBeingWritten: (type, id) => beingWritten[type].has(id),
};

export function forwardChanges(engine: Engine): Undo {
  // What is missed while no daemon runs is found by the full comparison that it makes on every connection.
  const send = (source: string, keys: string[] | null) =>
    void engine.connection?.daemon.tellChanged(source, keys).catch(() => {});
  const urgent = new Forwarder(URGENT_MS, send);
  const unhurried = new Forwarder(UNHURRIED_MS, send);
  const observer = Zotero.Notifier.registerObserver(
    {
      notify(action, type, ids, extra) {
        if (!engine.connection) return;
        for (const change of changesIn({ action, type, ids, extra: extra ?? {} }, lookup)) {
          (change.urgent ? urgent : unhurried).add(change);
        }
      },
    },
    WATCHED as _ZoteroTypes.Notifier.Type[],
    "zotopics",
  );
  return () => {
    Zotero.Notifier.unregisterObserver(observer);
    urgent.stop();
    unhurried.stop();
  };
}
