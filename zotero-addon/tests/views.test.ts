import { parseHTML } from "linkedom";
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test, type TestContext } from "node:test";
import { h, render, type FunctionComponent } from "preact";
import { ItemSection } from "../src/views/item-section";
import { NoticeCorner } from "../src/views/notice";
import { SetUp } from "../src/views/set-up";
import { SettingsPane } from "../src/views/settings";
import { Rig } from "./support/rig";
import { until } from "./support/system";
import { messages } from "./support/text";

const HTML = `<img src=x onerror="alert(1)"><i>{ $x }</i>`;
const PAPER = { source: "zotero", key: "PAPER234" };

function show<P extends object>(t: TestContext, view: FunctionComponent<P>, props: P) {
  const root = parseHTML("<html><body><div></div></body></html>").document.querySelector("div")!;
  render(h(view, props), root);
  t.after(() => render(null, root));
  const find = (label: string) =>
    [...root.querySelectorAll("button")].find((each) => (each.title || each.textContent).startsWith(label));
  const press = async (label: string) => (await until(() => find(label)), find(label)!.click());
  const says = (text: string) => until(() => root.textContent.includes(text));
  return { root, press, says };
}

async function withItem(t: TestContext, text: string) {
  const rig = await Rig.ready(t);
  const filing = {
    item: 4,
    source: "zotero",
    collection_key: "SHELF234",
    collection: text,
    level: "strong",
    because: [text],
  };
  Object.assign(rig.answers, {
    list_sources: { sources: [{ id: "zotero" }, { id: text }] },
    item_text: { status: "title only" },
    item_filings: { filings: [filing] },
    item_topics: {
      item: 4,
      why: text,
      topics: [{ id: 2, label: text, strength: 0.8, member: true, tag: text, pinned: false, barred: false }],
      similar: [{ item: { id: 5, title: text, author: text, year: null }, key: "OTHER234" }],
    },
    accept_filings: { step: 3, summary: "Filed", to_write: true },
    reject_filings: { step: 4, summary: "Rejected", to_write: false },
    show_settings: { values: { tag_prefix: text, leave_out: ["Old"], model: text, automatic_tagging: true } },
  });
  const changes = () => rig.calls.filter(([name]) => !/^(item_|list_|show_)/.test(name));
  return { rig, desk: rig.desk, changes };
}

test("HTML in a title, tag, collection, path or error stays text in every view", async (t) => {
  const { rig, desk } = await withItem(t, HTML);
  desk.libraries = () => [{ source: "zotero", name: HTML }];
  desk.collections = () => [[HTML]];
  desk.notices.set({ kind: "warning", title: HTML, lines: [HTML], progress: { text: HTML, done: 0, total: 0 } });
  const staysText = async ({ root, says }: ReturnType<typeof show>) => {
    await says(HTML);
    assert.equal(root.querySelector("img, i"), null);
  };
  await staysText(show(t, ItemSection, { desk, paper: PAPER }));
  await staysText(show(t, SettingsPane, { desk }));
  await staysText(show(t, NoticeCorner, { notices: desk.notices }));
  rig.engine.setUp({ kind: "program", path: HTML });
  await staysText(show(t, SetUp, { desk }));
});

test("the item pane pins, removes, accepts, rejects, undoes and leads to a similar item", async (t) => {
  const { rig, desk, changes } = await withItem(t, "Reefs");
  const { press, says } = show(t, ItemSection, { desk, paper: PAPER });
  await says("Based on the title only");
  for (const [label, calls] of [
    ["Pin", 1],
    ["Remove", 2],
    ["Accept", 4],
    ["Undo", 5],
    ["Reject", 6],
  ] as const) {
    await press(label);
    await until(() => changes().length === calls);
  }
  const choices = [{ item: 4, source: "zotero", collection: "SHELF234" }];
  assert.deepEqual(changes(), [
    ["pin_item", { item: 4, topic: 2 }],
    ["bar_item", { item: 4, topic: 2 }],
    ["accept_filings", { choices }],
    ["write_filings", {}],
    ["undo_review", { step: 3 }],
    ["reject_filings", { choices }],
  ]);
  await press("Reefs");
  await press("Open Reefs");
  await press("More like this");
  assert.deepEqual(rig.shown, [
    ["items", "zotero", ["OTHER234"]],
    ["tab", "topic?id=2"],
    ["tab", "find?like=4"],
  ]);
});

