/** The routes through which the daemon looks at and writes to Zotero. Zotero asks for no key on them, so they do. */

import type { Library } from "./library";
import { ACTIONS, carryOut, type Step } from "./steps";

export interface Host {
  /** The running daemon's secret, or null if none runs. */
  secret(): string | null;
  /** Which database this is. Empty before Zotero 10. */
  identity(): string;
  library(group: number): Promise<Library | null>;
}

export interface Request {
  headers: Record<string, string | undefined>; // names in lower case
  data: unknown;
}

/** A refusal is a bare status. */
export type Reply = number | object;
type Body = Record<string, unknown>;

const PROTOCOL = 1;
const LIMIT = 500; // steps or keys in one request, so that the window never waits long
const KEY = /^[23456789ABCDEFGHIJKLMNPQRSTUVWXYZ]{8}$/;
const LONGEST_NAME = 255; // Zotero stores longer ones and then cannot sync them

export const ROUTES = {
  "/zotopics/library": async (library: Library): Promise<Reply> => ({
    protocol: PROTOCOL,
    editable: library.editable,
    ...(await library.tagsInUse()),
  }),

  "/zotopics/look": (library: Library, { items = [], collections = [] }: Body): Reply => {
    if (!isList(items, isText) || !isList(collections, isText)) return 400;
    return {
      items: known(items, (key) => library.item(key)?.state()),
      collections: known(collections, (key) => library.collection(key)),
    };
  },

  "/zotopics/change": async (library: Library, { steps }: Body): Promise<Reply> => {
    if (!isList(steps, isStep)) return 400;
    return library.editable ? { results: await carryOut(library, steps) } : 423;
  },
};

export async function answer(host: Host, route: keyof typeof ROUTES, { headers, data }: Request): Promise<Reply> {
  if (headers.origin !== undefined || !/^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i.test(headers.host ?? ""))
    return 403;
  const secret = host.secret();
  if (!secret || !sameText(headers.authorization ?? "", `Bearer ${secret}`)) return 401;

  const body = (data ?? {}) as Body;
  if (!Number.isSafeInteger(body.group) || !isText(body.identity)) return 400;
  if (body.identity && host.identity() && body.identity !== host.identity()) return 412;
  const library = await host.library(body.group as number);
  return library ? ROUTES[route](library, body) : 404;
}

/** Takes as long wherever the first difference is, so that timing tells nothing about the secret. */
function sameText(given: string, expected: string): boolean {
  let difference = given.length ^ expected.length;
  for (let at = 0; at < expected.length; at++) difference |= given.charCodeAt(at) ^ expected.charCodeAt(at);
  return difference === 0;
}

function known<T>(keys: string[], find: (key: string) => T | null | undefined): Record<string, T> {
  return Object.fromEntries(keys.map((key) => [key, find(key)] as const).filter(([, found]) => found)) as never;
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isList<T>(value: unknown, isElement: (element: unknown) => element is T): value is T[] {
  return Array.isArray(value) && value.length <= LIMIT && value.every(isElement);
}

function isName(text: string): boolean {
  return text.trim() !== "" && [...text].length <= LONGEST_NAME;
}

function isStep(value: unknown): value is Step {
  const step = (value ?? {}) as Step;
  if (!ACTIONS.includes(step.action) || typeof step.automatic !== "boolean") return false;
  if (![step.item, step.target, step.name, step.parent].every(isText)) return false;
  if (step.action === "create collection") return KEY.test(step.target) && isName(step.name);
  return step.action !== "add tag" || isName(step.target);
}
