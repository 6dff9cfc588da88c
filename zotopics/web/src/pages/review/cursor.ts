import { useRef, useState } from "preact/hooks";
import type { Entry, Heading, Line } from "./lines";

/** The line that the keys act on. When it is decided, the one that takes its place is next. */
export function useCursor() {
  const at = useRef<{ id?: string; place?: number; entry?: Entry; wanted?: string }>({}).current;
  const [, redraw] = useState({});

  function select(id: string | undefined) {
    if (id === undefined) return;
    at.wanted = id;
    redraw({});
  }

  function on(lines: Line[]) {
    const entries = lines.filter((line) => line.kind !== "heading");
    const groups = lines.filter((line) => line.kind === "heading");
    const find = (id?: string) => entries.findIndex((entry) => entry.id === id);
    const firstFiling = entries.findIndex((entry) => entry.kind === "filing");
    const fallback = Math.min(at.place ?? Math.max(firstFiling, 0), entries.length - 1);
    const place = [find(at.wanted), find(at.id)].find((found) => found >= 0) ?? fallback;
    const current = entries[place];
    if (current?.id === at.wanted) at.wanted = undefined; // else it may yet arrive: an undone line is fetched again
    Object.assign(at, { id: current?.id, place: current && place, entry: current });

    const group: Heading | undefined = groups.find((each) => current && each.entries.includes(current));
    const move = (by: number) => select(entries[Math.max(0, Math.min(entries.length - 1, place + by))]?.id);
    const moveGroup = (by: number) => select(groups[(group ? groups.indexOf(group) : 0) + by]?.entries[0]?.id);
    return { entries, current, group, move, moveGroup };
  }
  return { select, on, held: () => at.entry };
}
