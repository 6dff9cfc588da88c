/** The Topic column's contents. Zotero asks for each cell and cannot wait, so they are kept here. */

import { coalesced } from "../waiting";

type Labels = Record<string, string | undefined>;

export class Column {
  private readonly labels = new Map<string, Labels>();

  constructor(
    private readonly load: (source: string) => Promise<Labels>,
    private readonly redraw: (source: string, keys: string[]) => void,
  ) {}

  /** A library's labels are loaded when its first cell is asked for. */
  cell(source: string, key: string): string {
    if (!this.labels.has(source)) {
      this.labels.set(source, {});
      void this.refresh();
    }
    return this.labels.get(source)?.[key] ?? "";
  }

  /** Redraws only the rows that changed, which after a new paper is one. */
  refresh = coalesced(async () => {
    for (const [source, before] of this.labels) {
      const now = await this.load(source).catch(() => before);
      this.labels.set(source, now);
      const changed = Object.keys({ ...before, ...now }).filter((key) => before[key] !== now[key]);
      if (changed.length) this.redraw(source, changed);
    }
  });
}
