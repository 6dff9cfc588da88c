import "./graph.css";

import { useMemo, useState } from "preact/hooks";
import { NoTopicsYet } from "../../parts/add-source";
import { ItemsById, ListActions, TopicLink } from "../../parts/items";
import { boxOf, Chosen, colourOf, fitting, labelStyle, Legend, usePlane, ZoomButtons } from "../../parts/plot";
import { count, go, Loaded, useQuery, useScope, useShortcuts, type Page, type PageProps } from "../../shell";
import { laidOut, type Edge, type Graph, type Node } from "./layout";

export const page: Page = { title: "Graph", under: "topics", order: 20, View, fills: true };

function View({ params }: PageProps) {
  return (
    <Loaded query={useQuery("topic_graph", { collection: useScope(), bridges: true })}>
      {(graph) => (graph.topics.length ? <Network graph={graph} params={params} /> : <NoTopicsYet />)}
    </Loaded>
  );
}

function Network({ graph, params }: PageProps & { graph: Graph }) {
  const { nodes, edges } = useMemo(() => laidOut(graph), [graph]);
  const plane = usePlane(boxOf(nodes.map(({ x, y }) => [x, y])), 8);
  const [showBridges, setShowBridges] = useState(false);
  const [theme, setTheme] = useState<number>();
  const chosen = nodes.find(({ id }) => `${id}` === params.get("topic"));
  function choose(node?: Node) {
    setTheme(undefined);
    go("graph", { topic: node?.id }, { replace: true });
  }
  useShortcuts({ Escape: () => choose() });

  const own = edges.filter(({ source, target }) => source === chosen || target === chosen);
  const bridges = nodes.filter((node) => node.bridges.length);
  const lit = new Set(
    chosen
      ? [chosen, ...own.flatMap(({ source, target }) => [source, target])]
      : showBridges
        ? bridges
        : nodes.filter((node) => theme === undefined || node.theme === theme),
  );
  const { view } = plane;
  const scale = Math.min(Math.max(view.k, Math.sqrt(view.k) * 0.85), 1.3);
  const labels = [...lit].map((node) => {
    const [x, y] = view.apply([node.x, node.y]);
    return { node, text: node.label, x, y: y + node.radius * scale + (node.label.length > 19 ? 14 : 8), size: 11.5 };
  });

  return (
    <div class="plot-page graph">
      <div class="plot">
        <div ref={plane.element} class="plane">
          <svg
            role="img"
            aria-label="Graph of topics"
            onClick={(event) => event.target === event.currentTarget && choose()}
          >
            {edges
              .filter((edge) => edge.main || own.includes(edge))
              .map((edge) => (
                <line
                  key={`${edge.one} ${edge.other}`}
                  class={`${edge.lift ? "shared" : "near"} ${own.includes(edge) ? "own" : !chosen && lit.has(edge.source) && lit.has(edge.target) ? "" : "dim"}`}
                  style={{
                    "--colour": colourOf(
                      graph.themes,
                      edge.source.theme === edge.target.theme ? edge.source.theme : null,
                    ),
                  }}
                  stroke-width={
                    edge.lift ? Math.min(5, 0.8 + (9 * edge.shared) / (edge.source.size + edge.target.size)) : 1
                  }
                  x1={view.applyX(edge.source.x)}
                  y1={view.applyY(edge.source.y)}
                  x2={view.applyX(edge.target.x)}
                  y2={view.applyY(edge.target.y)}
                />
              ))}
            {nodes.map((node) => (
              <circle
                key={node.id}
                class={!lit.has(node) ? "dim" : node === chosen || (showBridges && node.bridges.length) ? "ringed" : ""}
                style={{ "--colour": colourOf(graph.themes, node.theme) }}
                cx={view.applyX(node.x)}
                cy={view.applyY(node.y)}
                r={node.radius * scale}
                onClick={() => choose(node)}
              >
                <title>{`${node.label}: ${count(node.size, "item")}`}</title>
              </circle>
            ))}
          </svg>
          {fitting(labels, plane.width, plane.height).map(({ node, ...label }) => (
            <button
              key={node.id}
              class="plot-label"
              style={labelStyle(label, colourOf(graph.themes, node.theme))}
              onClick={() => choose(node)}
            >
              {node.label}
            </button>
          ))}
        </div>
        <ZoomButtons {...plane} />
      </div>
      <aside aria-label="Selection">
        {chosen ? (
          <Chosen title={<TopicLink {...chosen} />} onClose={() => choose()}>
            <Ties key={chosen.id} node={chosen} edges={own} onChoose={choose} />
          </Chosen>
        ) : (
          <>
            <p class="muted">
              {count(nodes.length, "topic")} · {count(edges.length, "link")}
            </p>
            <label>
              <input type="checkbox" checked={showBridges} onChange={() => setShowBridges(!showBridges)} /> Show topics
              that bridge collections
            </label>
            {showBridges ? (
              <Bridges nodes={bridges} />
            ) : (
              <Legend
                themes={graph.themes}
                topics={nodes}
                onChoose={({ id }) => setTheme(id === theme ? undefined : id)}
              />
            )}
            <div class="key">
              <svg width="24" height="8" aria-hidden>
                <line class="shared own" x2="24" y1="4" y2="4" stroke-width="2.5" />
              </svg>
              <span>More shared items than chance would give</span>
              <svg width="24" height="8" aria-hidden>
                <line class="near own" x2="24" y1="4" y2="4" />
              </svg>
              <span>Near in meaning only</span>
              <p>Each topic’s strongest links are drawn. Choose one to see them all.</p>
            </div>
          </>
        )}
      </aside>
    </div>
  );
}

