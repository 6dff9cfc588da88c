/** The words that people read. They live in static/locale/, and are only ever shown as plain text. */

import type { MessageId } from "../build/messages";

export type Values = Record<string, string | number>;
type Format = (id: string, values?: Values) => string;

let format: Format = (id) => id;

export function formatWith(chosen: Format): void {
  format = chosen;
}

export function t(id: MessageId, values?: Values): string {
  return format(`zotopics-${id}`, values);
}
