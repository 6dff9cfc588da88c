import "./trend.css";

import { scaleLinear } from "d3-scale";
import { area, curveMonotoneX, line } from "d3-shape";
import { pointer } from "d3-selection";
import { useState } from "preact/hooks";
import { Loaded, useQuery, type Arguments, type Result } from "../shell";
import { colourOf, useSize, type Point } from "./plot";

export type Trends = Result<"trends">;
export type Trend = Trends["topics"][number];

export function share(value: number): string {
  return `${(100 * value).toFixed(value >= 0.0995 ? 0 : value >= 0.00095 || !value ? 1 : 2)}%`;
}

/** A time in years as "2021", or as "Mar 2021" among `moments` that span only a few. */
export function when(time: number, moments: readonly number[]): string {
  const year = Math.floor(time);
  if (Math.max(...moments) - Math.min(...moments) >= 4) return `${year}`;
  return new Date(year, Math.floor((time - year) * 12)).toLocaleString("en", { month: "short", year: "numeric" });
}

export function Mark({ trend }: { trend: Trend }) {
  const { mark } = trend.course;
  return mark && <span class={`chip mark ${mark}`}>{mark}</span>;
}

function Curve({ points, floor }: { points: Point[]; floor: number }) {
  return (
    <>
      <path
        class="fill"
        d={
          area()
            .y0(floor)
            .y1(([, y]) => y)
            .curve(curveMonotoneX)(points) ?? ""
        }
      />
      <path class="stroke" d={line().curve(curveMonotoneX)(points) ?? ""} />
    </>
  );
}

/** Only its shape: each has its own scale. */
export function Sparkline({ trend, trends }: { trend: Trend; trends: Trends }) {
  const { shares } = trend.course;
  const y = scaleLinear([0, Math.max(...shares, 1e-9)], [25, 2]);
  return (
    <svg class="curve" width="96" height="26" style={{ "--colour": colourOf(trends.themes, trend.theme) }} aria-hidden>
      <Curve points={shares.map((value, step) => [(96 * step) / (shares.length - 1), y(value)])} floor={26} />
    </svg>
  );
}

export function TrendChart({ trend, trends, height }: { trend: Trend; trends: Trends; height: number }) {
  const { element, width } = useSize<HTMLDivElement>();
  const [step, setStep] = useState<number>();
  const { moments } = trends;
  const { shares } = trend.course;
  const [first, last] = [Math.min(...moments), Math.max(...moments)];
  const course = moments.map((time, at): Point => [time, shares[at] ?? 0]);
  const pointed = course[step ?? -1];
  const x = scaleLinear([first, last], [44, width - 18]);
  const y = scaleLinear([0, Math.max(...shares, 1e-4) * 1.05], [height - 22, 18]).nice(4);
  const ticks =
    last - first >= 4
      ? scaleLinear([first - 0.5, last - 0.5], [])
          .ticks(Math.min(width / 75, last - first))
          .filter(Number.isInteger)
          .map((year) => year + 0.5)
      : [0.08, 0.36, 0.64, 0.92].map((part) => first + part * (last - first));
  function point(event: PointerEvent) {
    const part = (x.invert(pointer(event)[0]) - first) / (last - first);
    setStep(Math.round(Math.min(1, Math.max(0, part)) * (moments.length - 1)));
  }
  const recent = x(Math.max(first, trends.recent_from ?? last));
  return (
    <div ref={element} class="chart">
      <svg
        class="curve"
        {...{ width, height }}
        role="img"
        aria-label={`Share of ${trend.label} over time`}
        style={{ "--colour": colourOf(trends.themes, trend.theme) }}
        onPointerMove={point}
        onPointerLeave={() => setStep(undefined)}
      >
        <rect class="recent" x={recent} y={18} width={Math.max(0, x(last) - recent)} height={height - 40} />
        {y.ticks(4).map((value) => (
          <g key={value}>
            <line x1={x(first)} x2={x(last)} y1={y(value)} y2={y(value)} />
            <text x={38} y={y(value) + 4} text-anchor="end">
              {+(100 * value).toFixed(3)}%
            </text>
          </g>
        ))}
        {ticks.map((time) => (
          <text key={time} x={x(time)} y={height - 5} text-anchor="middle">
            {when(time, moments)}
          </text>
        ))}
        <Curve points={course.map(([time, value]) => [x(time), y(value)])} floor={y(0)} />
        {pointed && <circle cx={x(pointed[0])} cy={y(pointed[1])} r={4} />}
        <text x={x(last)} y={12} text-anchor="end">
          {pointed ? `${when(pointed[0], moments)}: ${share(pointed[1])} of items` : "recent"}
        </text>
      </svg>
    </div>
  );
}

export function Words({ trends, ...asked }: Arguments<"topic_words"> & { trends: Trends }) {
  const query = useQuery("topic_words", asked);
  return (
    <Loaded query={query}>
      {({ eras }) =>
        eras.length ? (
          <dl class={query.stale ? "eras fading-out" : "eras"} aria-label="Its words over time">
            {eras.map(({ at, words }) => [
              <dt key={at} class="muted number">
                {when(at, trends.moments)}
              </dt>,
              <dd key={`${at} words`}>
                {words.map((word) => (
                  <span key={word} class="chip">
                    {word}
                  </span>
                ))}
              </dd>,
            ])}
          </dl>
        ) : (
          <p class="muted small">It has too few items, or too short a history, for its words to show a change.</p>
        )
      }
    </Loaded>
  );
}
