/** The two ways to reach a daemon: start one, or find one that runs. */

import { t } from "../text";
import { Trouble } from "../trouble";
import { within } from "../waiting";
import { Daemon, type Door } from "./daemon";
import { byLine, Tail, type Command, type Process, type System } from "./system";

export interface Connection {
  daemon: Daemon;
  home: string;
  /** Stops the daemon, if it was started here. Returns its last words. */
  close(): Promise<string>;
}

type Greeting = Door & { home: string };

const START_MS = 120_000; // a virus scanner may read every file of a new install first
const STOP_MS = 4000;

/** If a daemon already serves that home folder, the program names that one and ends. */
export async function startDaemon(system: System, command: Command, signal: AbortSignal): Promise<Connection> {
  const tail = new Tail();
  let greet: (greeting: Greeting) => void;
  const greeted = new Promise<Greeting>((resolve) => (greet = resolve));
  const out = byLine((line) => {
    const greeting = parseDoor(line);
    if (greeting) greet(greeting as Greeting);
  });
  const serve = { ...command, args: [...command.args, "serve", "--attached"] };
  const process = await system.start(serve, { out, error: tail.add }).catch((error: unknown) => {
    throw new Trouble(t("no-program", { path: command.program }), t("no-program-remedy"), String(error));
  });
  const greeting = await within(START_MS, Promise.race([greeted, process.exited.then(() => undefined)]), signal);
  const close = () => stop(process).then(() => tail.text.trim());
  if (greeting) return { daemon: new Daemon(greeting), home: greeting.home, close };
  throw new Trouble(t("start-failed"), t("unexpected-remedy"), await close());
}

/** The daemon ends, with its workers, when its input closes. That also happens if Zotero crashes. */
async function stop(process: Process): Promise<void> {
  process.closeInput();
  if ((await within(STOP_MS, process.exited)) === undefined) process.kill();
}

export async function findDaemon(system: System, home: string): Promise<Connection> {
  const door = parseDoor((await system.readText(system.join(home, "daemon.json"))) ?? "");
  const daemon = door && new Daemon(door);
  if (daemon && (await daemon.isAlive())) return { daemon, home, close: () => Promise.resolve("") };
  throw new Trouble(t("none-running", { folder: home }), t("none-running-remedy"));
}

function parseDoor(text: string): Door | null {
  try {
    const door = JSON.parse(text) as Partial<Door>;
    return Number.isInteger(door.port) && typeof door.secret === "string" ? (door as Door) : null;
  } catch {
    return null;
  }
}
