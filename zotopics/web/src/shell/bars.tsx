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
        <Tabs label="Pages" tabs={tabsUnder()} current={top} />
        <Foremost />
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

function Tabs({ label, tabs, current }: { label: string; tabs: Tab[]; current: string }) {
  const apart = tabs.find(({ order }) => order >= HOUSEKEEPING);
  return (
    <nav aria-label={label}>
      {tabs.map((tab) => (
        <a
          key={tab.name}
          href={href(tab.name)}
          class={tab === apart ? "apart" : undefined}
          aria-current={tab.name === current ? "page" : undefined}
        >
          {tab.title}
        </a>
      ))}
    </nav>
  );
}

/** The job that the user is most likely waiting for. */
function Foremost() {
  const { jobs } = useActivity();
  const job = jobs.find((each) => !each.automatic) ?? jobs[0];
  return job ? <Working job={job} /> : null;
}
