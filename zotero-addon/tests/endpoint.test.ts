import assert from "node:assert/strict";
import { test } from "node:test";
import { answer, ROUTES, type Host, type Request } from "../src/library/endpoint";
import type { Item, ItemState, Library } from "../src/library/library";
import type { Step } from "../src/library/steps";

/** Holds one paper, in the collection SHELF234, with a manual and an automatic tag. */
class Shelf implements Library {
  editable = true;
  busy = "";
  saves = 0;
  collections = new Map([["SHELF234", { name: "Shelf", parent: null as string | null }]]);
  stored: ItemState = {
    tags: [
      { tag: "mine", type: 0 },
      { tag: "topic/Café", type: 1 },
    ],
    collections: ["SHELF234"],
    trashed: false,
  };
  private draft = structuredClone(this.stored);
  private paper: Item = {
    state: () => this.draft,
    isBusy: (part) => part === this.busy,
    addTag: (tag) => void (this.draft.tags = [...this.draft.tags.filter((each) => each.tag !== tag.tag), tag]),
    removeTag: (name) => void (this.draft.tags = this.draft.tags.filter(({ tag }) => tag !== name)),
    file: (key) => void this.draft.collections.push(key),
    unfile: (key) => void (this.draft.collections = this.draft.collections.filter((each) => each !== key)),
    save: async () => void ((this.stored = structuredClone(this.draft)), this.saves++),
  };

  tagsInUse = async () => ({ coloured: ["mine"], searched: [] });
  item = (key: string) => (key === "PAPER234" ? this.paper : null);
  hasCollection = (key: string) => this.collections.has(key);
  createCollection = async (key: string, name: string, parent: string) =>
    void this.collections.set(key, { name, parent });
  eraseCollection = async (key: string) => void this.collections.delete(key);
  private committed = this.stored;
  transaction = <T>(work: () => Promise<T>) => work().finally(() => (this.committed = this.stored));

  collection(key: string) {
    const found = this.collections.get(key);
    return found ? { ...found, empty: !this.committed.collections.includes(key) } : null;
  }
}

const HEADERS = { host: "127.0.0.1:23119", authorization: "Bearer secret" };
const BODY = { group: 0, identity: "this one", items: ["PAPER234"], collections: [] };

function hostOf(shelf: Shelf, secret: string | null = "secret"): Host {
  return { secret: () => secret, identity: () => "this one", library: async (group) => (group ? null : shelf) };
}

function step(action: Step["action"], target: string, more: Partial<Step> = {}): Step {
  return { action, target, item: "PAPER234", automatic: true, name: "", parent: "", ...more };
}

function send(shelf: Shelf, steps: unknown, body: object = {}) {
  return answer(hostOf(shelf), "/zotopics/change", { headers: HEADERS, data: { ...BODY, steps, ...body } });
}

const strangers: [string, Request["headers"], number][] = [
  ["no secret", { authorization: undefined }, 401],
  ["a wrong secret", { authorization: "Bearer secreT" }, 401],
  ["the start of the secret", { authorization: "Bearer secre" }, 401],
  ["more than the secret", { authorization: "Bearer secret2" }, 401],
  ["an Origin", { origin: "https://example.org" }, 403],
  ["an empty Origin", { origin: "" }, 403],
  ["a foreign Host", { host: "localhost.example.org:23119" }, 403],
  ["no Host", { host: undefined }, 403],
];
for (const [name, headers, status] of strangers) {
  test(`a request with ${name} gets nothing from any route`, async () => {
    const shelf = new Shelf();
    const data = { ...BODY, steps: [step("add tag", "new")] };
    for (const route of Object.keys(ROUTES) as (keyof typeof ROUTES)[]) {
      assert.equal(await answer(hostOf(shelf), route, { headers: { ...HEADERS, ...headers }, data }), status);
    }
    assert.equal(shelf.saves, 0);
  });
}

test("with no daemon, no secret fits", async () => {
  for (const authorization of ["Bearer ", "Bearer null", ""]) {
    const request = { headers: { ...HEADERS, authorization }, data: BODY };
    assert.equal(await answer(hostOf(new Shelf(), null), "/zotopics/look", request), 401);
  }
});

