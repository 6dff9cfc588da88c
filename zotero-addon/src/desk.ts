/** What the commands and the views may use. Everything that touches Zotero is behind it. */

import type { Engine } from "./engine/engine";
import type { Removed } from "./engine/removal";
import type { Notices } from "./notices";
import type { Store } from "./store";

export interface LibraryName {
  source: string;
  name: string;
}

export interface Desk {
  engine: Engine;
  notices: Notices;
  /** Rises whenever the daemon has changed something. */
  revision: Store<number>;
  /** Shows the tab, on that page if one is named. Until the engine is ready, the tab shows its set-up. */
  openTab(page?: string): void;
  isTabInFront(): boolean;
  showItems(source: string, keys: string[]): void;
  filterTags(text: string): void;
  libraries(): LibraryName[];
  /** Each collection as the names from the top down to it, parents first. */
  collections(source: string): string[][];
  pick(what: "bib" | "decisions" | "program" | "folder", near: Element): Promise<string | null>;
  reveal(path: string): void;
  copy(text: string): void;
  removeEngine(): Promise<Removed>;
  /** The folder that packages are taken from when nothing may be downloaded, or "". */
  packages(): string;
  usualHome: string;
}
