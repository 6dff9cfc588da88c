/** The map's data, arranged for drawing and for picking. */
import { polygonContains } from "d3-polygon";
import { boxOf, colourOf, type Box, type Point } from "../../parts/plot";
import type { Result } from "../../shell";

export type MapData = Result<"library_map">;

export interface Dot {
  item: number;
  at: Point;
  topic: number | null;
}

/** Dots that look alike. */
export interface Layer {
  colour: string;
  source: number;
  hollow: boolean;
  dots: Dot[];
}

export interface Region {
  kind: "theme" | "topic";
  id: number;
  label: string;
  colour: string;
  dots: Dot[];
  centre: Point;
  /** Half of its dots lie within this of the centre. */
  reach: number;
}

export interface Scene {
  box: Box;
  dots: Map<number, Dot>;
  layers: Layer[];
  themes: Region[];
  topics: Region[];
  backdrop: Point[];
  related: Dot[][];
}

export function sceneOf(data: MapData): Scene {
  const themeOf = new Map(data.topics.map(({ id, theme }) => [id as number | null, theme]));
  const dots = new Map<number, Dot>();
  const layers = new Map<string, Layer>();
  data.points.forEach(([item, x, y, topic, source, titleOnly]) => {
    const dot: Dot = { item, at: [x, y], topic };
    const theme = themeOf.get(topic) ?? null;
    const key = `${theme} ${source} ${titleOnly}`;
    const layer = layers.get(key) ?? { colour: colourOf(data.themes, theme), source, hollow: titleOnly, dots: [] };
    layers.set(key, layer);
    layer.dots.push(dot);
    dots.set(item, dot);
  });
  const byTopic = Map.groupBy(dots.values(), ({ topic }) => topic);
  const byTheme = Map.groupBy(dots.values(), ({ topic }) => themeOf.get(topic));
  return {
    box: boxOf([...[...dots.values()].map(({ at }) => at), ...data.backdrop]),
    dots,
    layers: [...layers.values()],
    themes: data.themes.flatMap((it) => region("theme", it, colourOf(data.themes, it.id), byTheme.get(it.id))),
    topics: data.topics.flatMap((it) => region("topic", it, colourOf(data.themes, it.theme), byTopic.get(it.id))),
    backdrop: data.backdrop,
    related: data.related.map(([one, other]) => [dots.get(one), dots.get(other)].filter((dot) => !!dot)),
  };
}

function region(kind: Region["kind"], { id, label }: { id: number; label: string }, colour: string, dots?: Dot[]) {
  if (!dots) return [];
  const median = (of: (dot: Dot) => number) => Float32Array.from(dots, of).sort()[dots.length >> 1] ?? 0;
  const centre: Point = [median(({ at }) => at[0]), median(({ at }) => at[1])];
  const reach = median(({ at }) => Math.hypot(at[0] - centre[0], at[1] - centre[1]));
  return [{ kind, id, label, colour, dots, centre, reach }];
}

export function nearest(scene: Scene, [x, y]: Point, within: number): Dot | undefined {
  let [best, least]: [Dot | undefined, number] = [undefined, within ** 2];
  for (const dot of scene.dots.values()) {
    const distance = (dot.at[0] - x) ** 2 + (dot.at[1] - y) ** 2;
    if (distance < least) [best, least] = [dot, distance];
  }
  return best;
}

export function inside(scene: Scene, outline: Point[]): number[] {
  return [...scene.dots.values()].filter(({ at }) => polygonContains(outline, at)).map(({ item }) => item);
}
