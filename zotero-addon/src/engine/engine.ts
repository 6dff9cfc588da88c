/** The engine's life as the rest of the add-on sees it: not set up, on its way, ready, or failed. */

import { Store } from "../store";
import { asTrouble, type Trouble } from "../trouble";
import { sleep } from "../waiting";
import { findDaemon, startDaemon, type Connection } from "./connecting";
import { unreachable, type Daemon, type OnEvent } from "./daemon";
import { distrust, install, installedCommand, installedStamp } from "./install";
import type { Installation, InstallStep } from "./install";
import { doing, type Progress, type Report } from "./progress";
import { supervise, type Patience } from "./supervisor";
import type { System } from "./system";

/** Which engine the user chose: the add-on's own, the zotopics program at `path`, or the daemon whose home is there. */
export interface Choice {
  kind: "own" | "program" | "running";
  path: string;
}

export type Step = InstallStep | "start" | "library";

export type State =
  | { phase: "new" }
  | { phase: "working"; step: Step; progress: Progress }
  | { phase: "ready" }
  | { phase: "failed"; trouble: Trouble };

/** What is remembered from one start of Zotero to the next. */
export interface Memory {
  choice: Choice | null; // null until the user has pressed Set up
  finished: boolean; // whether the library has been read once
}

export interface Surroundings {
  system: System;
  memory: Memory;
  installation(): Installation;
  /** Turns Zotero's local API on. */
  openLibrary(): void;
  /** Where Zotero's own server listens. */
  address(): string;
  onEvent: OnEvent;
  patience?: Patience;
}

const LOOK_AGAIN_MS = 10_000;

export class Engine {
  readonly state = new Store<State>({ phase: "new" });
  connection: Connection | null = null;
  /** What the first reading of the library had to say. */
  notes: string[] = [];
  private stopper = new AbortController();
  private life: Promise<void> = Promise.resolve();

  constructor(private readonly around: Surroundings) {}

  get daemon(): Daemon {
    if (!this.connection) throw unreachable();
    return this.connection.daemon;
  }

  get memory(): Readonly<Memory> {
    return this.around.memory;
  }

  /** The user's consent. Nothing is downloaded, started or switched on before it. */
  setUp(choice: Choice): void {
    Object.assign(this.around.memory, { choice, finished: false });
    this.retry();
  }

  retry(): void {
    this.around.openLibrary();
    this.start();
  }

  /** Returns at once. The state tells how it goes. */
  start(): void {
    const { choice, finished } = this.around.memory;
    if (!choice) return;
    const stopped = this.stop();
    const { signal } = (this.stopper = new AbortController());
    const installs = choice.kind === "own" && !finished;
    this.reporter(installs ? "installer" : "start", signal)(doing(""));
    this.life = stopped.then(() => this.live(choice, signal));
  }

  stop(): Promise<void> {
    this.stopper.abort();
    return this.life;
  }

  /** Back to before Set up. No file is removed. */
  async forget(): Promise<void> {
    await this.stop();
    Object.assign(this.around.memory, { choice: null, finished: false });
    this.state.set({ phase: "new" });
  }

  private async live(choice: Choice, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      try {
        if (choice.kind === "own") await this.installIfNeeded(signal);
        await this.keepRunning(choice, signal);
      } catch (error) {
        if (!signal.aborted) this.state.set({ phase: "failed", trouble: asTrouble(error) });
      }
      if (choice.kind !== "running") return;
      await sleep(LOOK_AGAIN_MS, signal); // a daemon that someone else starts may come later than Zotero
    }
  }

  private async installIfNeeded(signal: AbortSignal): Promise<void> {
    const wanted = this.around.installation();
    if ((await installedStamp(this.around.system, wanted.folder)) !== wanted.stamp) {
      await install(this.around.system, wanted, (step) => this.reporter(step, signal), signal);
    }
    this.reporter("start", signal)(doing(""));
  }

  private keepRunning(choice: Choice, signal: AbortSignal): Promise<void> {
    let connected = new AbortController();
    const supervised = {
      connect: () => this.connect(choice, signal),
      up: (connection: Connection) => {
        this.connection = connection;
        connected = new AbortController();
        void this.introduce(connection.daemon, connected.signal);
      },
      down: () => {
        this.connection = null;
        connected.abort();
        this.reporter("start", signal)(doing(""));
      },
      onEvent: this.around.onEvent,
    };
    return supervise(supervised, signal, this.around.patience);
  }

  private async connect({ kind, path }: Choice, signal: AbortSignal): Promise<Connection> {
    const { system } = this.around;
    if (kind === "running") return findDaemon(system, path);
    if (kind === "program") return startDaemon(system, { program: path, args: [] }, signal);
    const { folder } = this.around.installation();
    try {
      return await startDaemon(system, installedCommand(system, folder), signal);
    } catch (error) {
      if (isBrokenInstall(asTrouble(error))) await distrust(system, folder);
      throw error;
    }
  }

  /** Tells the daemon where Zotero is and, the first time, has it read the library. That writes no tag. */
  private async introduce(daemon: Daemon, signal: AbortSignal): Promise<void> {
    try {
      const address = this.around.address();
      const { values } = await daemon.call("show_settings", {});
      if ((values.zotero as { address: string }).address !== address) {
        await daemon.call("change_settings", { changes: { "zotero.address": address } });
      }
      if (!this.around.memory.finished) {
        const report = this.reporter("library", signal);
        report(doing(""));
        this.notes = (await daemon.work("sync", { sources: ["zotero"], dry_run: true }, report, signal)).notes;
        this.around.memory.finished = true;
      }
      if (!signal.aborted) this.state.set({ phase: "ready" });
    } catch (error) {
      if (!signal.aborted) this.state.set({ phase: "failed", trouble: asTrouble(error) });
    }
  }

  private reporter(step: Step, signal: AbortSignal): Report {
    return (progress) => {
      if (!signal.aborted) this.state.set({ phase: "working", step, progress });
    };
  }
}

/** As when the system's Python, on which the environment rests, has been replaced by a newer one. */
function isBrokenInstall(trouble: Trouble): boolean {
  return /No module named|ImportError|Fatal Python error|No Python at|not executable/.test(trouble.details);
}
