import type { components } from "../../build/api";
import { Store } from "./store";

export type Schemas = components["schemas"];
export type UseCase = { [Key in keyof Schemas]: Key extends `${infer Name}_answer` ? Name : never }[keyof Schemas];
export type Arguments<Name extends UseCase> = Schemas[`${Name}_arguments`];
export type Result<Name extends UseCase> = Schemas[`${Name}_answer`]["result"];

export class Failure extends Error {
  constructor(
    readonly problem: string,
    readonly remedy: string,
    readonly status = 0,
  ) {
    super(`${problem} ${remedy}`);
  }

  get cancelled(): boolean {
    return this.status === 409;
  }

  static from(error: unknown): Failure {
    if (error instanceof Failure) return error;
    return new Failure(`This page ran into a fault of its own (${String(error)}).`, "Reload it and try again.");
  }
}

export const GONE = new Failure(
  "zotopics has stopped.",
  "Choose Tools → Open Topics in Zotero, or run “zotopics open”. Nothing is lost.",
);

/** What the last use case had to tell the user beside its result. */
export const notes = new Store<string[]>([]);

export async function send<T>(method: string, path: string, body?: unknown): Promise<T> {
  const response = await fetch(path, { method, body: JSON.stringify(body) }).catch(() => null);
  if (!response || response.status === 401) throw GONE;
  if (response.status === 413) throw new Failure("That is too much to send at once.", "Try a smaller part.", 413);
  const reply = await response.json().catch(() => null);
  if (response.ok && reply) return reply;
  throw reply ? new Failure(reply.problem, reply.remedy, response.status) : GONE;
}

/** Runs a use case and waits for it. Its progress shows in the top bar. Throws a Failure. */
export async function call<Name extends UseCase>(name: Name, args?: Arguments<Name>): Promise<Result<Name>> {
  const answer = await send<{ result: Result<Name>; notes: string[] }>("POST", `api/${name}`, args ?? {});
  if (answer.notes.length) notes.set(answer.notes);
  return answer.result;
}
