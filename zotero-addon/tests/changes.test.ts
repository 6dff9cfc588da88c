import assert from "node:assert/strict";
import { test } from "node:test";
import { changesIn, Forwarder, OWN_WRITE, type Lookup, type Notification } from "../src/library/changes";
import { Column } from "../src/library/column";

const [PAPER, PDF, NOTE, IN_FEED, WRITTEN] = [1, 2, 3, 4, 5];
const KINDS = { [PAPER]: "paper", [PDF]: "file", [NOTE]: "note", [WRITTEN]: "paper" } as const;
const lookup: Lookup = {
  item: (id) => (KINDS[id] ? { source: "zotero", key: "PAPER234", kind: KINDS[id] } : null),
  sources: () => ["zotero"],
  isBeingWritten: (_, id) => id === WRITTEN,
};

const cases: [string, string, string | number, string, Notification["extra"]?][] = [
  ["saving a paper", "add/item", PAPER, "the paper now"],
  ["trashing it", "trash/item", PAPER, "the paper now"],
  ["attaching a PDF", "add/item", PDF, "the paper now"],
  ["reading the PDF", "modify/item", PDF, "the paper later"],
  ["typing a note", "modify/item", NOTE, "the paper later"],
  ["emptying the trash", "delete/item", 99, "everything later"],
  ["deleting a tag from the library", "remove/item-tag", `${PAPER}-7`, "the paper now"],
  ["renaming a tag", "modify/item-tag", `${PAPER}-7`, "everything now"],
  ["colouring a tag", "modify/setting", "1/tagColors", "everything now"],
  ["saving a search", "add/search", 1, "everything now"],
  ["renaming a collection", "modify/collection", 1, "everything now"],
  ["turning a page", "modify/setting", "1/lastPageIndex_u_ABCD2345", ""],
  ["redrawing", "refresh/item", PAPER, ""],
  ["a feed's update", "add/item", IN_FEED, ""],
  ["the endpoint's own save", "modify/item", WRITTEN, "", { [WRITTEN]: { [OWN_WRITE]: true } }],
  ["the endpoint's own tag", "add/item-tag", `${WRITTEN}-7`, ""],
  ["the endpoint's own collection", "add/collection", WRITTEN, ""],
  ["an edit while the endpoint writes the same paper", "modify/item", WRITTEN, "the paper now"],
];
for (const [name, event, id, expected, extra = {}] of cases) {
  test(`after ${name}, the daemon reads ${expected || "nothing"}`, () => {
    const [action, type] = event.split("/") as [string, string];
    const changes = changesIn({ action, type, ids: [id], extra }, lookup);
    assert.equal(
      changes.map((c) => `${c.key ? "the paper" : "everything"} ${c.urgent ? "now" : "later"}`).join(),
      expected,
    );
  });
}

test("a burst is one message for each library", (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const sent: unknown[] = [];
  const forwarder = new Forwarder(30, (...message) => sent.push(message));
  const add = (source: string, key: string | null) => forwarder.add({ source, key, urgent: true });
  for (const key of ["A", "B", "A"]) add("zotero", key);
  for (const key of ["A", null]) add("zotero:1", key);
  for (let key = 0; key <= 1000; key++) add("zotero:2", String(key));
  t.mock.timers.tick(30);
  add("zotero", "C");
  forwarder.stop();
  t.mock.timers.tick(30);
  assert.deepEqual(sent, [
    ["zotero", ["A", "B"]],
    ["zotero:1", null],
    ["zotero:2", null],
  ]);
});

test("the column redraws only what changed, and keeps its cells while the daemon is away", async () => {
  let labels: Record<string, string> | null = { A: "Reefs", B: "Bees" };
  const redrawn: string[][] = [];
  const column = new Column(
    async () => labels ?? Promise.reject(new Error("away")),
    (_, keys) => redrawn.push(keys),
  );
  assert.equal(column.cell("zotero", "A"), "");
  await column.refresh();
  labels = { A: "Reefs", C: "Bees" };
  await column.refresh();
  labels = null;
  await column.refresh();
  assert.deepEqual(redrawn, [
    ["A", "B"],
    ["B", "C"],
  ]);
  assert.deepEqual(
    ["A", "B", "C"].map((key) => column.cell("zotero", key)),
    ["Reefs", "", "Bees"],
  );
});
