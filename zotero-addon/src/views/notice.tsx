import { useEffect, useRef, useState } from "preact/hooks";
import type { Notice, Notices } from "../notices";
import { t } from "../text";
import { useFocus, useStore } from "./hooks";
import { Bar } from "./parts";

const NEWS_MS = 12_000;

export function NoticeCorner({ notices }: { notices: Notices }) {
  const notice = useStore(notices);
  return (
    <div class="zotopics" aria-live="polite">
      {notice && <Shown key={notice.kind} notice={notice} close={() => notices.set(null)} />}
    </div>
  );
}

function Shown({ notice, close }: { notice: Notice; close(): void }) {
  const first = useRef<HTMLButtonElement>(null);
  const [held, setHeld] = useState(false);
  useFocus(first, notice.kind === "question");
  useEffect(() => {
    const timer = notice.kind === "news" && !held ? setTimeout(close, NEWS_MS) : undefined;
    return () => clearTimeout(timer);
  }, [notice, held]);
  return (
    <section
      class={`zt-notice zt-${notice.kind}`}
      role={notice.kind === "question" ? "alertdialog" : "group"}
      aria-label={notice.title}
      onKeyDown={(event) => event.key === "Escape" && close()}
      onMouseEnter={() => setHeld(true)}
      onMouseLeave={() => setHeld(false)}
      onFocusIn={() => setHeld(true)}
    >
      <strong>{notice.title}</strong>
      {notice.lines?.map((line) => (
        <p>{line}</p>
      ))}
      {notice.progress && <Bar progress={notice.progress} />}
      {!!notice.buttons?.length && (
        <div class="zt-buttons">
          {notice.buttons.map(({ label, press, primary }, at) => (
            <button
              ref={at ? undefined : first}
              class={primary ? "zt-primary" : ""}
              onClick={() => {
                close();
                press();
              }}
            >
              {label}
            </button>
          ))}
        </div>
      )}
      <button class="zt-icon zt-close" title={t("close")} aria-label={t("close")} onClick={close} />
    </section>
  );
}
