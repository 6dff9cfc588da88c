import { useEffect, useRef } from "preact/hooks";

/** Single keys for a whole page, such as { a: accept }. They rest while the user types or a dialog is open. */
export function useShortcuts(shortcuts: Record<string, () => void>): void {
  const latest = useRef(shortcuts);
  latest.current = shortcuts;
  useEffect(() => {
    function onKey(event: KeyboardEvent) {
      const action = latest.current[event.key];
      if (!action || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      if (isTyping(event) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      action();
    }
    document.addEventListener("keydown", onKey);
    return () => document.removeEventListener("keydown", onKey);
  }, []);
}

/** A container's onKeyDown: Up, Down, Home and End move among the elements in it that have `data-row`. */
export function arrowKeys(event: KeyboardEvent): void {
  if (isTyping(event)) return;
  const rows = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.findIndex((row) => row.contains(event.target as Node));
  const steps: Record<string, number> = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 };
  const next = rows[steps[event.key] ?? -1];
  if (!next) return;
  event.preventDefault();
  next.focus();
}

function isTyping(event: KeyboardEvent): boolean {
  const fields = "textarea, select, input:not([type=checkbox], [type=radio])";
  return event.target instanceof Element && event.target.matches(fields);
}
