/** The one message in the corner of Zotero's window. It never blocks the window. */

import type { Progress, Report } from "./engine/progress";
import { doing } from "./engine/progress";
import { Store } from "./store";
import { t } from "./text";
import { asTrouble } from "./trouble";

export interface Button {
  label: string;
  press(): void;
  primary?: boolean;
}

export interface Notice {
  title: string;
  lines?: string[];
  progress?: Progress;
  buttons?: Button[];
  /** Only news fades by itself. A question takes the keyboard. */
  kind: "news" | "result" | "work" | "question" | "warning";
}

export class Notices extends Store<Notice | null> {
  constructor() {
    super(null);
  }

  /** Shows the work's progress, with Cancel, and then what it has to tell or why it failed. */
  async during(title: string, work: (report: Report, signal: AbortSignal) => Promise<Notice | null>): Promise<void> {
    const stopper = new AbortController();
    const buttons = [{ label: t("cancel"), press: () => stopper.abort() }];
    let shown: Notice = { kind: "work", title, progress: doing(""), buttons };
    this.set(shown);
    const report = (progress: Progress) => {
      if (this.value === shown) this.set((shown = { ...shown, progress })); // else it was closed or replaced
    };
    try {
      this.set(await work(report, stopper.signal));
    } catch (error) {
      if (!stopper.signal.aborted) this.fail(error);
    }
  }

  fail = (error: unknown): void => {
    const { problem, remedy } = asTrouble(error);
    this.set({ kind: "warning", title: problem, lines: [remedy] });
  };
}
