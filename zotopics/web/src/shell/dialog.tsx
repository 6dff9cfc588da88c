import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "./api";
import { Store, useStore } from "./store";

interface DialogProps {
  title: string;
  /** The main button's words: say what it does, never "OK". */
  action: string;
  danger?: boolean;
  disabled?: boolean;
  /** If it fails, the dialog stays open and says why. */
  onAccept: () => unknown;
  onClose: () => void;
  children?: ComponentChildren;
}

/** A modal form, open while it is rendered. Enter accepts, Escape closes, and focus returns to where it was. */
export function Dialog({ title, action, danger, disabled, onAccept, onClose, children }: DialogProps) {
  const element = useRef<HTMLDialogElement>(null);
  const heading = useId();
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState<Failure>();
  useLayoutEffect(() => {
    const dialog = element.current;
    const before = document.activeElement;
    dialog?.showModal();
    dialog?.querySelector<HTMLInputElement>("input[type=text]")?.select();
    if (!danger && !dialog?.querySelector("input, select, textarea"))
      dialog?.querySelector<HTMLElement>("[type=submit]")?.focus();
    return () => {
      dialog?.close();
      if (before instanceof HTMLElement) before.focus();
    };
  }, []);
  async function submit(event: Event) {
    event.preventDefault();
    if (disabled || busy) return;
    setBusy(true);
    try {
      await onAccept();
    } catch (error) {
      setFailure(Failure.from(error));
    }
    setBusy(false);
  }
  return (
    <dialog ref={element} aria-labelledby={heading} onCancel={onClose} onKeyDown={(event) => event.stopPropagation()}>
      <form onSubmit={submit}>
        <h2 id={heading}>{title}</h2>
        {children}
        {failure && (
          <p class="failure" role="alert">
            {failure.message}
          </p>
        )}
        <div class="actions">
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" class={danger ? "primary danger" : "primary"} aria-disabled={disabled || busy}>
            {action}
          </button>
        </div>
      </form>
    </dialog>
  );
}

interface Question {
  title: string;
  text: string;
  action: string;
  danger?: boolean;
}

const asked = new Store<(Question & { answer: (agreed: boolean) => void }) | null>(null);

export function confirm(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    function answer(agreed: boolean) {
      asked.set(null);
      resolve(agreed);
    }
    asked.set({ ...question, answer });
  });
}

export function Confirmation() {
  const question = useStore(asked);
  if (!question) return null;
  return (
    <Dialog {...question} onAccept={() => question.answer(true)} onClose={() => question.answer(false)}>
      <p>{question.text}</p>
    </Dialog>
  );
}
