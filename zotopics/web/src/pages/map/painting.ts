/** Draws on a plain canvas, since Zotero's tab may have no WebGL. */
import { symbol, symbolCircle, symbolCross, symbolDiamond, symbolSquare, symbolStar, symbolTriangle } from "d3-shape";
import type { ZoomTransform } from "d3-zoom";
import type { Point } from "../../parts/plot";
import type { Dot, Scene } from "./scene";

const SHAPES = [symbolCircle, symbolTriangle, symbolSquare, symbolDiamond, symbolCross, symbolStar];
const GLOW_PIXELS = 400;

export interface Emphasis {
  items: ReadonlySet<number>;
  /** An item from which lines go to those. */
  from?: number;
}

/** The SVG path of a source's marker. */
export function marker(source: number, radius: number): string {
  return symbol(SHAPES[source % SHAPES.length], Math.PI * radius ** 2)() ?? "";
}

export function radiusAt(scene: Scene, view: ZoomTransform): number {
  const { left, right, top, bottom } = scene.box;
  const room = Math.sqrt(((right - left) * (bottom - top)) / (scene.dots.size + scene.backdrop.length)) * view.k;
  return Math.min(5.5, Math.max(0.75, 0.42 * room ** 0.68));
}

function penOf(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("this browser has no canvas");
  return pen;
}

/** Turns a colour such as var(--theme-0) into one that a canvas takes. */
function resolved(colour: string): string {
  return getComputedStyle(document.body).getPropertyValue(colour.slice(4, -1));
}

/** A wash of colour behind each topic. It is drawn once and small, and stretched. */
export function glowOf(scene: Scene) {
  const { left, right, top, bottom } = scene.box;
  const side = Math.max(right - left, bottom - top, 1) * 1.4;
  const corner: Point = [(left + right - side) / 2, (top + bottom - side) / 2];
  const image = Object.assign(document.createElement("canvas"), { width: GLOW_PIXELS, height: GLOW_PIXELS });
  const pen = penOf(image);
  pen.scale(GLOW_PIXELS / side, GLOW_PIXELS / side);
  pen.translate(-corner[0], -corner[1]);
  const everything = scene.dots.size + scene.backdrop.length;
  for (const { centre, reach, colour, dots } of scene.topics) {
    const radius = Math.min(reach * 2.2 + side / 70, 0.6 * side * Math.sqrt(dots.length / everything));
    const wash = pen.createRadialGradient(...centre, 0, ...centre, radius);
    ["30", "28", "15", "06", "00"].forEach((alpha, step) => wash.addColorStop(step / 4, resolved(colour) + alpha));
    pen.fillStyle = wash;
    pen.fillRect(centre[0] - radius, centre[1] - radius, 2 * radius, 2 * radius);
  }
  return { image, corner, side };
}

export function paint(
  canvas: HTMLCanvasElement,
  scene: Scene,
  glow: ReturnType<typeof glowOf>,
  view: ZoomTransform,
  emphasis?: Emphasis,
) {
  const [width, height, ratio] = [canvas.clientWidth, canvas.clientHeight, devicePixelRatio];
  Object.assign(canvas, { width: Math.round(width * ratio), height: Math.round(height * ratio) });
  const pen = penOf(canvas);
  const radius = radiusAt(scene, view);
  pen.scale(ratio, ratio);

  function stamp(points: Point[], colour: string, source: number, hollow: boolean, size: number) {
    const sprite = spriteOf(resolved(colour), source, hollow, size);
    const side = sprite.width / ratio;
    pen.fillStyle = resolved(colour);
    for (const point of points) {
      const [x, y] = [view.applyX(point[0]), view.applyY(point[1])];
      if (x < -side || y < -side || x > width + side || y > height + side) continue;
      // So small a dot has no shape to see, and a square is several times as quick.
      if (size < 1.3) pen.fillRect(x - size, y - size, 1.8 * size, 1.8 * size);
      else pen.drawImage(sprite, x - side / 2, y - side / 2, side, side);
    }
  }

  function join(lines: Dot[][], alpha: number) {
    pen.beginPath();
    for (const line of lines) line.forEach(({ at }, step) => pen[step ? "lineTo" : "moveTo"](...view.apply(at)));
    [pen.globalAlpha, pen.strokeStyle] = [alpha, resolved("var(--muted)")];
    pen.stroke();
  }

  pen.globalAlpha = emphasis ? 0.35 : 1;
  pen.drawImage(glow.image, ...view.apply(glow.corner), glow.side * view.k, glow.side * view.k);
  pen.globalAlpha = 0.22;
  stamp(scene.backdrop, "var(--faint)", 0, false, radius * 0.8);
  join(scene.related, emphasis ? 0.1 : 0.35);
  pen.globalAlpha = emphasis ? 0.2 : scene.dots.size > 10_000 ? 0.55 : 0.82;
  const own = scene.backdrop.length > 3 * scene.dots.size ? Math.max(radius, 2) : radius;
  for (const { dots, colour, source, hollow } of scene.layers)
    stamp(
      dots.map(({ at }) => at),
      colour,
      source,
      hollow,
      own,
    );
  if (!emphasis) return;

  const from = scene.dots.get(emphasis.from ?? 0);
  if (from)
    join(
      [...emphasis.items].map((item) => [from, scene.dots.get(item) ?? from]),
      0.7,
    );
  pen.globalAlpha = 1;
  const large = emphasis.items.size > 1000 ? own : Math.max(own * 1.2, 2.6);
  for (const { dots, colour, source, hollow } of scene.layers) {
    stamp(
      dots.filter(({ item }) => emphasis.items.has(item)).map(({ at }) => at),
      colour,
      source,
      hollow,
      large,
    );
  }
  if (from) stamp([from.at], "var(--text)", 0, true, large + 4);
}

function spriteOf(colour: string, source: number, hollow: boolean, radius: number): HTMLCanvasElement {
  const side = Math.ceil((radius * 3.6 + 2) * devicePixelRatio);
  const sprite = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const pen = penOf(sprite);
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, side / 2, side / 2);
  pen.fillStyle = pen.strokeStyle = colour;
  pen.lineWidth = Math.min(1.5, radius / 2.2);
  if (hollow) pen.stroke(new Path2D(marker(source, radius - pen.lineWidth / 3)));
  else pen.fill(new Path2D(marker(source, radius)));
  return sprite;
}
