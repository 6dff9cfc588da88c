import { ago, call, count, Empty, Loaded, Notice, PageHeader, useAction, useQuery, type Page } from "../../shell";
import { Alternatives, Examples } from "./alternatives";
import "./evaluate.css";
import { Card, type Evaluation } from "./parts";
import { Filings, Pairs, Topics } from "./own";

export const page: Page = { title: "Evaluate", order: 70, View };

function View() {
  const query = useQuery("last_evaluation");
  const { busy, run } = useAction();
  const start = (label: string, primary = false) => (
    <button
      class={primary ? "primary" : undefined}
      aria-disabled={busy}
      onClick={() => run(() => call("evaluate").then(query.reload))}
    >
      {busy ? "Evaluating…" : label}
    </button>
  );
  return (
    <Loaded query={query}>
      {(evaluation) =>
        evaluation ? (
          <>
            <PageHeader title="How far to trust the topics" about={about(evaluation)}>
              {start("Evaluate again")}
            </PageHeader>
            {evaluation.outdated && <Notice title="The topics have changed since this was measured." />}
            <Report evaluation={evaluation} />
          </>
        ) : (
          <Empty title="How far can you trust your topics?">
            <p>
              zotopics fits samples of your library again, compares the topics with your collections, and tries the
              other methods. It takes a few minutes and changes nothing.
            </p>
            {start("Evaluate", true)}
          </Empty>
        )
      }
    </Loaded>
  );
}

function about({ findings, options, at }: Evaluation): string {
  const topics = `${count(findings.scores.topics, "topic")} in ${count(findings.items, "item")}`;
  return `${topics} · method ${options.method} · measured ${ago(at)}`;
}

function Report({ evaluation }: { evaluation: Evaluation }) {
  const { findings, options, summary } = evaluation;
  const sample = findings.compared_on < findings.items ? ` On ${count(findings.compared_on, "item")}.` : "";
  return (
    <div class="evaluate">
      <dl class="figures">
        {summary.map(({ name, value, meaning }) => (
          <div class="card" key={name}>
            <dt>{name}</dt>
            <dd class="value">{value}</dd>
            <dd class="muted small">{meaning}</dd>
          </div>
        ))}
      </dl>
      <Topics evaluation={evaluation} />
      <div class="pair">
        <Card title="Methods" about={`Each from nothing. LDA is the classic baseline.${sample}`}>
          <Alternatives heading="Method" rows={findings.methods} name={(each) => each.method} />
        </Card>
        <Card title="Finer and coarser" about={`Each step changes the number of topics.${sample}`}>
          <Alternatives
            heading="Steps"
            rows={findings.granularity}
            name={(each) => steps(each.fineness - (options.fineness ?? 0))}
          />
        </Card>
      </div>
      <Examples
        papers={findings.examples}
        rows={[
          ...findings.methods.map((each) => [each.method, each] as const),
          ...findings.granularity.flatMap((each, place, all) =>
            each.current || (place && place < all.length - 1)
              ? []
              : [[`${each.method}, ${steps(each.fineness - (options.fineness ?? 0))}`, each] as const],
          ),
        ]}
      />
      <div class="pair">
        <Filings filings={evaluation.filings} />
        <Pairs pairs={findings.pairs} />
      </div>
    </div>
  );
}

function steps(number: number): string {
  return number ? `${Math.abs(number)} ${number > 0 ? "finer" : "coarser"}` : "as now";
}
