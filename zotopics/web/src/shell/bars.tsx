import type { ComponentChildren } from "preact";
import { useActivity } from "./events";
import { href, type Page } from "./router";
import { ScopePicker } from "./scope";
import { Working } from "./states";

const HOUSEKEEPING = 80; // tabs from this order on stand apart

interface Tab {
  name: string;
  title: string;
  order: number;
}

/** The tabs, and below them those of the pages under the current tab. */
export function Bars({ pages, current }: { pages: Record<string, Page>; current: string }) {
  const top = pages[current]?.under ?? current;
  const tabsUnder = (parent?: string): Tab[] =>
    Object.entries(pages)
      .flatMap(([name, { title, order, under }]) => (order && under === parent ? [{ name, title, order }] : []))
      .toSorted((one, other) => one.order - other.order);
  const second = tabsUnder(top);
  return (
    <>
      <div class="bar">
        <span class="brand">
          <img src="icon.svg" alt="" width="18" height="18" /> zotopics
        </span>
        <Tabs label="Pages" tabs={tabsUnder()} current={top}>
          <Foremost />
        </Tabs>
      </div>
      {second.length > 0 && (
        <div class="bar second">
          <Tabs
            label="Views"
            tabs={[{ name: top, title: pages[top]?.subtitle ?? "", order: 0 }, ...second]}
            current={current}
          />
          <ScopePicker />
        </div>
      )}
    </>
  );
}

/** Its children go in the gap before the housekeeping tabs, where they move no tab as they come and go. */
function Tabs({
  label,
  tabs,
  current,
  children,
}: {
  label: string;
  tabs: Tab[];
  current: string;
  children?: ComponentChildren;
}) {
  const link = ({ name, title }: Tab) => (
    <a key={name} href={href(name)} aria-current={name === current ? "page" : undefined}>
      {title}
    </a>
  );
  return (
    <nav aria-label={label}>
      {tabs.filter(({ order }) => order < HOUSEKEEPING).map(link)}
      <div class="gap">{children}</div>
      {tabs.filter(({ order }) => order >= HOUSEKEEPING).map(link)}
    </nav>
  );
}

/** The job that the user is most likely waiting for. */
function Foremost() {
  const { jobs } = useActivity();
  const job = jobs.find((each) => !each.automatic) ?? jobs[0];
  return job ? <Working job={job} /> : null;
}
