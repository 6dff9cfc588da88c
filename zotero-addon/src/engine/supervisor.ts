/** Keeps a daemon at hand: reconnects when the line drops, and starts it again after a crash. */

import { t } from "../text";
import { Trouble } from "../trouble";
import { sleep } from "../waiting";
import type { Connection } from "./connecting";
import type { OnEvent } from "./daemon";

export interface Supervised {
  connect(): Promise<Connection>;
  up(connection: Connection): void;
  down(): void;
  onEvent: OnEvent;
}

export interface Patience {
  pausesMs: number[]; // before each restart; when they run out, so does the patience
  forgivenAfterMs: number;
}

export const PATIENCE: Patience = { pausesMs: [500, 3000, 10_000], forgivenAfterMs: 10 * 60_000 };

/** Returns when the signal comes and the daemon has been stopped. Throws if it cannot be kept running. */
export async function supervise(what: Supervised, signal: AbortSignal, patience = PATIENCE): Promise<void> {
  for (let crashes = 0; !signal.aborted; crashes++) {
    const connection = await what.connect();
    const since = Date.now();
    what.up(connection);
    do {
      await connection.daemon.follow(what.onEvent, signal).catch(() => {});
      await sleep(patience.pausesMs[0] ?? 0, signal);
    } while (!signal.aborted && (await connection.daemon.isAlive())); // waking from sleep drops the line too
    what.down();
    const lastWords = await connection.close();
    if (signal.aborted) return;
    if (Date.now() - since > patience.forgivenAfterMs) crashes = 0;
    const pause = patience.pausesMs[crashes];
    if (pause === undefined) throw new Trouble(t("keeps-stopping"), t("keeps-stopping-remedy"), lastWords);
    await sleep(pause, signal);
  }
}
