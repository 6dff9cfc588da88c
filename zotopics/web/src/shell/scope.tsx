import { useEffect } from "preact/hooks";
import { useQuery } from "./hooks";
import { Store, useStore } from "./store";

const scope = new Store<string | null>(null);

/** The collection that the user has limited the pages to, as use cases take it. It holds from page to page. */
export function useScope(): string | null {
  return useStore(scope);
}

export function limitTo(collection: string | null): void {
  scope.set(collection);
}

export function ScopePicker() {
  const chosen = useScope();
  const collections = useQuery("list_collections").data?.collections;
  const gone = chosen !== null && collections?.every(({ id }) => id !== chosen);
  useEffect(() => void (gone && limitTo(null)), [gone]);
  if (!collections?.length) return null;
  return (
    <select
      class={chosen ? "scope limited" : "scope"}
      aria-label="Limit to a collection"
      value={chosen ?? ""}
      onChange={(event) => limitTo(event.currentTarget.value || null)}
    >
      <option value="">Whole library</option>
      {collections.map(({ id, path, name, depth }) => (
        <option key={id} value={id}>
          {depth ? "\u2003".repeat(depth) + name : path}
        </option>
      ))}
    </select>
  );
}
