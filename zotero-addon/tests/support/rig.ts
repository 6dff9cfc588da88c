/** An engine on a computer whose uv, Python and daemon the test plays. The daemon speaks real HTTP on loopback. */

import "./text";
import type { IncomingMessage, ServerResponse } from "node:http";
import { json } from "node:stream/consumers";
import type { TestContext } from "node:test";
import type { Desk } from "../../src/desk";
import { Engine, type Memory } from "../../src/engine/engine";
import type { Installation } from "../../src/engine/install";
import { removeEngine } from "../../src/engine/removal";
import { Notices } from "../../src/notices";
import { Store } from "../../src/store";
import { Trouble } from "../../src/trouble";
import { serve, TestSystem, until, type Program } from "./system";

export const ADDRESS = "http://127.0.0.1:23119";
export const NOTHING_NEW = { sources: [], items: 0, topics: { events: [], placed: [] }, tags: { libraries: [] } };

export class Rig {
  readonly system: TestSystem;
  readonly engine: Engine;
  readonly desk: Desk;
  readonly home: string;
  readonly installation: Installation;
  readonly memory: Memory = { choice: null, finished: false };
  /** A use case's result, or a function that gives it or throws a Trouble. */
  readonly answers: Record<string, unknown> = {
    show_settings: { values: { zotero: { address: ADDRESS } } },
    sync: NOTHING_NEW,
  };
  readonly calls: [string, unknown][] = [];
  readonly daemons: { crash(): void; dropLines(): void; lines: ServerResponse[]; alive: boolean }[] = [];
  readonly shown: unknown[][] = [];
  localApiOn = false;
  uvFailure = "";
  checkFailure = "";
  startFailure = "";

  constructor(test: TestContext) {
    test.after(async () => {
      await this.engine.stop();
      this.daemons.forEach((daemon) => daemon.crash());
    });
    const system = (this.system = new TestSystem(test));
    this.home = system.join(system.folder, "home");
    const folder = system.join(system.folder, "engine");
    this.installation = { folder, wheel: "z.whl", stamp: "one", packages: "", uv: { address: "", archives: {} } };
    system.onPath.add("uv").add("zotopics");
    Object.assign(system.programs, { uv: this.uv, python: this.python, zotopics: this.python });
    this.engine = new Engine({
      system,
      memory: this.memory,
      installation: () => this.installation,
      openLibrary: () => (this.localApiOn = true),
      address: () => ADDRESS,
      onEvent: () => {},
      patience: { pausesMs: [1, 1, 1], forgivenAfterMs: 60_000 },
    });
    this.desk = {
      engine: this.engine,
      notices: new Notices(),
      revision: new Store(0),
      openTab: (...args) => this.shown.push(["tab", ...args]),
      isTabInFront: () => false,
      showItems: (...args) => this.shown.push(["items", ...args]),
      filterTags: (...args) => this.shown.push(["tags", ...args]),
      libraries: () => [{ source: "zotero", name: "My Library" }],
      collections: () => [],
      pick: async () => null,
      reveal: () => {},
      copy: () => {},
      removeEngine: () => removeEngine(this.engine, system, folder, system.folder),
      packages: () => "",
      usualHome: this.home,
    };
  }

  static async ready(test: TestContext): Promise<Rig> {
    const rig = new Rig(test);
    rig.engine.setUp({ kind: "own", path: "" });
    await rig.reaches("ready");
    rig.calls.length = 0;
    return rig;
  }

  async reaches(phase: string): Promise<Trouble | undefined> {
    await until(() => this.engine.state.value.phase === phase);
    const state = this.engine.state.value;
    return state.phase === "failed" ? state.trouble : undefined;
  }

  /** What uv was asked to do, leaving out the question of its version. */
  get uvRuns(): string[] {
    const runs = this.system.started.filter(({ program }) => program === "uv");
    return runs.map(({ args }) => args[0]!).filter((verb) => verb !== "--version");
  }

  async startDaemon() {
    const door = { port: 0, secret: `secret ${this.daemons.length}`, pid: 100 + this.daemons.length, home: this.home };
    const lines: ServerResponse[] = [];
    const server = await serve((request, response) => void this.respond(door, lines, request, response));
    let crash = () => {};
    const ended = new Promise<void>((resolve) => (crash = resolve));
    const daemon = { crash, dropLines: () => lines.splice(0).forEach((line) => line.destroy()), lines, alive: true };
    this.daemons.push(daemon);
    const stopped = ended.then(() => (server.close(), (daemon.alive = false)));
    return { door: { ...door, port: server.port }, crash, stopped };
  }

  private uv: Program = async ({ args, folder }, output) => {
    if (args[0] === "--version") return (output.out("uv 0.12.5\n"), 0);
    if (args[0] === "venv") return (await this.system.write(this.system.join(folder!, "venv/bin/python"), ""), 0);
    output.error(`${this.uvFailure}\n`);
    return this.uvFailure ? 2 : 0;
  };

  private python: Program = async ({ args }, output, asked) => {
    const failure = args.includes("serve") ? this.startFailure : this.checkFailure;
    if (failure) return (output.error(`${failure}\n`), 1);
    if (!args.includes("serve")) return 0;
    const { door, crash, stopped } = await this.startDaemon();
    output.out(`A warning that comes first\n${JSON.stringify(door)}\n`);
    void asked.then(crash);
    await stopped;
    output.error("Its last words\n");
    return 0;
  };

  private async respond(
    door: { secret: string; pid: number },
    lines: ServerResponse[],
    request: IncomingMessage,
    response: ServerResponse,
  ) {
    const path = request.url ?? "";
    if (request.headers.authorization !== `Bearer ${door.secret}`) return response.writeHead(401).end();
    if (path === "/health") return response.end(JSON.stringify({ pid: door.pid }));
    if (path === "/events?client=addon") return (response.write(": hello\n\n"), lines.push(response));
    const name = path.replace("/api/", "");
    const args = request.method === "POST" ? await json(request) : undefined;
    this.calls.push([name, args]);
    const streams = request.headers.accept === "text/event-stream";
    const event = (kind: string, data: unknown) => `event: ${kind}\ndata: ${JSON.stringify(data)}\n\n`;
    if (streams) response.write(event("job", { id: 7, step: "Reading Zotero", done: 1, total: 4 }));
    try {
      const answer = this.answers[name] ?? null;
      const body = { result: await (typeof answer === "function" ? answer(args) : answer), notes: [] };
      response.end(streams ? event("result", body) : JSON.stringify(body));
    } catch (error) {
      const { problem, remedy } = error as Trouble;
      if (streams) response.end(event("error", { problem, remedy }));
      else response.writeHead(400).end(JSON.stringify({ problem, remedy }));
    }
  }
}

export function refusal(problem: string, remedy: string) {
  return () => Promise.reject(new Trouble(problem, remedy));
}
