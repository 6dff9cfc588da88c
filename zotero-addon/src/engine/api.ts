/** The use cases' types, made from their Python signatures by `npm run check` in zotopics/web/. */

import type { components } from "../../../zotopics/web/build/api";

type Schemas = components["schemas"];
export type UseCase = { [Key in keyof Schemas]: Key extends `${infer Name}_answer` ? Name : never }[keyof Schemas];
export type Arguments<Name extends UseCase> = Schemas[`${Name}_arguments`];
export type Result<Name extends UseCase> = Schemas[`${Name}_answer`]["result"];
