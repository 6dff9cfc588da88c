import { useEffect, useRef, useState } from "preact/hooks";
import { call, Failure, type Arguments, type Result, type UseCase } from "./api";
import { changed } from "./events";
import { toastFailure } from "./toasts";

export interface Query<T> {
  /** Undefined until the first answer. It stays while a newer one is fetched. */
  data: T | undefined;
  failure: Failure | undefined;
  /** True while `data` answers earlier arguments. */
  stale: boolean;
  reload: () => void;
}

/** A use case's result, fetched again when its arguments change and, if `live`, when anything else does. */
export function useQuery<Name extends UseCase>(name: Name, args?: Arguments<Name>, live = true): Query<Result<Name>> {
  const key = JSON.stringify([name, args]);
  const [state, setState] = useState<{ key?: string; data?: Result<Name>; failure?: Failure }>({});
  const reload = useRef(() => {});

  useEffect(() => {
    let [wanted, fetching, again] = [true, false, false];
    async function load() {
      again = true;
      if (fetching) return; // a burst of changes costs one more request, not one each
      fetching = true;
      while (again && wanted) {
        again = false;
        const outcome = await call(name, args).then(
          (data) => ({ data }),
          (error) => ({ failure: Failure.from(error) }),
        );
        if (wanted) setState({ key, ...outcome });
      }
      fetching = false;
    }
    reload.current = load;
    load();
    const leave = changed.follow((by) => live && by !== name && load());
    return () => {
      wanted = false;
      leave();
    };
  }, [key, live]);

  return { data: state.data, failure: state.failure, stale: state.key !== key, reload: () => reload.current() };
}

/** For buttons: runs one piece of work at a time and shows its failure. `run` tells whether it succeeded. */
export function useAction(): { busy: boolean; run: (work: () => Promise<unknown>) => Promise<boolean> } {
  const [busy, setBusy] = useState(false);
  const running = useRef(false);
  async function run(work: () => Promise<unknown>) {
    if (running.current) return false;
    setBusy((running.current = true));
    try {
      await work();
      return true;
    } catch (error) {
      toastFailure(error);
      return false;
    } finally {
      setBusy((running.current = false));
    }
  }
  return { busy, run };
}
