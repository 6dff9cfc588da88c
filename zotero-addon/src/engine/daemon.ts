/** The client of the daemon's HTTP API. */

import { createParser } from "eventsource-parser";
import { t } from "../text";
import { Trouble } from "../trouble";
import type { Arguments, Result, UseCase } from "./api";
import type { Report } from "./progress";

export interface Door {
  port: number;
  secret: string;
  pid: number;
}

export type OnEvent = (name: string, data: unknown) => void;

interface Refusal {
  problem: string;
  remedy: string;
}

interface Job {
  id: number | string;
  step: string;
  done: number;
  total: number;
}

export interface Answer<N extends UseCase> {
  result: Result<N>;
  notes: string[];
}

export class Daemon {
  constructor(readonly door: Door) {}

  /** Runs a use case that answers at once. */
  async call<N extends UseCase>(name: N, args: Arguments<N>): Promise<Result<N>> {
    const response = await this.request("POST", `/api/${name}`, args);
    return (await json<Answer<N>>(response)).result;
  }

  /** Runs a use case that may take long. The signal cancels the job itself, not only the waiting. */
  async work<N extends UseCase>(name: N, args: Arguments<N>, report: Report, signal: AbortSignal): Promise<Answer<N>> {
    const seen: { job?: Job; result?: Answer<N>; error?: Refusal } = {};
    try {
      await this.stream("POST", `/api/${name}`, args, signal, (event, data) => {
        Object.assign(seen, { [event]: data });
        if (event === "job" && seen.job) report({ text: seen.job.step, done: seen.job.done, total: seen.job.total });
      });
    } finally {
      if (signal.aborted && seen.job) await this.request("DELETE", `/jobs/${seen.job.id}`).catch(() => {});
    }
    signal.throwIfAborted();
    if (seen.result) return seen.result;
    throw seen.error ? new Trouble(seen.error.problem, seen.error.remedy) : unreachable("The answer broke off.");
  }

  /** Hands over the daemon's events until the connection ends. While it lasts, the daemon does not poll Zotero. */
  follow(onEvent: OnEvent, signal: AbortSignal): Promise<void> {
    return this.stream("GET", "/events?client=addon", undefined, signal, onEvent);
  }

  /** `keys` are those of top-level items; null means that anything may have changed. */
  async tellChanged(source: string, keys: string[] | null): Promise<void> {
    await this.request("POST", "/zotero/changed", { source, keys });
  }

  /** A link that opens one of the pages, once. */
  async link(page?: string): Promise<string> {
    const response = await this.request("POST", "/link", { page });
    return (await json<{ url: string }>(response)).url;
  }

  async isAlive(): Promise<boolean> {
    try {
      const response = await this.request("GET", "/health");
      return (await json<{ pid: number }>(response)).pid === this.door.pid;
    } catch {
      return false;
    }
  }

  private async stream(method: string, path: string, body: unknown, signal: AbortSignal, onEvent: OnEvent) {
    const response = await this.request(method, path, body, { signal, accept: "text/event-stream" });
    const parser = createParser({ onEvent: ({ event, data }) => onEvent(event ?? "", JSON.parse(data)) });
    const decoder = new TextDecoder();
    const reader = response.body?.getReader();
    for (;;) {
      const piece = await reader?.read().catch(() => null); // a broken connection is an ended one
      if (!piece || piece.done) return;
      parser.feed(decoder.decode(piece.value, { stream: true }));
    }
  }

  private async request(
    method: string,
    path: string,
    body?: unknown,
    stream?: { signal: AbortSignal; accept: string },
  ) {
    const response = await fetch(`http://127.0.0.1:${this.door.port}${path}`, {
      method,
      headers: {
        Authorization: `Bearer ${this.door.secret}`,
        Accept: stream?.accept ?? "application/json",
        "Content-Type": "application/json",
      },
      body: body === undefined ? null : JSON.stringify(body),
      signal: stream?.signal ?? null,
      cache: "no-store",
      credentials: "omit",
    }).catch((error: unknown) => {
      throw unreachable(String(error));
    });
    if (response.ok) return response;
    const refusal = await json<Refusal>(response).catch(() => null);
    throw refusal?.problem ? new Trouble(refusal.problem, refusal.remedy) : unreachable(`HTTP ${response.status}`);
  }
}

async function json<T>(response: Response): Promise<T> {
  return (await response.json()) as T;
}

export function unreachable(details = ""): Trouble {
  return new Trouble(t("unreachable"), t("unreachable-remedy"), details);
}
