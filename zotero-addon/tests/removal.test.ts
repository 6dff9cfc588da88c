import assert from "node:assert/strict";
import { test, type TestContext } from "node:test";
import { refusal, Rig } from "./support/rig";

async function withData(t: TestContext) {
  const rig = await Rig.ready(t);
  rig.answers.export_decisions = { renamed: "Reefs" };
  for (const name of ["ledger.sqlite", "ledger.sqlite-wal", "logs/daemon.log", "thesis.tex"]) {
    await rig.system.write(rig.system.join(rig.home, name), "");
  }
  return rig;
}

test("the decisions are saved first, beside any earlier ones, and the user's own files are spared", async (t) => {
  const { desk, system, home, installation, memory } = await withData(t);
  const earlier = system.join(system.folder, "zotopics-decisions.json");
  await system.write(earlier, "earlier");
  for (const name of ["ledger.backup-before.sqlite", "ledger.lock", "zotero-keys.json"]) {
    await system.write(system.join(home, name), "");
  }
  const { decisions, dataRemoved } = await desk.removeEngine();
  assert.deepEqual(JSON.parse((await system.readText(decisions!))!), { renamed: "Reefs" });
  assert.equal(await system.readText(earlier), "earlier");
  assert.deepEqual(await system.list(home), ["thesis.tex"]);
  assert.deepEqual([dataRemoved, await system.exists(installation.folder), memory.choice], [true, false, null]);
});

test("if the decisions cannot be saved, nothing is removed", async (t) => {
  const rig = await withData(t);
  rig.answers.export_decisions = refusal("The ledger is damaged.", "Put a backup in its place.");
  await assert.rejects(rig.desk.removeEngine(), /damaged/);
  assert.equal((await rig.system.list(rig.home)).length, 4);
  assert.equal(rig.engine.state.value.phase, "ready");
});

test("with no engine to export them, the data is kept", async (t) => {
  const rig = await withData(t);
  await rig.engine.stop();
  assert.deepEqual(await rig.desk.removeEngine(), { decisions: null, dataRemoved: false });
  assert.equal((await rig.system.list(rig.home)).length, 4);
});

test("the data of a daemon that someone else runs is kept", async (t) => {
  const rig = await withData(t);
  await rig.system.write(rig.system.join(rig.home, "daemon.json"), JSON.stringify((await rig.startDaemon()).door));
  rig.engine.setUp({ kind: "running", path: rig.home });
  await rig.reaches("ready");
  assert.equal((await rig.desk.removeEngine()).dataRemoved, false);
  assert.equal((await rig.system.list(rig.home)).length, 5);
});
