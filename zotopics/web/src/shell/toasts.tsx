import { Failure, notes } from "./api";
import { Store, useStore } from "./store";

interface Toast {
  id: number;
  text: string;
  remedy?: string;
  action?: { label: string; run: () => unknown };
}

const SECONDS = 8;
const shown = new Store<Toast[]>([]);
let last = 0;

/** Says what just happened, perhaps with a way back. It replaces the last one and leaves by itself. */
export function toast(text: string, action?: Toast["action"]): void {
  const id = ++last;
  shown.set([...shown.value.filter((other) => other.remedy !== undefined), { id, text, action }]);
  setTimeout(() => dismiss(id), SECONDS * 1000);
}

/** Stays until it is dismissed. */
export function toastFailure(error: unknown): void {
  const failure = Failure.from(error);
  if (failure.cancelled) toast("Cancelled.");
  else keep(failure.problem, failure.remedy);
}

function keep(text: string, remedy: string) {
  shown.set([...shown.value.filter((other) => other.text !== text).slice(-2), { id: ++last, text, remedy }]);
}

function dismiss(id: number) {
  shown.set(shown.value.filter((other) => other.id !== id));
}

notes.follow((texts) => texts.forEach((text) => keep(text, "")));
addEventListener("keydown", (event) => event.key === "Escape" && shown.set([]));

export function Toasts() {
  return (
    <div class="toasts" aria-live="polite">
      {useStore(shown).map(({ id, text, remedy, action }) => (
        <div key={id} class={remedy ? "toast failed" : "toast"} role={remedy ? "alert" : undefined}>
          <p>
            {text} {remedy && <span class="muted">{remedy}</span>}
          </p>
          {action && (
            <button
              class="link"
              onClick={() => {
                dismiss(id);
                Promise.resolve(action.run()).catch(toastFailure);
              }}
            >
              {action.label}
            </button>
          )}
          <button class="quiet" aria-label="Dismiss" onClick={() => dismiss(id)}>
            ✕
          </button>
        </div>
      ))}
    </div>
  );
}
