import "./preview.css";

import { AddSource, NoTopicsYet } from "../../parts/add-source";
import { Pause } from "../../parts/pause";
import { Empty, href, Loaded, Notice, useQuery, type Page, type PageProps, type Result } from "../../shell";
import { Proposal } from "./proposal";

export const page: Page = { title: "Tags", order: 80, View, Banner };

function Banner() {
  const undecided = useQuery("library_states").data?.find(({ choice, pause }) => choice === "undecided" && !pause);
  if (!undecided) return null;
  const preview = (
    <a class="button" href={href("preview", { source: undecided.source })}>
      Preview the tags
    </a>
  );
  return (
    <Notice title={`${undecided.name} has no topic tags yet.`} actions={preview}>
      Nothing is written until you agree.
    </Notice>
  );
}

function View({ params }: PageProps) {
  const [preview, overview] = [useQuery("tag_preview"), useQuery("list_topics")];
  return (
    <Loaded query={overview}>
      {(topics) => (
        <Loaded query={preview}>{(tags) => <Preview preview={tags} overview={topics} params={params} />}</Loaded>
      )}
    </Loaded>
  );
}

function Preview({
  preview,
  overview,
  params,
}: PageProps & { preview: Result<"tag_preview">; overview: Result<"list_topics"> }) {
  const { libraries } = preview;
  const library = libraries.find(({ source }) => source === params.get("source")) ?? libraries[0];
  if (!overview.topics.length) return <NoTopicsYet />;
  if (!library) {
    return (
      <Empty title="Tags are for Zotero">
        <p>
          zotopics never writes to a .bib file. Its topics are under <a href={href("topics")}>Topics</a>.
        </p>
        <AddSource offerZotero />
      </Empty>
    );
  }
  return (
    <>
      {libraries.length > 1 && (
        <nav class="actions libraries" aria-label="Libraries">
          {libraries.map(({ source, name }) => (
            <a key={source} class="button" href={href("preview", { source })} aria-current={source === library.source}>
              {name}
            </a>
          ))}
        </nav>
      )}
      {library.pause ? (
        <Pause pause={library.pause} />
      ) : (
        <Proposal key={library.source} library={library} overview={overview} note={preview.note} />
      )}
    </>
  );
}
