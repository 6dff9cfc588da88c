import assert from "node:assert/strict";
import { test } from "node:test";
import { refreshItems, refreshTopics, showTopicTags, undoLastRun } from "../src/commands";
import { watchEngine, watchPauses } from "../src/watching";
import { NOTHING_NEW, refusal, Rig } from "./support/rig";
import { until } from "./support/system";

function synced(library: object, topics: object = {}) {
  return {
    sources: [{ entries: { missing: 0 } }],
    topics: { ...NOTHING_NEW.topics, ...topics },
    tags: { libraries: [{ state: "writing", added: 0, removed: 0, waiting: 0, ...library }] },
  };
}

test("Refresh Topics refits and says what changed", async (t) => {
  const { desk, answers, calls } = await Rig.ready(t);
  answers.sync = synced({ added: 1200, removed: 1 }, { events: [{ text: "Bees is new: 14 items" }] });
  await refreshTopics(desk);
  assert.deepEqual(calls, [["sync", { refit: true }]]);
  assert.deepEqual(desk.notices.value?.lines, ["Bees is new: 14 items", "1,200 tags added.", "One tag removed."]);
});

test("on items it places only those, and before the agreement it leads to the preview", async (t) => {
  const { desk, answers, calls, shown } = await Rig.ready(t);
  answers.sync = synced({ state: "preview" }, { placed: [4] });
  await refreshItems(desk, { zotero: ["PAPER234"] });
  assert.deepEqual(calls, [["sync", { only: { zotero: ["PAPER234"] }, again: true, defer_refit: true }]]);
  desk.notices.value?.buttons?.[0]?.press();
  assert.deepEqual(shown, [["tab", "preview"]]);
});

test("items of a library that is off, and a failure, are told and stay", async (t) => {
  const { desk, answers } = await Rig.ready(t);
  await refreshItems(desk, { "zotero:5": ["PAPER234"] });
  assert.equal(desk.notices.value?.title, "zotopics does not read this library.");
  answers.sync = refusal("The local API is off.", "Turn it on.");
  await refreshTopics(desk);
  assert.deepEqual(desk.notices.value, { kind: "warning", title: "The local API is off.", lines: ["Turn it on."] });
});

test("Cancel cancels the daemon's job, and is no failure", async (t) => {
  const { desk, answers, calls } = await Rig.ready(t);
  answers.sync = () => new Promise(() => {});
  const refreshing = refreshTopics(desk);
  await until(() => desk.notices.value?.progress?.text === "Reading Zotero");
  desk.notices.value?.buttons?.[0]?.press();
  await refreshing;
  assert.equal(calls.at(-1)?.[0], "/jobs/7");
  assert.notEqual(desk.notices.value?.kind, "warning");
});

test("Undo Last Run asks, and undoes the very run that it named", async (t) => {
  const { desk, answers, calls } = await Rig.ready(t);
  const run = { name: "My Library", started: "2026-03-04T05:06:07+00:00", summary: "3 tags added" };
  answers.list_runs = [
    { ...run, id: 9, can_undo: false },
    { ...run, id: 8, can_undo: true },
  ];
  answers.undo_run = { summary: "3 tags removed", waiting: 0 };
  await undoLastRun(desk);
  assert.match(desk.notices.value!.lines![0]!, /^3 tags added in My Library, .*2026/);
  assert.equal(calls.length, 1);
  desk.notices.value?.buttons?.[0]?.press();
  await until(() => desk.notices.value?.lines?.[0] === "3 tags removed.");
  assert.deepEqual(calls.at(-1), ["undo_run", { run: 8 }]);
});

test("Show Topic Tags filters by the prefix in the settings", async (t) => {
  const { desk, answers, shown } = await Rig.ready(t);
  answers.show_settings = { values: { tag_prefix: "§" } };
  await showTopicTags(desk);
  assert.deepEqual(shown, [["tags", "§"]]);
});

test("a pause is told once", async (t) => {
  const { desk, answers, calls } = await Rig.ready(t);
  answers.pauses = [{ source: "zotero", since: "noon", message: "90 tags have gone." }];
  let told = 0;
  desk.notices.watch(() => told++);
  watchPauses(desk);
  for (const revision of [1, 2, 3]) {
    desk.revision.set(revision);
    await until(() => calls.length === revision);
  }
  assert.deepEqual([told, desk.notices.value?.lines], [1, ["90 tags have gone."]]);
});

test("someone who works on during Set up hears how it ended", async (t) => {
  const rig = new Rig(t);
  watchEngine(rig.desk);
  rig.uvFailure = "Failed to fetch";
  rig.engine.setUp({ kind: "own", path: "" });
  await rig.reaches("failed");
  assert.equal(rig.desk.notices.value?.title, "Set up did not finish");
  rig.uvFailure = "";
  rig.engine.retry();
  await rig.reaches("ready");
  assert.equal(rig.desk.notices.value?.title, "Your topics are ready");
});
