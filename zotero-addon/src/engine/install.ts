/** Installs the wheel that the add-on carries into a private Python environment. */

import { t } from "../text";
import { Trouble } from "../trouble";
import { doing, type Report } from "./progress";
import { run, type Command, type System } from "./system";
import { obtainUv, type Release } from "./uv";

export interface Installation {
  folder: string; // holds uv, Python and the packages, and nothing of the user's
  wheel: string;
  stamp: string; // changes with the wheel or the constraints
  packages: string; // a folder to take the packages from, with no download; or empty
  uv: Release;
}

export type InstallStep = "installer" | "engine" | "check";

const CONSTRAINTS = "constraints.txt";
const PYTHON = ">=3.11,<3.14"; // the newest Python often has no wheels yet
const CHECK = "import zotopics.cli.main, zotopics.vectors.fast, igraph, scipy.sparse"; // the compiled parts

export function installedCommand(system: System, folder: string): Command {
  const python = system.os === "windows" ? ["Scripts", "python.exe"] : ["bin", "python"];
  // -I keeps the user's own Python settings and packages out.
  return { program: system.join(folder, "venv", ...python), args: ["-I", "-m", "zotopics"], folder };
}

/** The stamp of what is installed, or null if nothing is, or if its Python has gone. */
export async function installedStamp(system: System, folder: string): Promise<string | null> {
  const hasPython = await system.exists(installedCommand(system, folder).program);
  return hasPython ? system.readText(system.join(folder, "installed")) : null;
}

/** Makes the next install start from nothing. */
export function distrust(system: System, folder: string): Promise<void> {
  return system.remove(system.join(folder, "installed"));
}

export async function install(
  system: System,
  wanted: Installation,
  reporter: (step: InstallStep) => Report,
  signal: AbortSignal,
): Promise<void> {
  const { folder } = wanted;
  for (const name of [wanted.wheel, CONSTRAINTS]) {
    await system.write(system.join(folder, name), await system.bundled(name));
  }
  reporter("installer")(doing(""));
  const uv = await obtainUv(system, system.join(folder, "uv"), wanted.uv, reporter("installer"), signal);

  reporter("engine")(doing(""));
  const runUv = async (args: string[]) => {
    const command = { program: uv, args, folder, environment: uvEnvironment(system, wanted) };
    const { ok, output } = await run(system, command, signal, downloadWatcher(reporter("engine")));
    if (!ok) throw explained(output, wanted);
  };
  if ((await installedStamp(system, folder)) === null) {
    await system.remove(system.join(folder, "venv"));
    await runUv(["venv", "--no-project", "--python", PYTHON, "venv"]);
  }
  // The paths are relative because uv splits the one after --constraint at its spaces.
  const from = wanted.packages ? ["--no-index", "--find-links", wanted.packages] : [];
  const what = ["--constraint", CONSTRAINTS, "--reinstall-package", "zotopics", `./${wanted.wheel}`];
  await runUv(["pip", "install", "--python", "venv", ...from, ...what]);

  reporter("check")(doing(""));
  await check(system, folder, signal);
  await system.write(system.join(folder, "installed"), wanted.stamp);
  for (const name of ["cache", wanted.wheel]) await system.remove(system.join(folder, name));
}

function uvEnvironment(system: System, wanted: Installation): Record<string, string> {
  return {
    UV_CACHE_DIR: system.join(wanted.folder, "cache"), // kept after a failure, so that Retry goes on from there
    UV_PYTHON_INSTALL_DIR: system.join(wanted.folder, "python"),
    NO_COLOR: "1",
    ...(wanted.packages && { UV_OFFLINE: "1" }),
    // Merely asking macOS's own python3 for its version makes it offer to install Apple's developer tools.
    ...(!wanted.packages && system.os === "macos" && { UV_PYTHON_PREFERENCE: "only-managed" }),
  };
}

async function check(system: System, folder: string, signal: AbortSignal): Promise<void> {
  const { ok, output } = await run(system, { ...installedCommand(system, folder), args: ["-I", "-c", CHECK] }, signal);
  if (ok) return;
  await distrust(system, folder);
  const lacksRuntime = output.includes("DLL load failed");
  throw new Trouble(t("check-failed"), t(lacksRuntime ? "check-failed-windows" : "unexpected-remedy"), output);
}

/** Follows uv's lines "Downloading scipy (33.7MiB)" and "Downloaded scipy". */
export function downloadWatcher(report: Report): (line: string) => void {
  const waiting = new Map<string, number>();
  let [done, total] = [0, 0];
  return (line) => {
    const [, name, megabytes] = /^\s*Download(?:ing|ed) (\S+)(?:.*\(([\d.]+)MiB\))?/.exec(line) ?? [];
    if (!name) return;
    if (megabytes) {
      waiting.set(name, Number(megabytes));
      total += Number(megabytes);
    } else {
      done += waiting.get(name) ?? 0;
      waiting.delete(name);
    }
    const text = t("downloaded-megabytes", { done: Math.round(done), total: Math.round(total) });
    report(waiting.size ? { text, done, total } : doing(""));
  };
}

function explained(output: string, wanted: Installation): Trouble {
  if (/No space left|not enough space|quota exceeded/i.test(output)) {
    return new Trouble(t("disk-full"), t("disk-remedy"), output);
  }
  if (wanted.packages) {
    return new Trouble(t("packages-lacking", { folder: wanted.packages }), t("packages-lacking-remedy"), output);
  }
  if (/Failed to (fetch|download)|error sending request|Request failed/i.test(output)) {
    return new Trouble(t("engine-download"), t("offline-remedy"), output);
  }
  return new Trouble(t("install-failed"), t("unexpected-remedy"), output);
}
