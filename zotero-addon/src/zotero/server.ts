/** Zotero's own HTTP server: the endpoint on it, and the local API through which the daemon reads. */

import { answer, ROUTES, type Host, type Request } from "../library/endpoint";
import { t } from "../text";
import { Trouble } from "../trouble";
import type { Undo } from "./addon";
import { openLibrary } from "./library";

const server = Zotero.Server as typeof Zotero.Server & {
  port: number;
  init(): Promise<void>;
  LocalAPI: { getServerID?(): string };
};

export function addEndpoint(secret: () => string | null): Undo {
  const host: Host = { secret, identity: () => server.LocalAPI.getServerID?.() ?? "", library: openLibrary };
  const routes = Object.keys(ROUTES) as (keyof typeof ROUTES)[];
  for (const route of routes) {
    server.Endpoints[route] = class {
      supportedMethods = ["POST"];
      supportedDataTypes = ["application/json"];

      // Zotero passes the request only to an `init` with exactly one parameter.
      async init(request: Request) {
        const reply = await answer(host, route, request);
        return typeof reply === "number" ? reply : [200, "application/json", JSON.stringify(reply)];
      }
    };
  }
  return () => routes.forEach((route) => Reflect.deleteProperty(server.Endpoints, route));
}

export function turnOnLocalApi(): void {
  Zotero.Prefs.set("httpServer.localAPI.enabled", true);
}

export function serverAddress(): string {
  try {
    return `http://127.0.0.1:${server.port}`;
  } catch (error) {
    throw new Trouble(t("no-server"), t("no-server-remedy"), String(error));
  }
}
