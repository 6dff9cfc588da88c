import { useState } from "preact/hooks";
import { count, href, percent } from "../../shell";
import { Card, decimal, Meter, Title, type Evaluation, type Findings } from "./parts";

const AT_FIRST = 6;

export function Topics({ evaluation: { findings, sources } }: { evaluation: Evaluation }) {
  const [all, showAll] = useState(false);
  const several = Object.keys(sources).length > 1;
  return (
    <Card
      title="Your topics"
      about="The least stable first. Under 0.5, a topic is one of several ways to group its items."
    >
      <table>
        <thead>
          <tr>
            <th>Topic</th>
            <th class="number">Items</th>
            <th class="number">Stability</th>
            <th class="number">Coherence</th>
            <th class="papers">Its most and least typical item</th>
          </tr>
        </thead>
        <tbody>
          {findings.topics.slice(0, all ? undefined : AT_FIRST).map((topic) => (
            <tr key={topic.id}>
              <td>
                <a href={href("topic", { id: topic.id })}>{topic.label}</a>
                <p class="muted small">
                  {[
                    ...(topic.collection ? [`${topic.in_collection} in “${topic.collection}”`] : []),
                    ...Object.entries(several ? topic.sources : {}).map(([id, size]) => `${size} from ${sources[id]}`),
                  ].join(" · ")}
                </p>
              </td>
              <td class="number">{topic.size.toLocaleString("en")}</td>
              <td class="number">
                <Meter value={topic.stability} />
              </td>
              <td class="number">{decimal(topic.coherence)}</td>
              <td class="papers">
                <Title paper={topic.typical} />
                <Title paper={topic.borderline} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {!all && findings.topics.length > AT_FIRST && (
        <button class="link" onClick={() => showAll(true)}>
          Show all {count(findings.topics.length, "topic")}
        </button>
      )}
    </Card>
  );
}

export function Filings({ filings }: { filings: Evaluation["filings"] }) {
  if (!filings.length) return null;
  return (
    <Card title="Filings" about="First suggestions for your filed items, each left out in turn.">
      <table>
        <thead>
          <tr>
            <th>Library</th>
            <th>Level</th>
            <th class="number">Suggested</th>
            <th class="number">Right</th>
          </tr>
        </thead>
        <tbody>
          {filings.flatMap(({ source, levels }) =>
            levels.map(({ level, made, right }, place) => (
              <tr key={`${source} ${level}`}>
                <td>{place ? "" : source}</td>
                <td>{level}</td>
                <td class="number">{made.toLocaleString("en")}</td>
                <td class="number">{percent(right / made)}</td>
              </tr>
            )),
          )}
        </tbody>
      </table>
    </Card>
  );
}

export function Pairs({ pairs: { pairs, together, together_unaided, apart } }: { pairs: Findings["pairs"] }) {
  if (!pairs) return null;
  return (
    <Card title="Known pairs" about="Related items, and preprints with their articles.">
      <ul class="rows">
        <li>
          Of {count(pairs, "pair")}, {percent(together / pairs)} share a topic. In a fit that is not told of them,{" "}
          {percent(together_unaided / pairs)} do.
        </li>
        {apart.map(([one, other]) => (
          <li key={`${one.id} ${other.id}`}>
            <span class="chip">apart</span>
            <div class="grow">
              <Title paper={one} />
              <Title paper={other} />
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}
