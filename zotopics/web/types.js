// Turns the use cases' Python signatures into TypeScript types, so that tsc notices when the two sides part.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import process from "node:process";
import openapi, { astToString } from "openapi-typescript";

const python = process.env.PYTHON ?? "python";
const description = JSON.parse(execFileSync(python, ["-m", "zotopics.daemon.openapi"], { cwd: "../.." }).toString());
for (const [name, schema] of Object.entries(description.components.schemas)) {
  if (name.endsWith("_arguments")) {
    for (const property of Object.values(schema.properties)) delete property.default; // a caller may leave it out
  } else if (schema.properties) {
    schema.required = Object.keys(schema.properties); // a result has every field
  }
}
mkdirSync("build", { recursive: true });
writeFileSync("build/api.d.ts", astToString(await openapi(description, { emptyObjectsUnknown: true })));
