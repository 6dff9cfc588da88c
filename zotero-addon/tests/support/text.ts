/** Importing this gives the code under test the real English messages. A missing one or a missing value throws. */

import { FluentBundle, FluentResource } from "@fluent/bundle";
import { readFileSync } from "node:fs";
import { formatWith } from "../../src/text";

export const messages = new FluentResource(
  readFileSync(new URL("../../static/locale/en-US/zotopics.ftl", import.meta.url), "utf8"),
);
const bundle = new FluentBundle("en-US", { useIsolating: false });
bundle.addResource(messages);
formatWith((id, values) => bundle.formatPattern(bundle.getMessage(id)!.value!, values));
