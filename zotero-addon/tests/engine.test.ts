import assert from "node:assert/strict";
import { test } from "node:test";
import { downloadWatcher } from "../src/engine/install";
import type { Progress } from "../src/engine/progress";
import { ADDRESS, NOTHING_NEW, refusal, Rig } from "./support/rig";
import { until } from "./support/system";

const OWN = { kind: "own", path: "" } as const;

test("nothing is run or switched on before Set up", async (t) => {
  const rig = new Rig(t);
  rig.engine.start();
  await rig.engine.stop();
  assert.deepEqual([rig.engine.state.value.phase, rig.system.started, rig.localApiOn], ["new", [], false]);
});

test("Set up installs, checks, starts, and reads the library without writing", async (t) => {
  const rig = new Rig(t);
  const steps = new Set<string>();
  rig.engine.state.watch((state) => state.phase === "working" && steps.add(state.step));
  rig.engine.setUp(OWN);
  await rig.reaches("ready");
  assert.deepEqual([...steps], ["installer", "engine", "check", "start", "library"]);
  assert.deepEqual(rig.uvRuns, ["venv", "pip"]);
  assert.deepEqual(rig.calls.at(-1), ["sync", { sources: ["zotero"], dry_run: true }]);
  assert.deepEqual([rig.localApiOn, rig.memory.finished], [true, true]);
});

test("a later start installs nothing, and leaves the local API as the user has set it", async (t) => {
  const rig = await Rig.ready(t);
  await rig.engine.stop();
  rig.localApiOn = false;
  rig.engine.start();
  await rig.reaches("ready");
  assert.deepEqual([rig.uvRuns, rig.localApiOn], [["venv", "pip"], false]);
  assert.deepEqual(rig.calls, [["show_settings", {}]]);
});

test("a newer add-on upgrades the engine in place, and a failed upgrade keeps the environment", async (t) => {
  const rig = await Rig.ready(t);
  rig.installation.stamp = "two";
  rig.uvFailure = "error: Failed to fetch";
  rig.engine.start();
  await rig.reaches("failed");
  rig.uvFailure = "";
  rig.engine.retry();
  await rig.reaches("ready");
  assert.deepEqual(rig.uvRuns, ["venv", "pip", "pip", "pip"]);
});

test("with a folder of packages, uv is kept off the network", async (t) => {
  const rig = new Rig(t);
  rig.installation.packages = "/media/stick/my packages";
  rig.engine.setUp(OWN);
  await rig.reaches("ready");
  const { args, environment } = rig.system.started.find(({ args }) => args[0] === "pip")!;
  assert.equal(args[args.indexOf("--find-links") + 1], "/media/stick/my packages");
  assert.equal(environment?.UV_OFFLINE, "1");
});

for (const [where, output, problem] of [
  ["uvFailure", "error: Failed to fetch: dns error", /could not be downloaded/],
  ["uvFailure", "Failed to download: No space left on device (os error 28)", /disk is full/],
  ["uvFailure", "No solution found", /could not be installed/],
  ["checkFailure", "ImportError: DLL load failed", /does not run on this computer.*Visual C\+\+/],
  ["startFailure", "The home folder cannot be made.", /did not start/],
] as const) {
  test(`"${output}" is explained, and Retry goes on`, async (t) => {
    const rig = new Rig(t);
    rig[where] = output;
    rig.engine.setUp(OWN);
    const trouble = await rig.reaches("failed");
    assert.match(trouble!.message, problem);
    assert.equal(trouble!.details, output);
    rig[where] = "";
    rig.engine.retry();
    await rig.reaches("ready");
  });
}

test("an environment whose Python has changed is built anew by Retry", async (t) => {
  const rig = await Rig.ready(t);
  rig.startFailure = "python: No module named zotopics";
  rig.engine.start();
  await rig.reaches("failed");
  rig.startFailure = "";
  rig.engine.retry();
  await rig.reaches("ready");
  assert.deepEqual(rig.uvRuns, ["venv", "pip", "venv", "pip"]);
});

