/** Builds dist/zotopics-<version>.xpi, with the engine's wheel inside, and the update manifest that announces it. */

import { buildSync } from "esbuild";
import { zipSync, type Zippable } from "fflate";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const HERE = fileURLToPath(new URL("..", import.meta.url));
const PROJECT = join(HERE, "..");

const { values: options } = parseArgs({
  options: {
    // Where the .xpi and updates.json will be published. No request for a name under .invalid can reach anyone.
    address: { type: "string", default: "https://zotopics.invalid" },
    wheel: { type: "string" }, // one that is built already
    uv: { type: "string", default: join(HERE, "uv-release.json") },
    out: { type: "string", default: join(HERE, "dist") },
  },
});
const address = options.address.replace(/\/$/, "");
if (!address.startsWith("https://")) throw new Error("Zotero takes updates only from an https:// address.");

function buildWheel(): string {
  const folder = join(HERE, "build", "wheel");
  rmSync(folder, { recursive: true, force: true });
  execFileSync("uv", ["build", "--quiet", "--wheel", "--out-dir", folder, PROJECT], { stdio: "inherit" });
  return join(folder, readdirSync(folder).find((name) => name.endsWith(".whl")) ?? "");
}

function bundle(entry: string, bundled: object = {}): Uint8Array {
  const { outputFiles } = buildSync({
    entryPoints: [join(HERE, "src", entry)],
    absWorkingDir: HERE,
    bundle: true,
    write: false,
    external: ["icons/*"],
    target: "firefox140",
    define: { BUNDLED: JSON.stringify(bundled) },
  });
  return outputFiles[0]!.contents;
}

function filesUnder(folder: string): Zippable {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).sort();
  const files = names.filter((name) => statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name.replaceAll("\\", "/"), readFileSync(join(folder, name))]));
}

const sha256 = (...parts: Uint8Array[]) => createHash("sha256").update(Buffer.concat(parts)).digest("hex");
const json = (value: object) => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);

const wheelPath = resolve(options.wheel ?? buildWheel());
const [wheelName, wheel] = [basename(wheelPath), readFileSync(wheelPath)];
const version = wheelName.split("-")[1]; // the add-on and its engine always have the same one
const constraints = readFileSync(join(PROJECT, ".ci", "constraints.txt"));
const uv = JSON.parse(readFileSync(options.uv, "utf8"));
const manifest = JSON.parse(readFileSync(join(HERE, "static", "manifest.json"), "utf8"));
const { id, ...versions } = manifest.applications.zotero;
const applications = { zotero: { id, ...versions, update_url: `${address}/updates.json` } };

const xpi = zipSync(
  {
    ...filesUnder(join(HERE, "static")),
    "manifest.json": json({ ...manifest, version, applications }),
    "bootstrap.js": bundle("bootstrap.ts", { wheel: wheelName, stamp: sha256(wheel, constraints), uv }),
    "zotopics.css": bundle("views/styles/zotopics.css"),
    [`engine/${wheelName}`]: wheel,
    "engine/constraints.txt": constraints,
    LICENSE: readFileSync(join(PROJECT, "LICENSE")),
    "licenses/preact.txt": readFileSync(join(HERE, "node_modules", "preact", "LICENSE")),
    "licenses/eventsource-parser.txt": readFileSync(join(HERE, "node_modules", "eventsource-parser", "LICENSE")),
  },
  { mtime: new Date(2020, 0, 1) }, // so that the same sources give the same file
);
const name = `zotopics-${version}.xpi`;
const update = {
  version,
  update_link: `${address}/${name}`,
  update_hash: `sha256:${sha256(xpi)}`,
  applications: { zotero: versions },
};
mkdirSync(options.out, { recursive: true });
writeFileSync(join(options.out, name), xpi);
writeFileSync(join(options.out, "updates.json"), json({ addons: { [id]: { updates: [update] } } }));
console.log(resolve(options.out, name));
