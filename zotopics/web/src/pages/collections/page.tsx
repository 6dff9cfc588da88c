import "./collections.css";

import { colourOf } from "../../parts/plot";
import {
  count,
  Empty,
  href,
  limitTo,
  Loaded,
  PageHeader,
  useQuery,
  useScope,
  type Page,
  type Result,
} from "../../shell";

export const page: Page = { title: "Collections", under: "topics", order: 40, View };

type Found = Result<"collection_topics">;
const NAMED = 5;

function View() {
  return (
    <Loaded query={useQuery("collection_topics", { collection: useScope() })}>
      {({ collections, themes }) =>
        collections.length ? (
          <>
            <PageHeader title="Collections" about="The topics within each of your collections, coloured by theme." />
            <ul class="card rows collection-topics">
              {collections.map((row) => (
                <Row key={row.collection.id} {...{ row, themes }} />
              ))}
            </ul>
          </>
        ) : (
          <Empty title="No collection holds an item yet">
            <p>Once you file items in Zotero’s collections or a .bib file’s groups, the topics of each appear here.</p>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Row({
  row: { collection, size, topics },
  themes,
}: {
  row: Found["collections"][number];
  themes: Found["themes"];
}) {
  const limit = () => limitTo(collection.id);
  const byTheme = Map.groupBy(topics, ({ theme }) => theme);
  const items = (some: typeof topics) => some.reduce((sum, topic) => sum + topic.items, 0);
  return (
    <li>
      <div class="which" style={{ paddingInlineStart: `${Math.min(collection.depth, 6) * 16}px` }}>
        <a href={href("topics")} onClick={limit}>
          {collection.depth ? collection.name : collection.path}
        </a>
        <p class="muted small">{count(size, "item")}</p>
      </div>
      <div class="grow">
        <div class="spread" aria-hidden>
          {[...byTheme].map(([theme, some]) => (
            <span
              key={theme}
              style={{ width: `${(100 * items(some)) / size}%`, "--colour": colourOf(themes, theme) }}
            />
          ))}
        </div>
        <p class="named small">
          {topics.slice(0, NAMED).map(({ id, label, theme, items }) => (
            <a key={id} href={href("topic", { id })} onClick={limit} style={{ "--colour": colourOf(themes, theme) }}>
              <span class="dot" /> {label} <span class="muted">{items.toLocaleString("en")}</span>
            </a>
          ))}
          {topics.length > NAMED && <span class="muted">and {topics.length - NAMED} more</span>}
        </p>
      </div>
    </li>
  );
}
