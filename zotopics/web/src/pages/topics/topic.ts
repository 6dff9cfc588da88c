import { call, showInZotero, toastFailure, type Result } from "../../shell";

export type Overview = Result<"list_topics">;
export type Topic = Overview["topics"][number];

/** Text as it is compared in a filter: whatever its case and accents. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
}

export function showTopic(topic: Topic, collection: string | null): Promise<void> {
  return call("topic_items", { topic: topic.id, collection }).then(
    ({ items }) =>
      showInZotero(
        items.map(({ item }) => item.id),
        topic.tag ?? undefined,
      ),
    toastFailure,
  );
}
