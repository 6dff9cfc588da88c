import { pointer } from "d3-selection";
import type { ZoomTransform } from "d3-zoom";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { byline } from "../../parts/items";
import { fitting, labelStyle, usePlane, ZoomButtons, type Point } from "../../parts/plot";
import { useQuery, useShortcuts } from "../../shell";
import { glowOf, paint, radiusAt, type Emphasis } from "./painting";
import { inside, nearest, type Dot, type Region, type Scene } from "./scene";

const THEMES_UNTIL = 1.5; // times the first zoom
const FEW_TOPICS = 30;
const REST = 120; // milliseconds

interface PlaneProps {
  scene: Scene;
  emphasis?: Emphasis;
  onLasso: (items: number[]) => void;
  onRegion: (region: Region) => void;
  onDot: (dot?: Dot) => void;
}

export function Plane({ scene, emphasis, onLasso, onRegion, onDot }: PlaneProps) {
  const [lassoing, setLassoing] = useState(false);
  const [outline, setOutline] = useState<Point[]>();
  const [hovered, setHovered] = useState<Dot>();
  const lassoed = useRef(false);
  const deepest = Math.max(8, Math.sqrt(scene.dots.size + scene.backdrop.length) / 2);
  const plane = usePlane(scene.box, deepest, (event) => !lassoing && !event.shiftKey);
  const { element, view, width, height } = plane;
  useShortcuts({ "+": () => plane.zoomBy(1.6), "-": () => plane.zoomBy(1 / 1.6), l: () => setLassoing(!lassoing) });

  const at = (event: Event) => view.invert(pointer(event, element.current));
  const under = (event: Event) => nearest(scene, at(event), (radiusAt(scene, view) + 5) / view.k);
  function press(event: PointerEvent) {
    lassoed.current = !event.button && (lassoing || event.shiftKey);
    if (!lassoed.current) return;
    element.current?.setPointerCapture(event.pointerId);
    setOutline([at(event)]);
  }
  function move(event: PointerEvent) {
    const point = at(event);
    if (outline) setOutline((before) => before && [...before, point]);
    setHovered(event.buttons || event.target instanceof HTMLButtonElement ? undefined : under(event));
  }
  function release() {
    if (!outline) return;
    onLasso(inside(scene, outline));
    setOutline(undefined);
    setLassoing(false);
  }

  return (
    <div class="plot">
      <div
        ref={element}
        class={`plane ${lassoing || outline ? "lassoing" : hovered ? "picking" : ""}`}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerLeave={() => setHovered(undefined)}
        onClick={(event) => lassoed.current || event.target instanceof HTMLButtonElement || onDot(under(event))}
      >
        {width > 0 && <Dots {...{ scene, view, emphasis, width, height }} />}
        {labels(scene, view, plane.depth, width, height).map((label) => (
          <button
            key={`${label.region.kind} ${label.region.id}`}
            class={label.region.kind === "theme" ? "plot-label major" : "plot-label"}
            style={labelStyle(label, label.region.colour)}
            onClick={() => onRegion(label.region)}
          >
            {label.text}
          </button>
        ))}
        {outline && (
          <svg class="outline">
            <polygon points={outline.map((point) => view.apply(point)).join(" ")} />
          </svg>
        )}
      </div>
      {hovered && <Tip key={hovered.item} dot={hovered} at={view.apply(hovered.at)} {...{ scene, width, height }} />}
      <button class="lasso" aria-pressed={lassoing} aria-keyshortcuts="L" onClick={() => setLassoing(!lassoing)}>
        Lasso
      </button>
      <ZoomButtons {...plane} />
    </div>
  );
}

/** Themes from afar. A topic's name appears once it takes up enough of the screen. */
function labels(scene: Scene, view: ZoomTransform, depth: number, width: number, height: number) {
  const few = scene.topics.length <= FEW_TOPICS;
  const place = (region: Region, size: number) => {
    const [x, y] = view.apply(region.centre);
    const reach = region.reach * view.k;
    const isSpeck = region.kind === "topic" && region.dots.length < 25 && reach < 36; // which its name would hide
    return {
      region,
      text: region.label,
      x,
      y: isSpeck ? y - 1.4 * reach - (region.label.length > 19 ? 21 : 15) : y,
      size,
    };
  };
  const share = (region: Region) => (region.dots.length / scene.dots.size) * depth ** 2;
  const themes =
    depth < THEMES_UNTIL && !few
      ? scene.themes.filter((region) => share(region) > 0.01).map((region) => place(region, 14))
      : [];
  // A theme whose middle is taken tries just above it, and then below.
  const tries = [0, -30, 30].flatMap((down) => themes.map((label) => ({ ...label, y: label.y + down })));
  const topics = scene.topics.filter((region) => few || depth > 3 || share(region) > (themes.length ? 0.012 : 0.006));
  const sized = topics.map((region) => place(region, themes.length ? 11 : share(region) > 0.04 ? 13.5 : 12));
  return fitting([...tries, ...sized], width, height);
}

type DotsProps = Pick<PlaneProps, "scene" | "emphasis"> & { view: ZoomTransform; width: number; height: number };

/** While the map moves, its last picture is only shifted and stretched. It is drawn again when it comes to rest. */
function Dots({ scene, view, emphasis, width, height }: DotsProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const drawn = useRef(view);
  const dark = useDark();
  const glow = useMemo(() => glowOf(scene), [scene, dark]);
  function draw() {
    if (!canvas.current) return;
    paint(canvas.current, scene, glow, (drawn.current = view), emphasis);
    canvas.current.style.transform = "";
  }
  useLayoutEffect(draw, [glow, emphasis, width, height]);
  useLayoutEffect(() => {
    const was = drawn.current;
    if (was === view || !canvas.current) return;
    const k = view.k / was.k;
    canvas.current.style.transform = `translate(${view.x - was.x * k}px, ${view.y - was.y * k}px) scale(${k})`;
    const timer = setTimeout(draw, REST);
    return () => clearTimeout(timer);
  }, [view, glow, emphasis]);
  return <canvas ref={canvas} role="img" aria-label="Map of the library" />;
}

function useDark(): boolean {
  const query = useMemo(() => matchMedia("(prefers-color-scheme: dark)"), []);
  const [dark, setDark] = useState(query.matches);
  useEffect(() => {
    query.onchange = () => setDark(query.matches);
    return () => void (query.onchange = null);
  }, []);
  return dark;
}

function Tip({
  dot,
  at: [x, y],
  scene,
  width,
  height,
}: {
  dot: Dot;
  at: Point;
  scene: Scene;
  width: number;
  height: number;
}) {
  const item = useQuery("describe_items", { items: [dot.item] }, false).data?.items[0];
  if (!item) return null;
  const across = x < width / 2 ? { left: `${x + 12}px` } : { right: `${width - x + 12}px` };
  const down = y < height / 2 ? { top: `${y + 10}px` } : { bottom: `${height - y + 10}px` };
  const topic = scene.topics.find(({ id }) => id === dot.topic)?.label ?? "outlier";
  return (
    <div class="tip" role="tooltip" style={{ ...across, ...down }}>
      {item.title || "Untitled"}
      <p class="muted small">{[byline(item), topic].filter(Boolean).join(" · ")}</p>
    </div>
  );
}
