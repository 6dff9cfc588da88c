/** The places in Zotero that hold a view: the item pane's section, the settings, and the corner of the window. */

import { render } from "preact";
import type { Desk } from "../desk";
import { ItemSection } from "../views/item-section";
import { NoticeCorner } from "../views/notice";
import { SettingsPane } from "../views/settings";
import { MESSAGES, XHTML, type Addon, type Undo } from "./addon";
import { paperOf } from "./menus";

export function addItemSection(addon: Addon, desk: Desk): Undo {
  const bodies = new Set<HTMLElement>();
  const clear = (body: HTMLElement) => {
    render(null, body);
    bodies.delete(body);
  };
  const draw = (body: HTMLElement, item: Zotero.Item) => {
    const paper = paperOf(item);
    bodies.add(body);
    render(paper && <ItemSection key={item.id} desk={desk} paper={paper} />, body);
  };
  Zotero.ItemPaneManager.registerSection({
    pluginID: addon.id,
    paneID: "topics",
    header: { l10nID: "zotopics-section", icon: `${addon.rootURI}icons/topics-16.svg` },
    sidenav: { l10nID: "zotopics-section-button", icon: `${addon.rootURI}icons/topics.svg` },
    onItemChange({ body, item, tabType, setEnabled }) {
      setEnabled(!!paperOf(item) && (tabType !== "library" || item.isTopLevelItem()));
      // No onRender follows for the same item, nor in a collapsed section, which must not keep another item's buttons.
      if (bodies.has(body)) draw(body, item);
    },
    onRender: ({ body, item }) => draw(body, item),
    onDestroy: ({ body }) => clear(body),
  });
  return () => bodies.forEach(clear);
}

export async function addSettings(addon: Addon, desk: Desk): Promise<Undo> {
  // settings.xhtml has no other way to reach this code.
  const shared = Zotero as { Zotopics?: object };
  shared.Zotopics = {
    showSettings(root: HTMLElement) {
      render(<SettingsPane desk={desk} />, root);
      root.ownerDocument.defaultView?.addEventListener("unload", () => render(null, root));
    },
  };
  await Zotero.PreferencePanes.register({
    pluginID: addon.id,
    id: "zotopics-settings",
    src: "settings.xhtml",
    stylesheets: ["zotopics.css"],
  });
  return () => delete shared.Zotopics;
}

export function addToWindow(addon: Addon, desk: Desk, window: _ZoteroTypes.MainWindow): Undo {
  const { document } = window;
  window.MozXULElement.insertFTLIfNeeded(MESSAGES);
  const styles = Object.assign(document.createElementNS(XHTML, "link"), {
    rel: "stylesheet",
    href: `${addon.rootURI}zotopics.css`,
  });
  const corner = document.createElementNS(XHTML, "div");
  document.documentElement.append(styles, corner);
  render(<NoticeCorner notices={desk.notices} />, corner);
  return () => {
    render(null, corner);
    for (const added of [styles, corner, document.querySelector(`link[href="${MESSAGES}"]`)]) added?.remove();
  };
}
