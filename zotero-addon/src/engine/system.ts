/** What the engine's logic needs from the computer. Zotero provides it in zotero/system.ts, Node in the tests. */

import { within } from "../waiting";

export interface Command {
  program: string;
  args: string[];
  folder?: string;
  environment?: Record<string, string>; // added to Zotero's own
}

export interface Process {
  /** The exit code, once all output has been handed over. */
  exited: Promise<number>;
  closeInput(): void;
  kill(): void;
}

export interface Output {
  out(text: string): void;
  error(text: string): void;
}

export interface System {
  os: "linux" | "macos" | "windows";
  processor: string; // as Gecko names it: x86_64, aarch64, x86
  join(...parts: string[]): string;
  exists(path: string): Promise<boolean>;
  /** The names in a folder; none if it is missing. */
  list(folder: string): Promise<string[]>;
  /** Null if the file is missing. */
  readText(path: string): Promise<string | null>;
  /** Makes the folders above it too. */
  write(path: string, content: Uint8Array | string): Promise<void>;
  /** Removes a file or a whole folder, if it is there. */
  remove(path: string): Promise<void>;
  /** Where a program is on PATH. */
  find(program: string): Promise<string | null>;
  start(command: Command, output: Output): Promise<Process>;
  /** A file from the engine/ folder inside the add-on. */
  bundled(name: string): Promise<Uint8Array>;
}

const KEPT_CHARACTERS = 4000;

/** The end of a program's output, which is where it says what went wrong. */
export class Tail {
  text = "";

  add = (more: string): void => {
    this.text = (this.text + more).slice(-KEPT_CHARACTERS);
  };
}

/** Turns output that comes in pieces into whole lines. */
export function byLine(take: (line: string) => void): (text: string) => void {
  let rest = "";
  return (text) => {
    const lines = (rest + text).split(/\r?\n/);
    rest = lines.pop() ?? "";
    lines.forEach(take);
  };
}

export interface Finished {
  ok: boolean;
  output: string;
}

/** Runs a program to its end. The signal kills it. */
export async function run(
  system: System,
  command: Command,
  signal: AbortSignal,
  onLine: (line: string) => void = () => {},
): Promise<Finished> {
  const tail = new Tail();
  const take = () =>
    byLine((line) => {
      tail.add(`${line}\n`);
      onLine(line);
    });
  let process: Process;
  try {
    process = await system.start(command, { out: take(), error: take() });
  } catch (error) {
    return { ok: false, output: String(error) };
  }
  process.closeInput();
  const code = await within(6 * 3600_000, process.exited, signal);
  if (code === undefined) process.kill();
  await within(2000, process.exited);
  signal.throwIfAborted();
  return { ok: code === 0, output: tail.text.trim() };
}
