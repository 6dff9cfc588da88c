/** Finds uv, the installer of Python packages, or downloads its official release. */

import { t } from "../text";
import { Trouble } from "../trouble";
import type { Report } from "./progress";
import { run, type System } from "./system";

/** The build takes it from uv-release.json. */
export interface Release {
  address: string; // of the folder that holds the archives
  archives: Record<string, { name: string; sha256: string } | undefined>;
}

const OLDEST_MINOR_VERSION = 8; // older ones may lack options used here, and Pythons that are still published

export async function obtainUv(
  system: System,
  folder: string,
  release: Release,
  report: Report,
  signal: AbortSignal,
): Promise<string> {
  const onPath = await system.find("uv");
  if (onPath && (await isUsable(system, onPath, signal))) return onPath;

  const archive = release.archives[`${system.os} ${system.processor}`];
  if (!archive) throw new Trouble(t("no-uv-for-system"), t("no-uv-for-system-remedy"));
  const program =
    system.os === "windows"
      ? system.join(folder, "uv.exe")
      : system.join(folder, archive.name.replace(".tar.gz", ""), "uv");
  if (await isUsable(system, program, signal)) return program;

  const bytes = await download(`${release.address}/${archive.name}`, report, signal);
  const found = await sha256(bytes);
  if (found !== archive.sha256) {
    throw new Trouble(t("uv-checksum"), t("uv-checksum-remedy"), `SHA-256 ${found}, not ${archive.sha256}`);
  }
  await unpack(system, bytes, archive.name, folder, signal);
  return program;
}

async function isUsable(system: System, program: string, signal: AbortSignal): Promise<boolean> {
  const { ok, output } = await run(system, { program, args: ["--version"] }, signal);
  const [, major, minor] = /^uv (\d+)\.(\d+)/m.exec(output) ?? [];
  return ok && (Number(major) > 0 || Number(minor) >= OLDEST_MINOR_VERSION);
}

async function download(url: string, report: Report, signal: AbortSignal): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await fetch(url, { signal, cache: "no-store", credentials: "omit" });
    if (!response.ok || !response.body) throw new Error(`HTTP ${response.status}`);
    const total = Number(response.headers.get("Content-Length"));
    const reader = response.body.getReader();
    const pieces = [];
    let done = 0;
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      done += piece.value.length;
      report({ text: t("downloading", { name: "uv" }), done, total });
    }
    return new Uint8Array(await new Blob(pieces).arrayBuffer());
  } catch (error) {
    signal.throwIfAborted();
    throw new Trouble(t("uv-download"), t("offline-remedy"), `${url}\n${String(error)}`);
  }
}

async function sha256(bytes: Uint8Array<ArrayBuffer>): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** All three systems come with a tar, and the one in Windows opens .zip files too. */
async function unpack(system: System, bytes: Uint8Array, name: string, folder: string, signal: AbortSignal) {
  await system.write(system.join(folder, name), bytes);
  const program = (await system.find("tar")) ?? "tar";
  const { ok, output } = await run(system, { program, args: ["-xf", name], folder }, signal);
  await system.remove(system.join(folder, name));
  if (!ok) throw new Trouble(t("uv-unpack"), t("disk-remedy"), output);
}
