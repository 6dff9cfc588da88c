/** Makes a type of the Fluent messages' ids, so that tsc notices a misspelt one. */

import { FluentResource } from "@fluent/bundle";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

const { body } = new FluentResource(readFileSync("static/locale/en-US/zotopics.ftl", "utf8"));
const ids = body.map(({ id }) => JSON.stringify(id.replace("zotopics-", "")));
mkdirSync("build", { recursive: true });
writeFileSync("build/messages.d.ts", `export type MessageId = ${ids.join(" | ")};\n`);
