/** Carries out the steps that the daemon planned. It decides nothing, and only checks that each still applies. */

import type { Item, Library, Part } from "./library";

export const ACTIONS = ["add tag", "remove tag", "file", "unfile", "create collection", "remove collection"] as const;

export interface Step {
  action: (typeof ACTIONS)[number];
  item: string;
  target: string; // a tag's name or a collection's key
  automatic: boolean;
  name: string;
  parent: string;
}

export type Outcome = "done" | "unchanged" | "missing" | "busy";

/**
 * One transaction, except that each removal of a collection begins a new one: Zotero knows what a collection holds only
 * from what has been committed.
 */
export async function carryOut(library: Library, steps: Step[]): Promise<Outcome[]> {
  const batches: Step[][] = [];
  for (const step of steps) {
    if (!batches.length || step.action === "remove collection") batches.push([]);
    batches.at(-1)!.push(step);
  }
  const outcomes: Outcome[] = [];
  for (const batch of batches) outcomes.push(...(await library.transaction(() => together(library, batch))));
  return outcomes;
}

/** With one save for each item. */
async function together(library: Library, steps: Step[]): Promise<Outcome[]> {
  const changed = new Set<Item>();
  const outcomes: Outcome[] = [];
  for (const step of steps) {
    if (step.action === "create collection" || step.action === "remove collection") {
      outcomes.push(await changeCollection(library, step));
      continue;
    }
    const item = library.item(step.item);
    const outcome = item ? changeItem(library, item, step) : "missing";
    if (item && outcome === "done") changed.add(item);
    outcomes.push(outcome);
  }
  for (const item of changed) await item.save();
  return outcomes;
}

function changeItem(library: Library, item: Item, { action, target, automatic }: Step): Outcome {
  const { tags, collections } = item.state();
  const present = tags.find(({ tag }) => tag === target.trim().normalize());
  const unlessBusy = (part: Part, needed: boolean, change: () => void): Outcome => {
    if (item.isBusy(part)) return "busy";
    if (needed) change();
    return needed ? "done" : "unchanged";
  };
  switch (action) {
    case "add tag": // adding it again would turn the user's manual tag into an automatic one
      return unlessBusy("tags", !present, () => item.addTag({ tag: target, type: automatic ? 1 : 0 }));
    case "remove tag":
      return unlessBusy("tags", !!present && (present.type === 1 || !automatic), () => item.removeTag(present!.tag));
    case "file":
      if (!library.collection(target)) return "missing";
      return unlessBusy("collections", !collections.includes(target), () => item.file(target));
    default:
      if (!library.hasCollection(target)) return "missing";
      return unlessBusy("collections", collections.includes(target), () => item.unfile(target));
  }
}

async function changeCollection(library: Library, { action, target, name, parent }: Step): Promise<Outcome> {
  if (action === "create collection") {
    if (library.hasCollection(target)) return "unchanged";
    if (parent && !library.collection(parent)) return "missing";
    await library.createCollection(target, name, parent);
    return "done";
  }
  const collection = library.collection(target);
  if (!collection) return "missing";
  if (!collection.empty) return "unchanged";
  await library.eraseCollection(target);
  return "done";
}
