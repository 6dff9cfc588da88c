/** Who the add-on is, and what it remembers in Zotero's preferences. */

import type { Choice, Memory } from "../engine/engine";

export interface Addon {
  id: string;
  rootURI: string;
}

/** Takes back something that was added to Zotero. */
export type Undo = () => void;

export const XHTML = "http://www.w3.org/1999/xhtml";
export const MESSAGES = "zotopics.ftl";

type Preference = "engine" | "enginePath" | "finished" | "welcomed" | "packages";

export function preference(name: Preference): string | number | boolean | undefined {
  return Zotero.Prefs.get(`extensions.zotopics.${name}`, true);
}

export function setPreference(name: Preference, value: string | boolean): void {
  Zotero.Prefs.set(`extensions.zotopics.${name}`, value, true);
}

export const memory: Memory = {
  get choice() {
    const kind = preference("engine") as Choice["kind"] | "";
    return kind ? { kind, path: String(preference("enginePath")) } : null;
  },
  set choice(choice) {
    setPreference("engine", choice?.kind ?? "");
    setPreference("enginePath", choice?.path ?? "");
  },
  get finished() {
    return preference("finished") === true;
  },
  set finished(finished) {
    setPreference("finished", finished);
  },
};

/** The main window, which on macOS can be closed while Zotero runs. */
export async function mainWindow(): Promise<_ZoteroTypes.MainWindow> {
  if (!Zotero.getMainWindow()) (Zotero as unknown as { openMainWindow(): void }).openMainWindow();
  while (!Zotero.getMainWindow()?.ZoteroPane?.itemsView) await Zotero.Promise.delay(100);
  return Zotero.getMainWindow();
}
