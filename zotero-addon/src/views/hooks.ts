import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import type { Desk } from "../desk";
import type { Daemon } from "../engine/daemon";
import type { Store } from "../store";
import { asTrouble, type Trouble } from "../trouble";

export function useStore<T>(store: Store<T>): T {
  const [, setSeen] = useState(store.value);
  useLayoutEffect(() => store.watch(setSeen), [store]);
  return store.value;
}

/** Asks the daemon, and again whenever it has changed something. The old answer stays until the new one is there. */
export function useAnswer<T>(desk: Desk, ask: (daemon: Daemon) => Promise<T>): { answer?: T; trouble?: Trouble } {
  const revision = useStore(desk.revision);
  const [found, setFound] = useState<{ answer?: T; trouble?: Trouble }>({});
  useLayoutEffect(() => {
    let wanted = true;
    const daemon = desk.engine.connection?.daemon;
    if (daemon) {
      ask(daemon).then(
        (answer) => wanted && setFound({ answer }),
        (error: unknown) => wanted && setFound({ trouble: asTrouble(error) }),
      );
    }
    return () => void (wanted = false);
  }, [revision]);
  return found;
}

/** Gives an element the keyboard when it appears, and hands it back when it goes. */
export function useFocus(element: { current: HTMLElement | null }, when: unknown = true): void {
  useEffect(() => {
    if (!when) return;
    const before = element.current?.ownerDocument.activeElement as HTMLElement | null;
    element.current?.focus();
    return () => before?.focus();
  }, [when]);
}
