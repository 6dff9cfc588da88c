import "./support/text";
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test, type TestContext } from "node:test";
import type { Progress } from "../src/engine/progress";
import { obtainUv } from "../src/engine/uv";
import { serve, TestSystem } from "./support/system";

/** A release on loopback, laid out as Astral's are. */
async function mock(t: TestContext) {
  const system = new TestSystem(t);
  await system.write(system.join(system.folder, "uv-linux", "uv"), "the program");
  const archive = execFileSync("tar", ["-czf", "-", "uv-linux"], { cwd: system.folder });
  const served = { status: 200, body: archive, requests: 0, version: "0.12.5" };
  const server = await serve((_, response) => {
    served.requests++;
    response.writeHead(served.status, { "Content-Length": served.body.length }).end(served.body);
  });
  t.after(server.close);
  system.programs.uv = async ({ program }, output) => (
    output.out(`uv ${program === "uv" ? served.version : "0.12.5"}\n`),
    0
  );
  const sha256 = createHash("sha256").update(archive).digest("hex");
  const archives = { "linux x86_64": { name: "uv-linux.tar.gz", sha256 } };
  const release = { address: `http://127.0.0.1:${server.port}`, archives };
  const folder = system.join(system.folder, "uv");
  const seen: Progress[] = [];
  const obtain = () =>
    obtainUv(system, folder, release, (progress) => seen.push(progress), new AbortController().signal);
  return { system, served, folder, seen, obtain };
}

test("uv on PATH is used, unless it is too old", async (t) => {
  const { system, served, obtain } = await mock(t);
  system.onPath.add("uv");
  assert.deepEqual([await obtain(), served.requests], ["uv", 0]);
  served.version = "0.4.30";
  assert.notEqual(await obtain(), "uv");
});

test("the release is downloaded with progress, checked and unpacked, once", async (t) => {
  const { system, served, seen, obtain } = await mock(t);
  assert.equal(await system.readText(await obtain()), "the program");
  assert.deepEqual([seen.at(-1)?.done, seen.at(-1)?.total], [served.body.length, served.body.length]);
  await obtain();
  assert.equal(served.requests, 1);
});

test("a download with another checksum never reaches the disk", async (t) => {
  const { system, served, folder, obtain } = await mock(t);
  served.body = Buffer.from("<html>Sign in to the hotel's network</html>");
  await assert.rejects(obtain(), /not the official one/);
  assert.deepEqual([await system.exists(folder), system.started], [false, []]);
});

test("a refused download and an unknown processor are explained", async (t) => {
  const { system, served, obtain } = await mock(t);
  served.status = 403;
  await assert.rejects(obtain(), /could not be downloaded.*internet connection/);
  system.processor = "x86";
  await assert.rejects(obtain(), /64-bit/);
});