function Bridges({ nodes }: { nodes: Node[] }) {
  if (!nodes.length) return <p class="muted">No topic has a good part of its items in each of two collections.</p>;
  return (
    <ul class="rows" aria-label="Bridges">
      {nodes.map((node) => (
        <li key={node.id}>
          <div class="grow">
            <TopicLink {...node} />
            <p class="muted small">{node.bridges.join(" ↔ ")}</p>
          </div>
        </li>
      ))}
    </ul>
  );
}

function Ties({ node, edges, onChoose }: { node: Node; edges: Edge[]; onChoose: (node: Node) => void }) {
  const [open, setOpen] = useState<number>();
  const across = ({ source, target }: Edge) => (source === node ? target : source);
  const opened = edges.find((edge) => across(edge).id === open);
  return (
    <>
      <p class="muted">
        {count(node.size, "item")}
        {node.bridges.length > 0 && `, bridging ${node.bridges.join(" and ")}`}
        {!edges.length && ". No other topic is tied to it."}
      </p>
      <ul class="rows ties">
        {(opened ? [opened] : edges.toSorted((one, other) => other.shared - one.shared)).map((edge) => (
          <li key={across(edge).id}>
            <div class="grow">
              <button class="link" onClick={() => onChoose(across(edge))}>
                {across(edge).label}
              </button>
              <p class="muted small">
                {[edge.lift && `${edge.lift} times chance`, edge.close && "near in meaning"]
                  .filter(Boolean)
                  .join(" · ")}
              </p>
            </div>
            {edge.shared > 0 && (
              <button aria-expanded={!!opened} onClick={() => setOpen(opened ? undefined : across(edge).id)}>
                {opened ? "Back" : `${edge.shared.toLocaleString("en")} shared`}
              </button>
            )}
          </li>
        ))}
      </ul>
      {opened && <Shared edge={opened} />}
    </>
  );
}

function Shared({ edge: { one, other } }: { edge: Edge }) {
  return (
    <Loaded query={useQuery("shared_items", { one, other, collection: useScope() })}>
      {({ items }) => (
        <>
          <ListActions items={items} />
          <ItemsById items={items} />
        </>
      )}
    </Loaded>
  );
}