test("the item pane says why an item in a topic has no tag", async (t) => {
  const { rig, desk } = await withItem(t, "Reefs");
  const tagged = show(t, ItemSection, { desk, paper: PAPER });
  await tagged.says("Reefs");
  assert.doesNotMatch(tagged.root.textContent, /No tag/);
  const topics = [{ id: 2, label: "Reefs", strength: 0.4, member: true, tag: null, pinned: false, barred: false }];
  Object.assign(rig.answers, { item_topics: { item: 4, why: "", topics, similar: [] } });
  await show(t, ItemSection, { desk, paper: PAPER }).says("No tag: the fit is not clear enough");
});

test("the item pane says so when its library is off", async (t) => {
  const { desk } = await withItem(t, "Reefs");
  const { root, says } = show(t, ItemSection, { desk, paper: { ...PAPER, source: "zotero:5" } });
  await says("does not read this library");
  assert.equal(root.querySelector("button"), null);
});

test("Remove All Topic Tags asks first", async (t) => {
  const { rig, desk, changes } = await withItem(t, "Reefs");
  rig.answers.undo_all = { summary: "9 tags removed", waiting: 0 };
  const { root, press, says } = show(t, SettingsPane, { desk });
  await press("Remove All Topic Tags");
  await says("Remove all topic tags?");
  assert.deepEqual(changes(), []);
  root.querySelector<HTMLElement>(".zt-notice .zt-buttons button:last-child")!.click();
  await says("9 tags removed.");
});

test("a source is dropped only after a question, and decisions are imported from a chosen file", async (t) => {
  const { rig, desk, changes } = await withItem(t, "/papers.bib");
  Object.assign(rig.answers, { forget_source: {}, import_decisions: { missing: ["Lost"] } });
  desk.pick = async () => "/decisions.json";
  const { root, press, says } = show(t, SettingsPane, { desk });
  await press("Stop Reading");
  await says("Stop reading /papers.bib?");
  assert.deepEqual(changes(), []);
  root.querySelector<HTMLElement>(".zt-notice .zt-buttons button:last-child")!.click();
  await until(() => changes().length === 1);
  await press("Import Decisions");
  await says("One item that the file names");
  assert.deepEqual(changes(), [
    ["forget_source", { source: "/papers.bib" }],
    ["import_decisions", { path: "/decisions.json" }],
  ]);
});

test("the tab goes from the offer to the reason of a failure, and Retry", async (t) => {
  const rig = new Rig(t);
  rig.uvFailure = "Failed to fetch";
  const { press, says } = show(t, SetUp, { desk: rig.desk });
  await says("It turns on Zotero’s local API");
  await press("Set up");
  await says("Check your internet connection");
  rig.uvFailure = "";
  await press("Retry");
  await rig.reaches("ready");
  assert.equal(rig.memory.finished, true);
});

test("every message is used", () => {
  const folder = new URL("../src/", import.meta.url);
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.tsx?$/.test(name));
  const source = names.map((name) => readFileSync(new URL(name, folder), "utf8")).join();
  const families = [...source.matchAll(/t\(`([a-z-]+-)\$\{/g)].map(([, start]) => start!);
  const ids = messages.body.map(({ id }) => id.replace("zotopics-", ""));
  const isUsed = (id: string) => source.includes(`${id}"`) || families.some((start) => id.startsWith(start));
  assert.deepEqual(
    ids.filter((id) => !isUsed(id)),
    [],
  );
});
