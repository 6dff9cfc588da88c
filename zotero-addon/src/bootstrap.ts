/** The functions that Zotero calls. */

import type { Addon } from "./zotero/addon";
import { Zotopics } from "./zotero/zotopics";

type WithWindow = { window: _ZoteroTypes.MainWindow };

let running: Promise<Zotopics> | null = null;

Object.assign(globalThis, {
  install() {},
  uninstall() {},

  /** Zotero waits for this before it starts the next add-on, so it returns at once. */
  startup(addon: Addon) {
    running = Zotero.uiReadyPromise.then(async () => {
      const zotopics = new Zotopics(addon);
      await zotopics.start().catch(Zotero.logError);
      return zotopics;
    });
  },

  async shutdown() {
    const stopping = running;
    running = null;
    await (await stopping)?.stop();
  },

  onMainWindowLoad({ window }: WithWindow) {
    void running?.then((zotopics) => zotopics.addWindow(window));
  },

  onMainWindowUnload({ window }: WithWindow) {
    void running?.then((zotopics) => zotopics.removeWindow(window));
  },
});
