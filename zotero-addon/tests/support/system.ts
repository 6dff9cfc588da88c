/** Real files in a temporary folder, and programs that the test plays itself. */

import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { mkdir, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import type { TestContext } from "node:test";
import type { Command, Output, Process, System } from "../../src/engine/system";

/** `stopped` tells how the program was asked to end. The result is its exit code. */
export type Program = (command: Command, output: Output, stopped: Promise<"input" | "kill">) => Promise<number>;

export class TestSystem implements System {
  os = "linux" as System["os"];
  processor = "x86_64";
  readonly folder = mkdtempSync(join(tmpdir(), "zotopics "));
  readonly programs: Record<string, Program> = {}; // by file name
  readonly onPath = new Set(["tar"]);
  readonly started: Command[] = [];
  readonly killed: Command[] = [];

  constructor(test: TestContext) {
    test.after(() => rmSync(this.folder, { recursive: true, force: true }));
  }

  join = join;
  exists = async (path: string) => existsSync(path);
  list = (folder: string) => readdir(folder).catch(() => []);
  readText = (path: string) => readFile(path, "utf8").catch(() => null);
  remove = (path: string) => rm(path, { recursive: true, force: true });
  find = async (program: string) => (this.onPath.has(program) ? program : null);
  bundled = async (name: string) => Buffer.from(`the bundled ${name}`);

  async write(path: string, content: Uint8Array | string) {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }

  async start(command: Command, output: Output): Promise<Process> {
    const program = command.program === "tar" ? real : this.programs[basename(command.program)];
    if (!program || !(this.onPath.has(command.program) || existsSync(command.program))) throw new Error("No such file");
    this.started.push(command);
    let stop: (how: "input" | "kill") => void;
    const stopped = new Promise<"input" | "kill">((resolve) => (stop = resolve));
    let die: (code: number) => void;
    const died = new Promise<number>((resolve) => (die = resolve));
    return {
      exited: Promise.race([program(command, output, stopped), died]),
      closeInput: () => stop("input"),
      kill: () => {
        this.killed.push(command);
        stop("kill");
        die(-15);
      },
    };
  }
}

const real: Program = ({ program, args, folder }, output) =>
  new Promise((resolve) => {
    const child = spawn(program, args, { cwd: folder });
    child.stderr.on("data", (text) => output.error(String(text)));
    child.on("close", (code) => resolve(code ?? 1));
  });

export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => void server.close().closeAllConnections();
  return { port: (server.address() as AddressInfo).port, close };
}

export async function until(isSo: () => unknown): Promise<void> {
  const deadline = Date.now() + 20_000;
  while (!isSo()) {
    if (Date.now() > deadline) throw new Error(`It never came true: ${isSo}`);
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
}
