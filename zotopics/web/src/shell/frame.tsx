import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { Failure, GONE } from "./api";
import { Bars } from "./bars";
import { Confirmation } from "./dialog";
import { connected } from "./events";
import { route, type Page, type PageProps } from "./router";
import { Empty, Notice, Problem } from "./states";
import { useStore } from "./store";
import { Toasts } from "./toasts";

const FIRST_PAGE = "topics";

export function Frame({ pages }: { pages: Record<string, Page> }) {
  const { name: asked, params } = useStore(route);
  const isConnected = useStore(connected);
  const name = asked || FIRST_PAGE;
  const page = Object.hasOwn(pages, name) ? pages[name] : undefined;
  const main = useRef<HTMLElement>(null);
  useEffect(() => {
    document.title = page ? `${page.title} – zotopics` : "zotopics";
    main.current?.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [name]);

  return (
    <>
      <Bars pages={pages} current={name} />
      <div class="banners">
        {isConnected ? (
          Object.entries(pages).map(([other, { Banner }]) => Banner && other !== name && <Banner key={other} />)
        ) : (
          <Notice tone="warning" title={GONE.problem}>
            {GONE.remedy}
          </Notice>
        )}
      </div>
      <main ref={main} tabIndex={-1} class={page?.fills ? "fills" : undefined}>
        <div class={page?.narrow ? "page narrow" : "page"}>
          {page ? (
            <Guarded key={name} page={page} params={params} />
          ) : (
            <Empty title="There is no such page">
              <p>Choose one of the tabs above.</p>
            </Empty>
          )}
        </div>
      </main>
      <Confirmation />
      <Toasts />
    </>
  );
}

/** A fault in one page leaves the tabs and the other pages working. */
function Guarded({ page: { View }, params }: PageProps & { page: Page }) {
  const [error, retry] = useErrorBoundary((thrown) => console.error(thrown));
  return error ? <Problem failure={Failure.from(error)} retry={retry} /> : <View params={params} />;
}
