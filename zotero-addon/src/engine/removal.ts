/** Remove Engine and Data. The user's decisions cannot be worked out again, so they are saved first. */

import type { Engine } from "./engine";
import type { System } from "./system";

export interface Removed {
  /** The file with the decisions. Null if no engine ran that could export them, and so the data was kept. */
  decisions: string | null;
  dataRemoved: boolean;
}

// The home folder can be any folder that the user chose, so only what zotopics is known to put there is removed.
const OWN_FILES =
  /^(ledger\.([\w-]+\.)?sqlite.*|settings\.toml|(daemon|zotero-keys)\.json|(backup|daemon|ledger|settings|turn)\.lock|logs|made-up-example)$/;

export async function removeEngine(engine: Engine, system: System, folder: string, saveIn: string): Promise<Removed> {
  const { connection } = engine;
  const decisions = connection && (await unusedName(system, saveIn));
  if (connection && decisions) {
    await system.write(decisions, JSON.stringify(await connection.daemon.call("export_decisions", {}), null, 1));
  }
  await engine.forget();
  await system.remove(folder);
  // A daemon that still answers was started by someone else, and is using the data.
  if (!connection || (await connection.daemon.isAlive())) return { decisions, dataRemoved: false };
  for (const name of await system.list(connection.home)) {
    if (OWN_FILES.test(name)) await system.remove(system.join(connection.home, name));
  }
  if ((await system.list(connection.home)).length === 0) await system.remove(connection.home);
  return { decisions, dataRemoved: true };
}

async function unusedName(system: System, folder: string): Promise<string> {
  for (let number = 1; ; number++) {
    const path = system.join(folder, `zotopics-decisions${number > 1 ? `-${number}` : ""}.json`);
    if (!(await system.exists(path))) return path;
  }
}
