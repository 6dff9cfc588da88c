import type { FunctionComponent } from "preact";
import { Store } from "./store";

export interface PageProps {
  params: URLSearchParams;
}

export interface Page {
  title: string;
  /** Its place among the tabs. Without one it has no tab, and is reached by links. */
  order?: number;
  /** The page under whose tab it belongs. Such pages have a second row of tabs, and can be limited to a collection. */
  under?: string;
  /** Its own title in the second row, if other pages are under it. */
  subtitle?: string;
  View: FunctionComponent<PageProps>;
  /** Takes the whole window, with no margins and no scrolling of its own. */
  fills?: boolean;
  /** One column, as wide as is good to read. */
  narrow?: boolean;
  /** Shown above every other page, for something that needs the user. It should usually render nothing. */
  Banner?: FunctionComponent;
}

type Params = Record<string, string | number | undefined>;

function current() {
  const [name = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { name, params: new URLSearchParams(query.join("?")) };
}

export const route = new Store(current());
addEventListener("hashchange", () => route.set(current()));

export function href(page: string, params: Params = {}): string {
  const given = Object.entries(params).flatMap(([name, value]) => (value === undefined ? [] : [[name, `${value}`]]));
  return `#/${page}${given.length ? `?${new URLSearchParams(given)}` : ""}`;
}

export function go(page: string, params: Params = {}, { replace = false } = {}): void {
  if (replace) location.replace(href(page, params));
  else location.assign(href(page, params));
}
