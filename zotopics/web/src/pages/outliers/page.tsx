import { ItemList, ListActions, Pin, TopicLink } from "../../parts/items";
import { count, Empty, Loaded, PageHeader, useQuery, useScope, type Page } from "../../shell";

export const page: Page = { title: "Outliers", under: "topics", order: 50, View, narrow: true };

function View() {
  return (
    <Loaded query={useQuery("topic_items", { topic: null, collection: useScope() })}>
      {({ items }) =>
        items.length ? (
          <>
            <PageHeader
              title="Outliers"
              about={`${count(items.length, "item fits", "items fit")} no topic. They may find one as the library grows.`}
            />
            {[...Map.groupBy(items, ({ why }) => why ?? "")]
              .toSorted(([, one], [, other]) => other.length - one.length)
              .map(([why, rows]) => (
                <section key={why} class="card listing" aria-label={why}>
                  <header>
                    <h2>
                      {why} <span class="chip">{rows.length.toLocaleString("en")}</span>
                    </h2>
                    <ListActions items={rows.map(({ item }) => item.id)} />
                  </header>
                  <ItemList
                    rows={rows}
                    atFirst={12}
                    note={({ closest }) =>
                      closest && (
                        <span>
                          closest to <TopicLink {...closest} />
                        </span>
                      )
                    }
                    beside={({ item, closest }) =>
                      closest && <Pin item={item} topic={closest.id} label={closest.label} />
                    }
                  />
                </section>
              ))}
          </>
        ) : (
          <Empty title="No outliers">
            <p>Items that fit no topic are listed here, each with the reason.</p>
          </Empty>
        )
      }
    </Loaded>
  );
}
