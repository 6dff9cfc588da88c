/** Puts the add-on together, and takes it apart again. */

import { options } from "preact";
import type { Desk } from "../desk";
import { Engine } from "../engine/engine";
import { removeEngine } from "../engine/removal";
import type { Release } from "../engine/uv";
import { Notices } from "../notices";
import { Store } from "../store";
import { formatWith } from "../text";
import { watchEngine, watchPauses } from "../watching";
import { mainWindow, memory, MESSAGES, preference, setPreference, type Addon, type Undo } from "./addon";
import { addColumn } from "./column";
import { collections, filterTags, libraries, pick, showItems, showTopic } from "./library-view";
import { addMenus } from "./menus";
import { forwardChanges } from "./notifier";
import { addItemSection, addSettings, addToWindow } from "./panes";
import { addEndpoint, serverAddress, turnOnLocalApi } from "./server";
import { engineFolder, geckoSystem, usualHome } from "./system";
import { Tab } from "./tab";

declare const BUNDLED: { wheel: string; stamp: string; uv: Release }; // filled in by the build

interface Show {
  libraries: { source: string; keys: string[] }[];
  tag?: string | null;
}

export class Zotopics {
  private readonly desk: Desk;
  private readonly undos: Undo[] = [];
  private readonly windows = new Map<Window, { tab: Tab; undo: Undo }>();

  constructor(private readonly addon: Addon) {
    Components.utils.importGlobalProperties(["AbortController"]);
    options.debounceRendering = (draw) => void Promise.resolve().then(draw); // there is no queueMicrotask here
    const words = new Localization([MESSAGES], true);
    formatWith((id, values) => words.formatValueSync(id, values) ?? id);
    this.desk = this.makeDesk();
  }

  /** Menus, the section, the column and the settings pane are taken away by Zotero itself. */
  async start(): Promise<void> {
    const { addon, desk } = this;
    const { engine, revision } = desk;
    for (const window of Zotero.getMainWindows()) this.addWindow(window);
    addMenus(addon, desk);
    this.undos.push(
      addEndpoint(() => engine.connection?.daemon.door.secret ?? null),
      forwardChanges(engine),
      addItemSection(addon, desk),
      addColumn(addon, desk),
      watchEngine(desk),
      watchPauses(desk),
      engine.state.watch(({ phase }) => phase !== "working" && revision.set(revision.value + 1)),
      await addSettings(addon, desk),
    );
    engine.start();
    if (!preference("welcomed")) {
      setPreference("welcomed", true);
      desk.openTab();
    }
  }

  async stop(): Promise<void> {
    this.undos.splice(0).forEach((undo) => undo());
    for (const window of this.windows.keys()) this.removeWindow(window);
    await this.desk.engine.stop();
  }

  addWindow(window: _ZoteroTypes.MainWindow): void {
    if (this.windows.has(window) || !window.ZoteroPane) return;
    this.windows.set(window, { undo: addToWindow(this.addon, this.desk, window), tab: new Tab(window, this.desk) });
  }

  removeWindow(window: Window): void {
    const added = this.windows.get(window);
    this.windows.delete(window);
    added?.tab.remove();
    added?.undo();
  }

  private makeDesk(): Desk {
    const system = geckoSystem(this.addon);
    const packages = () => String(preference("packages") ?? "");
    const engine = new Engine({
      system,
      memory,
      installation: () => ({ ...BUNDLED, folder: engineFolder(), packages: packages() }),
      openLibrary: turnOnLocalApi,
      address: serverAddress,
      onEvent: (name, data) => this.onEvent(name, data),
    });
    const notices = new Notices();
    return {
      engine,
      notices,
      revision: new Store(0),
      openTab: (page) => void this.openTab(page).catch(notices.fail),
      isTabInFront: () => [...this.windows.values()].some(({ tab }) => tab.isInFront),
      showItems: (source, keys) => void showItems(source, keys).catch(notices.fail),
      filterTags: (text) => void filterTags(text).catch(notices.fail),
      libraries,
      collections,
      pick,
      reveal: (path) => void Zotero.File.reveal(path),
      copy: (text) => Zotero.Utilities.Internal.copyTextToClipboard(text),
      removeEngine: () => removeEngine(engine, system, engineFolder(), Zotero.DataDirectory.dir),
      packages,
      usualHome: usualHome(),
    };
  }

  private async openTab(page?: string): Promise<void> {
    const window = await mainWindow();
    this.addWindow(window);
    window.focus();
    this.windows.get(window)?.tab.open(page);
  }

  private onEvent(name: string, data: unknown): void {
    const { revision } = this.desk;
    if (name === "changed") revision.set(revision.value + 1);
    if (name === "show") this.show(data as Show);
  }

  private show({ libraries: [first], tag }: Show): void {
    if (!first) return;
    if (tag) showTopic(first.source, first.keys, tag).catch(this.desk.notices.fail);
    else this.desk.showItems(first.source, first.keys);
  }
}
