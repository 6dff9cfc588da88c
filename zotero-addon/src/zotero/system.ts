/** Files and processes, through Gecko. None of it runs on the window's thread. */

import type { Command, Output, Process, System } from "../engine/system";
import type { Addon } from "./addon";

interface Pipe {
  readString(): Promise<string>;
  close(): Promise<void>;
}

interface Subprocesses {
  pathSearch(program: string): Promise<string>;
  call(options: object): Promise<{
    stdin: Pipe;
    stdout: Pipe;
    stderr: Pipe;
    wait(): Promise<{ exitCode: number }>;
    kill(graceMs: number): Promise<unknown>;
  }>;
}

const { Subprocess } = ChromeUtils.importESModule("resource://gre/modules/Subprocess.sys.mjs") as unknown as {
  Subprocess: Subprocesses;
};

export function geckoSystem(addon: Addon): System {
  return {
    os: Zotero.isWin ? "windows" : Zotero.isMac ? "macos" : "linux",
    processor: Services.appinfo.XPCOMABI.split("-")[0] ?? "",
    join: (...parts) => PathUtils.join(...parts),
    exists: (path) => IOUtils.exists(path),
    list: async (folder) =>
      (await IOUtils.getChildren(folder, { ignoreAbsent: true })).map((path) => PathUtils.filename(path)),
    readText: (path) => IOUtils.readUTF8(path).catch(() => null),
    async write(path, content) {
      await IOUtils.makeDirectory(PathUtils.parent(path) ?? path);
      await (typeof content === "string" ? IOUtils.writeUTF8(path, content) : IOUtils.write(path, content));
    },
    remove: (path) => IOUtils.remove(path, { recursive: true, ignoreAbsent: true, retryReadonly: true }),
    async find(program) {
      // Git's tar may come first on a Windows PATH, and it cannot open .zip files.
      if (Zotero.isWin && program === "tar") return PathUtils.join(knownFolder("SysD"), "tar.exe");
      return Subprocess.pathSearch(program).catch(() => null);
    },
    start,
    bundled: async (name) => new Uint8Array(await (await fetch(`${addon.rootURI}engine/${name}`)).arrayBuffer()),
  };
}

async function start(command: Command, output: Output): Promise<Process> {
  const process = await Subprocess.call({
    command: command.program,
    arguments: command.args,
    workdir: command.folder,
    environment: command.environment ?? {},
    environmentAppend: true,
    stderr: "pipe",
  });
  const drained = Promise.all([drain(process.stdout, output.out), drain(process.stderr, output.error)]);
  return {
    // A child of its own can hold the pipes open after it has ended.
    exited: process.wait().then(async ({ exitCode }) => {
      await Promise.race([drained, Zotero.Promise.delay(500)]);
      return exitCode;
    }),
    closeInput: () => void process.stdin.close().catch(() => {}),
    kill: () => void process.kill(1000).catch(() => {}),
  };
}

async function drain(pipe: Pipe, take: (text: string) => void): Promise<void> {
  for (let text; (text = await pipe.readString().catch(() => ""));) take(text);
}

function knownFolder(name: string): string {
  return Services.dirsvc.get(name, Components.interfaces.nsIFile).path;
}

/** Beside the profile and not in the data folder, which people back up and sync. Windows' main profile roams. */
export function engineFolder(): string {
  return PathUtils.join(Zotero.isWin ? PathUtils.localProfileDir : PathUtils.profileDir, "zotopics");
}

/** Where a daemon started from a terminal most likely has its home. Only ever offered as a guess. */
export function usualHome(): string {
  if (Services.env.get("ZOTOPICS_HOME")) return Services.env.get("ZOTOPICS_HOME");
  if (Zotero.isWin) return PathUtils.join(knownFolder("LocalAppData"), "zotopics");
  const parts = Zotero.isMac ? ["Library", "Application Support"] : [".local", "share"];
  return PathUtils.join(knownFolder("Home"), ...parts, "zotopics");
}