test("another database, an unknown group and a read-only library are refused", async () => {
  const shelf = new Shelf();
  const steps = [step("add tag", "new")];
  assert.equal(await send(shelf, steps, { identity: "another" }), 412);
  assert.equal(await send(shelf, steps, { group: 5 }), 404);
  shelf.editable = false;
  assert.deepEqual([await send(shelf, steps), shelf.saves], [423, 0]);
});

test("one malformed step refuses the whole request", async () => {
  const shelf = new Shelf();
  const good = step("add tag", "new");
  const bad = [
    null,
    { ...good, action: "erase" },
    { ...good, item: 1 },
    step("add tag", " "),
    step("add tag", "x".repeat(256)),
  ];
  for (const each of [...bad, step("create collection", "no key", { name: "New" })]) {
    assert.equal(await send(shelf, [good, each]), 400);
  }
  assert.equal(await send(shelf, Array(501).fill(good)), 400);
  assert.equal(await answer(hostOf(shelf), "/zotopics/change", { headers: HEADERS, data: null }), 400);
  assert.equal(shelf.saves, 0);
});

test("looking leaves out what is unknown", async () => {
  const shelf = new Shelf();
  const data = { ...BODY, items: ["PAPER234", "GONE2345"], collections: ["SHELF234", "GONE2345"] };
  assert.deepEqual(await answer(hostOf(shelf), "/zotopics/look", { headers: HEADERS, data }), {
    items: { PAPER234: shelf.stored },
    collections: { SHELF234: { name: "Shelf", parent: null, empty: false } },
  });
});

test("an item's steps make one save, and sending them again makes none", async () => {
  const shelf = new Shelf();
  const steps = [
    step("add tag", "topic/New"),
    step("remove tag", "topic/Café"),
    step("add tag", "x", { item: "GONE2345" }),
  ];
  assert.deepEqual(await send(shelf, steps), { results: ["done", "done", "missing"] });
  assert.deepEqual(await send(shelf, steps), { results: ["unchanged", "unchanged", "missing"] });
  assert.deepEqual([shelf.stored.tags.map(({ tag }) => tag), shelf.saves], [["mine", "topic/New"], 1]);
});

test("a manual tag is neither retyped nor taken for an automatic one", async () => {
  const shelf = new Shelf();
  const steps = [step("add tag", "mine"), step("add tag", " mine "), step("remove tag", "mine")];
  assert.deepEqual(await send(shelf, steps), { results: ["unchanged", "unchanged", "unchanged"] });
  assert.deepEqual(await send(shelf, [step("remove tag", "mine", { automatic: false })]), { results: ["done"] });
});

test("a name is the same tag however its accents are encoded", async () => {
  assert.deepEqual(await send(new Shelf(), [step("add tag", "topic/Cafe\u0301")]), { results: ["unchanged"] });
});

test("only the part that the user may still undo has to wait", async () => {
  const shelf = new Shelf();
  shelf.busy = "tags";
  assert.deepEqual(await send(shelf, [step("add tag", "new"), step("unfile", "SHELF234")]), {
    results: ["busy", "done"],
  });
  assert.equal(shelf.stored.tags.length, 2);
});

test("a collection is made once, under a parent that exists, and removed only when empty", async () => {
  const shelf = new Shelf();
  const create = step("create collection", "NEW23456", { name: "New", parent: "SHELF234" });
  const remove = step("remove collection", "NEW23456");
  const steps = [
    step("file", "NEW23456"),
    { ...create, parent: "GONE2345" },
    create,
    create,
    step("file", "NEW23456"),
    remove,
  ];
  assert.deepEqual(await send(shelf, steps), {
    results: ["missing", "missing", "done", "unchanged", "done", "unchanged"],
  });
  assert.deepEqual(await send(shelf, [step("unfile", "NEW23456"), remove, remove]), {
    results: ["done", "done", "missing"],
  });
});
