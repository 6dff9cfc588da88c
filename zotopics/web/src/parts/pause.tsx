import { call, toast, useAction, type Schemas } from "../shell";

/** Why tagging is paused, and the ways to go on. */
export function Pause({ pause, answered }: { pause: Schemas["PauseReport"]; answered?: boolean }) {
  const { busy, run } = useAction();
  const options = pause.options.filter(({ choice }) => !(answered && choice === "read only"));
  async function answer({ choice, effect }: Schemas["Option"]) {
    await call("resume", { choice, source: pause.source });
    toast(effect);
  }
  const title = answered ? `${pause.name} is read-only` : "Tagging is paused";
  return (
    <section class="card" aria-label={title}>
      <header class={answered ? "" : "warning"}>
        <p>
          <strong>{title}.</strong> {pause.message}
        </p>
      </header>
      <ul class="rows">
        {options.map((option) => (
          <li key={option.choice}>
            <button class="wide" aria-disabled={busy} onClick={() => run(() => answer(option))}>
              {option.label}
            </button>
            <span class="grow muted">{option.effect}</span>
          </li>
        ))}
      </ul>
    </section>
  );
}
