import type { Schemas } from "./api";
import { Store, useStore } from "./store";

export type Activity = Schemas["Activity"];
export type Job = Activity["jobs"][number];

export const connected = new Store(true);
/** The name of the use case that last changed something. */
export const changed = new Store("");
const activity = new Store<Activity>({ jobs: [], trouble: null });

export function useActivity(): Activity {
  return useStore(activity);
}

/** A hidden tab lets go of its stream: browsers allow only six connections to one address. */
export function listen(): void {
  let source = connect(false);
  document.addEventListener("visibilitychange", () => {
    source.close();
    if (!document.hidden) source = connect(true);
  });
}

function connect(missedSome: boolean): EventSource {
  const source = new EventSource("events");
  source.addEventListener("jobs", (event) => activity.set(JSON.parse(event.data)));
  source.addEventListener("changed", (event) => changed.set(JSON.parse(event.data).name));
  source.onopen = () => {
    connected.set(true);
    if (missedSome) changed.set("");
  };
  source.onerror = () => {
    missedSome = true;
    connected.set(false);
    activity.set({ jobs: [], trouble: null });
  };
  return source;
}
