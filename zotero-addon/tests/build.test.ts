import { unzipSync } from "fflate";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { TestSystem } from "./support/system";

test("the build packs the wheel and its constraints, and the update manifest announces that very file", async (t) => {
  const system = new TestSystem(t);
  const wheel = system.join(system.folder, "zotopics-1.2.3-py3-none-any.whl");
  await system.write(wheel, "the wheel");
  const options = ["--wheel", wheel, "--out", system.folder, "--address", "https://example.org/releases/"];
  execFileSync(process.execPath, ["--import", "tsx", "tools/build.ts", ...options]);

  const xpi = readFileSync(system.join(system.folder, "zotopics-1.2.3.xpi"));
  const files = unzipSync(xpi);
  const inside = (name: string) => Buffer.from(files[name]!).toString();
  assert.equal(inside("engine/zotopics-1.2.3-py3-none-any.whl"), "the wheel");
  assert.match(inside("engine/constraints.txt"), /^numpy==/m);
  const { version, applications } = JSON.parse(inside("manifest.json"));
  assert.deepEqual([version, applications.zotero.update_url], ["1.2.3", "https://example.org/releases/updates.json"]);
  for (const [icon] of (inside("zotopics.css") + inside("bootstrap.js")).matchAll(/icons\/[\w-]+\.svg/g)) {
    assert.ok(icon in files, icon);
  }

  const { addons } = JSON.parse((await system.readText(system.join(system.folder, "updates.json")))!);
  const [update] = addons[applications.zotero.id].updates;
  assert.equal(update.update_link, "https://example.org/releases/zotopics-1.2.3.xpi");
  assert.equal(update.update_hash, `sha256:${createHash("sha256").update(xpi).digest("hex")}`);
});
