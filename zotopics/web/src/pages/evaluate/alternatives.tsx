import { useState } from "preact/hooks";
import { CopyCite } from "../../parts/items";
import { percent } from "../../shell";
import { Card, decimal, Meter, Title, type Findings, type Paper } from "./parts";

type Alternative = Findings["methods"][number];

interface Props {
  heading: string;
  rows: readonly Alternative[];
  name: (row: Alternative) => string;
}

export function Alternatives({ heading, rows, name }: Props) {
  const meter = ({ scores }: Alternative, measure: "stability" | "agreement") => (
    <Meter value={scores[measure]} best={rows.every((row) => (row.scores[measure] ?? 0) <= (scores[measure] ?? 0))} />
  );
  return (
    <table>
      <thead>
        <tr>
          <th>{heading}</th>
          {["Topics", "Stability", "Agreement", "Coherence", "Diversity", "Outliers"].map((title) => (
            <th class="number" key={title}>
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={name(row)} aria-current={row.current || undefined}>
            <th scope="row">{name(row)}</th>
            <td class="number">{row.scores.topics}</td>
            <td class="number">{meter(row, "stability")}</td>
            <td class="number">{meter(row, "agreement")}</td>
            <td class="number">{decimal(row.scores.coherence)}</td>
            <td class="number">{row.scores.diversity === null ? "–" : percent(row.scores.diversity)}</td>
            <td class="number">{percent(row.scores.outliers)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One item at a time, and the company that each alternative gives it. */
export function Examples({ papers, rows }: { papers: Paper[]; rows: (readonly [string, Alternative])[] }) {
  const [chosen, choose] = useState(0);
  if (!papers.length) return null;
  const shown = [...papers.slice(chosen, chosen + 1), ...rows.flatMap(([, row]) => row.landings[chosen]?.beside ?? [])];
  return (
    <Card title="The same item by each method" about="Scores do not tell everything: see whose topics you would keep.">
      <div class="actions">
        <select aria-label="Item" value={chosen} onChange={(event) => choose(Number(event.currentTarget.value))}>
          {papers.map((paper, place) => (
            <option key={paper.id} value={place}>
              {paper.title}
            </option>
          ))}
        </select>
        <CopyCite items={[...new Set(shown.map(({ id }) => id))]} />
      </div>
      <table>
        <thead>
          <tr>
            <th>Method</th>
            <th>Its topic</th>
            <th class="number">Items</th>
            <th class="papers">Beside</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(([name, { current, landings }]) => {
            const landing = landings[chosen];
            return (
              <tr key={name} aria-current={current || undefined}>
                <th scope="row">{name}</th>
                <td class={landing?.topic ? undefined : "muted"}>{landing?.topic ?? "None: an outlier"}</td>
                <td class="number">{landing?.size || ""}</td>
                <td class="papers">
                  {landing?.beside.map((paper) => (
                    <Title key={paper.id} paper={paper} />
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Card>
  );
}