test("a first reading that fails says why in the daemon's words, and is taken up at the next start", async (t) => {
  const rig = new Rig(t);
  rig.answers.sync = refusal("The model could not be downloaded.", "Check the connection.");
  rig.engine.setUp(OWN);
  assert.equal((await rig.reaches("failed"))?.remedy, "Check the connection.");
  rig.answers.sync = NOTHING_NEW;
  rig.engine.start();
  await rig.reaches("ready");
  assert.equal(rig.calls.filter(([name]) => name === "sync").length, 2);
});

test("Cancel kills the installer and withdraws the consent", async (t) => {
  const rig = new Rig(t);
  const { uv } = rig.system.programs;
  rig.system.programs.uv = (command, ...rest) =>
    command.args[0] === "pip" ? new Promise(() => {}) : uv!(command, ...rest);
  rig.engine.setUp(OWN);
  await until(() => rig.uvRuns.includes("pip"));
  await rig.engine.forget();
  assert.deepEqual([rig.system.killed.length, rig.memory.choice, rig.engine.state.value.phase], [1, null, "new"]);
});

test("the daemon is told when Zotero listens on another port", async (t) => {
  const rig = new Rig(t);
  rig.answers.show_settings = { values: { zotero: { address: "http://127.0.0.1:1" } } };
  rig.engine.setUp(OWN);
  await rig.reaches("ready");
  assert.deepEqual(rig.calls[1], ["change_settings", { changes: { "zotero.address": ADDRESS } }]);
});

test("stopping ends the daemon by closing its input, and leaves no secret behind", async (t) => {
  const rig = await Rig.ready(t);
  await rig.engine.stop();
  assert.deepEqual([rig.daemons[0]!.alive, rig.system.killed, rig.engine.connection], [false, [], null]);
});

test("a daemon that crashes is started again three times, and then left", async (t) => {
  const rig = await Rig.ready(t);
  for (let number = 0; number < 4; number++) {
    await until(() => rig.daemons[number]?.lines.length && rig.engine.state.value.phase === "ready");
    assert.equal(rig.engine.daemon.door.secret, `secret ${number}`);
    rig.daemons[number]!.crash();
  }
  const trouble = await rig.reaches("failed");
  assert.deepEqual([trouble?.details, rig.daemons.length], ["Its last words", 4]);
});

test("a line that drops, as after sleep, is no crash", async (t) => {
  const rig = await Rig.ready(t);
  for (let drop = 0; drop < 6; drop++) {
    await until(() => rig.daemons[0]!.lines.length);
    rig.daemons[0]!.dropLines();
  }
  await until(() => rig.daemons[0]!.lines.length);
  assert.deepEqual([rig.daemons.length, rig.engine.state.value.phase], [1, "ready"]);
});

test("an existing install is used with no installer", async (t) => {
  const rig = new Rig(t);
  rig.engine.setUp({ kind: "program", path: "/nowhere/zotopics" });
  assert.match((await rig.reaches("failed"))!.problem, /\/nowhere\/zotopics could not be run/);
  rig.engine.setUp({ kind: "program", path: "zotopics" });
  await rig.reaches("ready");
  assert.deepEqual(rig.system.started, [{ program: "zotopics", args: ["serve", "--attached"] }]);
});

test("a running daemon is used and not stopped, and a stale door is not believed", async (t) => {
  const rig = new Rig(t);
  const { door } = await rig.startDaemon();
  const file = rig.system.join(rig.home, "daemon.json");
  await rig.system.write(file, JSON.stringify({ ...door, pid: 1 }));
  rig.engine.setUp({ kind: "running", path: rig.home });
  assert.match((await rig.reaches("failed"))!.problem, /No zotopics is running/);
  await rig.system.write(file, JSON.stringify(door));
  rig.engine.retry();
  await rig.reaches("ready");
  await rig.engine.stop();
  assert.deepEqual([rig.daemons[0]!.alive, rig.system.started], [true, []]);
});

test("uv's downloads become a bar", () => {
  const seen: Progress[] = [];
  const lines = [
    "Resolved 61 packages",
    "Downloading scipy (30.0MiB)",
    "Downloading numpy (10.0MiB)",
    " Downloaded numpy",
  ];
  lines.forEach(downloadWatcher((progress) => seen.push(progress)));
  assert.deepEqual(seen.at(-1), { text: "10 of 40 MB downloaded", done: 10, total: 40 });
});
