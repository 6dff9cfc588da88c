import { send, type Schemas } from "./api";
import { toast, toastFailure } from "./toasts";

const LINK_LIMIT = 200; // systems cut long links short

/** Selects items, given by the ledger's ids, in Zotero: through the add-on, or else a zotero:// link. */
export async function showInZotero(items: readonly number[], tag?: string): Promise<void> {
  try {
    const { libraries, shown } = await send<Schemas["Shown"]>("POST", "zotero/show", { items, tag });
    const [library] = libraries;
    if (shown) return;
    if (!library) return toast(items.length === 1 ? "This item is not in Zotero." : "These items are not in Zotero.");
    const group = library.source.split(":")[1];
    const keys = library.keys.slice(0, LINK_LIMIT);
    if (keys.length < library.keys.length) toast(`Showing the first ${LINK_LIMIT}. The Zotero add-on shows them all.`);
    location.assign(`zotero://select/${group ? `groups/${group}` : "library"}/items?itemKey=${keys.join(",")}`);
  } catch (error) {
    toastFailure(error);
  }
}
