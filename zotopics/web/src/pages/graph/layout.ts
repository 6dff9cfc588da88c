import { forceCollide, forceLink, forceManyBody, forceSimulation, forceX, forceY } from "d3-force";
import type { Result } from "../../shell";

export type Graph = Result<"topic_graph">;
export type Node = Graph["topics"][number] & { x: number; y: number; radius: number };
export type Edge = Graph["links"][number] & { source: Node; target: Node; main: boolean };

const MAIN_LINKS = 2;

/** d3's simulation is seeded, so the same graph always gets the same picture. */
export function laidOut({ topics, themes, links }: Graph): { nodes: Node[]; edges: Edge[] } {
  const largest = Math.max(1, ...topics.map(({ size }) => size));
  const ring = 30 * Math.sqrt(topics.length);
  const angle = (theme: number | null) =>
    (2 * Math.PI * themes.findIndex(({ id }) => id === theme)) / (themes.length || 1);
  const nodes = topics.map((topic, place) => ({
    ...topic,
    x: ring * Math.cos(angle(topic.theme)) + 20 * Math.cos(place),
    y: ring * Math.sin(angle(topic.theme)) + 20 * Math.sin(place),
    radius: 4 + 18 * Math.sqrt(topic.size / largest),
  }));
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const edges = links.flatMap((link) => {
    const [source, target] = [byId.get(link.one), byId.get(link.other)];
    return source && target ? [{ ...link, source, target, main: false }] : [];
  });
  // With every link a large graph is a ball of wool. The others show when one of their topics is chosen.
  const weight = ({ source, target, shared, cosine }: Edge) =>
    shared / Math.sqrt(source.size * target.size) + cosine / 4;
  for (const node of nodes) {
    const own = edges.filter(({ source, target }) => source === node || target === node);
    for (const edge of own.toSorted((one, other) => weight(other) - weight(one)).slice(0, MAIN_LINKS)) edge.main = true;
  }
  const pull = ({ source, target, lift, close }: Edge) =>
    (source.theme === target.theme ? 0.25 : 0.03) * ((lift ? 0.7 : 0) + (close ? 0.7 : 0));
  forceSimulation(nodes)
    .force(
      "link",
      forceLink<Node, Edge>(edges.filter(({ main }) => main))
        .distance(65)
        .strength(pull),
    )
    .force("charge", forceManyBody().strength(-260))
    .force(
      "room",
      forceCollide<Node>(({ radius }) => radius + 24),
    )
    .force("x", forceX<Node>(({ theme }) => 1.2 * ring * Math.cos(angle(theme))).strength(0.14))
    .force("y", forceY<Node>(({ theme }) => 0.8 * ring * Math.sin(angle(theme))).strength(0.18))
    .stop()
    .tick(300);
  return { nodes, edges };
}
