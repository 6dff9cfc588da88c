import "./plot.css";

import { select } from "d3-selection";
import { zoom, zoomIdentity, type D3ZoomEvent } from "d3-zoom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { themeColour } from "../shell";

export type Theme = { id: number; label: string };
export type Point = [number, number];
export type Box = { left: number; top: number; right: number; bottom: number };

export function colourOf(themes: readonly Theme[], theme: number | null): string {
  return themeColour(themes.findIndex(({ id }) => id === theme));
}

/** An element's size, kept up to date. */
export function useSize<Kind extends HTMLElement>() {
  const element = useRef<Kind>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const target = element.current;
    if (!target) return;
    const measure = () => setSize({ width: target.clientWidth, height: target.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(target);
    measure();
    return () => observer.disconnect();
  }, []);
  return { element, ...size };
}

export function boxOf(points: Iterable<Point>): Box {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const [x, y] of points) {
    [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x)];
    [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y)];
  }
  return box;
}

/** A plane that the user pans and zooms. `view` turns its points into pixels, and starts with all of `box` in sight. */
export function usePlane(box: Box, deepest: number, mayPan: (event: MouseEvent) => boolean = () => true) {
  const { element, width, height } = useSize<HTMLDivElement>();
  const [moved, setMoved] = useState(zoomIdentity);
  const filter = useRef(mayPan);
  filter.current = mayPan;
  const behaviour = useMemo(
    () =>
      zoom<HTMLDivElement, unknown>()
        .clickDistance(4)
        .filter((event) => event.type === "wheel" || (!event.button && filter.current(event)))
        .on("zoom", (event: D3ZoomEvent<HTMLDivElement, unknown>) => setMoved(event.transform)),
    [],
  );
  behaviour.scaleExtent([0.7, deepest]);
  const target = () => element.current && select(element.current);
  useLayoutEffect(() => void target()?.call(behaviour), []);

  const view = useMemo(() => {
    const margin = Math.min(56, width / 8, height / 8);
    const across = (width - 3 * margin) / (box.right - box.left || 1);
    const scale = Math.max(1e-6, Math.min(across, (height - 2 * margin) / (box.bottom - box.top || 1)));
    return moved
      .translate(width / 2, height / 2)
      .scale(scale)
      .translate(-(box.left + box.right) / 2, -(box.top + box.bottom) / 2);
  }, [box.left, box.top, box.right, box.bottom, moved, width, height]);

  const zoomBy = (factor: number) => target()?.call(behaviour.scaleBy, factor);
  const reset = () => target()?.call(behaviour.transform, zoomIdentity);
  return { element, width, height, view, depth: moved.k, zoomBy, reset };
}

export function ZoomButtons({ zoomBy, reset }: { zoomBy: (factor: number) => void; reset: () => void }) {
  return (
    <div class="zoom-buttons">
      <button aria-label="Zoom in" onClick={() => zoomBy(1.6)}>
        +
      </button>
      <button aria-label="Zoom out" onClick={() => zoomBy(1 / 1.6)}>
        −
      </button>
      <button onClick={reset}>Fit</button>
    </div>
  );
}

export interface Label {
  text: string;
  x: number;
  y: number;
  /** Of the font, in pixels. */
  size: number;
}

const LABEL_EMS = 11; // as wide as .plot-label may be

/** Those that are in sight and cover none before them. A label may be given several times, at its second-best places. */
export function fitting<Kind extends Label>(labels: Kind[], width: number, height: number): Kind[] {
  const taken = new Map<string, Box>();
  return labels.filter(({ text, x, y, size }) => {
    const ems = [...text].reduce((sum, letter) => sum + (letter > "\u2e7f" ? 1 : 0.56), 0);
    const across = (Math.min(ems, LABEL_EMS) * size) / 2 + 6;
    const down = Math.ceil(ems / (ems > LABEL_EMS ? LABEL_EMS * 0.88 : LABEL_EMS)) * size * 0.58 + 4;
    const box = { left: x - across, right: x + across, top: y - down, bottom: y + down };
    const covers = (it: Box) =>
      it.left < box.right && box.left < it.right && it.top < box.bottom && box.top < it.bottom;
    return (
      x > 0 &&
      x < width &&
      y > 0 &&
      y < height &&
      !taken.has(`${size} ${text}`) &&
      ![...taken.values()].some(covers) &&
      taken.set(`${size} ${text}`, box)
    );
  });
}

export function labelStyle({ x, y, size }: Label, colour: string) {
  return { transform: `translate(${x}px, ${y}px) translate(-50%, -50%)`, fontSize: `${size}px`, "--colour": colour };
}

interface LegendProps {
  themes: readonly Theme[];
  /** Themes with none of these are left out. */
  topics: readonly { theme: number | null }[];
  onChoose: (theme: Theme) => void;
}

export function Legend({ themes, topics, onChoose }: LegendProps) {
  return (
    <ul class="legend" aria-label="Themes">
      {themes
        .filter(({ id }) => topics.some(({ theme }) => theme === id))
        .map((theme) => (
          <li key={theme.id}>
            <button class="quiet" style={{ "--colour": colourOf(themes, theme.id) }} onClick={() => onChoose(theme)}>
              <span class="dot" /> {theme.label}
            </button>
          </li>
        ))}
    </ul>
  );
}

export function Chosen({
  title,
  onClose,
  children,
}: {
  title: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}) {
  return (
    <>
      <div class="chosen">
        <h2 class="grow">{title}</h2>
        <button class="quiet" aria-label="Clear the selection" onClick={onClose}>
          ✕
        </button>
      </div>
      {children}
    </>
  );
}
